/* GCC's -ftime-report inside a SARIF document, in a file of its own or in a log. */
#include <stdlib.h>
#include <string.h>

#include "common/import/log/importer.h"
#include "common/import/log/json_lines.h"
#include "common/import/reports/gcc_table.h"
#include "common/input/json.h"

#define REPORT_KEY "gcc/timeReport"

static const struct log_report_kind sarif_kind = {
	.producer = "gcc -ftime-report (SARIF)",
	.compiler = "GCC",
	.clock = "GCC's timers",
	.rounding_ns = 1000,
	.granularity_ns = GCC_TABLE_GRANULARITY_NS,
};

struct gcc_sarif {
	struct json_lines lines;
	uint64_t first_line;
	bool after_brace; /* the last line was a lone opening brace */
};

/* One element of "runs". */
struct sarif_run {
	struct log *log;
	struct json *json;
	struct tree tree;
	char *source, *version;
	bool any_rows;
};

struct timevar {
	char *name;
	struct figures figures;
	struct timevar *children;
	size_t child_count, child_capacity;
};

typedef void value_reader(struct sarif_run *run);

static void read_child(struct sarif_run *run, struct timevar *parent);

static void read_string(struct json *json, char **text)
{
	struct slice value;

	if (json_string(json, &value)) {
		free(*text);
		*text = xstrndup(value.text, value.length);
	}
}

/*
 * Calls `read` on each value at `path` inside the next value, and skips all else. The path is keys
 * with a space after each; the key * stands for every element of an array.
 */
static void read_at(struct sarif_run *run, const char *path, value_reader *read)
{
	const size_t length = strcspn(path, " ");
	struct slice key;

	if (length == 0) {
		read(run);
	} else if (*path == '*') {
		if (json_enter(run->json, JSON_ARRAY))
			while (json_next_element(run->json))
				read_at(run, path + 2, read);
	} else if (json_enter(run->json, JSON_OBJECT)) {
		while (json_next_key(run->json, &key)) {
			if (key.length == length && memcmp(key.text, path, length) == 0)
				read_at(run, path + length + 1, read);
			else
				json_skip(run->json);
		}
	}
}

/* A number that does not fit is implausible, not absent. */
static bool read_seconds(struct json *json, int64_t *nanoseconds)
{
	const bool is_number = json_peek(json) == JSON_NUMBER;

	if (!json_number(json, SCALE_SECONDS, nanoseconds))
		*nanoseconds = INT64_MAX;
	return is_number && json_state(json) == JSON_SOUND;
}

static struct figures read_elapsed(struct sarif_run *run)
{
	struct figures figures = figures_measured(0);
	struct slice key;
	int64_t wall = 0, user = 0, system = 0, memory = 0;
	bool has_wall = false, has_user = false, has_system = false, has_memory = false;

	if (!json_enter(run->json, JSON_OBJECT))
		return figures;
	while (json_next_key(run->json, &key)) {
		if (slice_is(key, "wall"))
			has_wall = read_seconds(run->json, &wall);
		else if (slice_is(key, "user"))
			has_user = read_seconds(run->json, &user);
		else if (slice_is(key, "sys"))
			has_system = read_seconds(run->json, &system);
		else if (slice_is(key, "ggc_mem"))
			has_memory = json_number(run->json, SCALE_NONE, &memory);
		else
			json_skip(run->json);
	}

	figures = figures_measured(has_memory ? HAS_MEMORY : 0);
	figures.memory = has_memory ? memory : 0;
	if (has_wall)
		log_time(run->log, &figures, HAS_ELAPSED, wall);
	if (has_user && has_system)
		log_split_time(run->log, &figures, user, system);
	return figures;
}

/* False if it lacks a name or figures. Only a timevar of the top level has children. */
static bool read_fields(struct sarif_run *run, struct timevar *timevar, bool is_top)
{
	struct slice key;

	if (!json_enter(run->json, JSON_OBJECT))
		return false;
	while (json_next_key(run->json, &key)) {
		if (slice_is(key, "name")) {
			read_string(run->json, &timevar->name);
		} else if (slice_is(key, "elapsed")) {
			timevar->figures = read_elapsed(run);
		} else if (!is_top || !slice_is(key, "children")) {
			json_skip(run->json);
		} else if (json_enter(run->json, JSON_ARRAY)) {
			while (json_next_element(run->json))
				read_child(run, timevar);
		}
	}
	return timevar->name != NULL && timevar->figures.known != 0;
}

static void read_child(struct sarif_run *run, struct timevar *parent)
{
	struct timevar child = { 0 };

	if (read_fields(run, &child, false)) {
		RESERVE(parent->children, parent->child_capacity, parent->child_count + 1);
		parent->children[parent->child_count++] = child;
	} else {
		free(child.name);
	}
}

static void add_timevar(struct sarif_run *run, const struct timevar *timevar)
{
	const uint32_t node = gcc_table_node(run->log, &run->tree, slice_of(timevar->name));

	tree_add(&run->tree, node, &timevar->figures);
	for (size_t i = 0; i < timevar->child_count; i++) {
		const struct timevar *child = &timevar->children[i];

		tree_add(&run->tree,
			 log_row(run->log, &run->tree, node,
				 log_timer(run->log, LABEL_NONE, slice_of(child->name)), true),
			 &child->figures);
	}
	run->any_rows = true;
}

static void read_timevar(struct sarif_run *run)
{
	struct timevar timevar = { 0 };

	if (read_fields(run, &timevar, true) && json_state(run->json) == JSON_SOUND)
		add_timevar(run, &timevar);
	for (size_t i = 0; i < timevar.child_count; i++)
		free(timevar.children[i].name);
	free(timevar.children);
	free(timevar.name);
}

static void read_version(struct sarif_run *run)
{
	read_string(run->json, &run->version);
}

static bool has_target_role(struct json *json)
{
	struct slice role;
	bool found = false;

	if (json_enter(json, JSON_ARRAY))
		while (json_next_element(json))
			found |= json_string(json, &role) && slice_is(role, "analysisTarget");
	return found;
}

static void read_uri(struct sarif_run *run)
{
	read_string(run->json, &run->source);
}

/* The artifacts are the main source and every file with a diagnostic. */
static void read_artifact(struct sarif_run *run)
{
	struct sarif_run artifact = { .json = run->json };
	struct slice key;
	bool is_target = false;

	if (!json_enter(run->json, JSON_OBJECT))
		return;
	while (json_next_key(run->json, &key)) {
		if (slice_is(key, "location"))
			read_at(&artifact, "uri ", read_uri);
		else if (slice_is(key, "roles"))
			is_target = has_target_role(run->json);
		else
			json_skip(run->json);
	}
	if (is_target && run->source == NULL)
		run->source = artifact.source;
	else
		free(artifact.source);
}

static void add_run(struct sarif_run *run, uint64_t line)
{
	const struct figures *total = &run->tree.nodes[TREE_ROOT].self;
	const struct log_report report = { .kind = &sarif_kind,
					   .line = line,
					   .name = run->source,
					   .incomplete = (total->known | total->missing) == 0 };
	struct unit *unit = log_add_report(run->log, &report, &run->tree);

	if (unit != NULL && run->version != NULL) {
		char *compiler = xasprintf("GCC %s", run->version);

		unit_set_meta(unit, PT_META_COMPILER, compiler);
		free(compiler);
	}
}

/* False if it holds no report. */
static bool read_run(struct log *log, struct json *json, uint64_t line)
{
	struct sarif_run run = { .log = log, .json = json };
	struct slice key;

	if (!json_enter(json, JSON_OBJECT))
		return false;
	tree_reset(&run.tree);
	while (json_next_key(json, &key)) {
		if (slice_is(key, "invocations"))
			read_at(&run, "* properties " REPORT_KEY " timevars * ", read_timevar);
		else if (slice_is(key, "artifacts"))
			read_at(&run, "* ", read_artifact);
		else if (slice_is(key, "tool"))
			read_at(&run, "driver version ", read_version);
		else
			json_skip(json);
	}
	if (run.any_rows)
		add_run(&run, line);
	tree_free(&run.tree);
	free(run.source);
	free(run.version);
	return run.any_rows;
}

static void read_document(const struct gcc_sarif *sarif, struct log *log)
{
	struct input *input =
		input_open_memory(sarif->lines.document.text, sarif->lines.document.length);
	struct json *json = json_open(input);
	struct slice key;
	bool found = false;

	json_enter(json, JSON_OBJECT);
	while (json_next_key(json, &key)) {
		if (!slice_is(key, "runs"))
			json_skip(json);
		else if (json_enter(json, JSON_ARRAY))
			while (json_next_element(json))
				found |= read_run(log, json, sarif->first_line);
	}
	if (!found && json_state(json) == JSON_MALFORMED)
		log_torn(log, sarif->first_line, sarif_kind.compiler, 1);
	json_close(json);
	input_close(input);
}

static void close_document(struct gcc_sarif *sarif, struct log *log)
{
	if (json_lines_hold(&sarif->lines, REPORT_KEY "\""))
		read_document(sarif, log);
	json_lines_clear(&sarif->lines);
}

/* Finds the first key of a SARIF document: "$schema", "runs" or "version". NULL if none is here. */
static const char *find_start(const struct gcc_sarif *sarif, const struct log_line *line)
{
	const char *brace = strchr(line->text, '{'), *key = line->text;

	if (!sarif->after_brace || *skip_blanks(key) != '"') {
		if (brace == NULL)
			return NULL;
		key = brace + 1;
	}
	const char *rest = key;

	if (scan_words(&rest, "\"$schema\""))
		return strstr(rest, "sarif") != NULL ? key : NULL;
	if (sarif->lines.depth > 0)
		return NULL;
	return scan_words(&rest, "\"runs\"") || scan_words(&rest, "\"version\": \"2.1.0\"") ? key
											    : NULL;
}

static void gcc_sarif_read(void *state, struct log *log, const struct log_line *line)
{
	struct gcc_sarif *sarif = state;
	const char *start = find_start(sarif, line);

	sarif->after_brace = strcmp(skip_blanks(line->text), "{") == 0;
	if (start != NULL) {
		close_document(sarif, log);
		sarif->first_line = line->number;
		json_lines_add(&sarif->lines, "{");
	} else if (sarif->lines.depth == 0) {
		return;
	}
	if (!json_lines_add(&sarif->lines, start != NULL ? start : line->text))
		close_document(sarif, log);
}

static void gcc_sarif_finish(void *state, struct log *log)
{
	struct gcc_sarif *sarif = state;

	close_document(sarif, log);
	free(sarif->lines.document.text);
}

const struct importer gcc_sarif_importer = {
	.words = { "\"timevars" },
	.state_size = sizeof(struct gcc_sarif),
	.read_line = gcc_sarif_read,
	.finish = gcc_sarif_finish,
	.reads_string_literals = true,
};
