/*
 * LLVM's timers as JSON: -ftime-report-json in a log, and the files of -save-stats. The object is
 * flat, and is read member by member, so that it survives other lines among its own.
 */
#include <stdlib.h>
#include <string.h>

#include "common/import/llvm/llvm.h"
#include "common/import/log/importer.h"
#include "common/input/json.h"

#define TIMER_PREFIX "time."

static const struct log_report_kind json_kind = {
	.producer = "LLVM timer JSON",
	.compiler = "LLVM",
	.clock = "LLVM's timers",
	.rounding_ns = 1000,
};

enum llvm_field {
	WALL,
	USER,
	SYSTEM,
	MEMORY,
	INSTRUCTIONS,
	FIELD_COUNT
};

static const char *const suffixes[FIELD_COUNT] = { ".wall", ".user", ".sys", ".mem", ".instr" };

struct llvm_statistic {
	char *name;
	int64_t value;
};

struct llvm_json {
	struct tree run;
	uint64_t first_line; /* of the object's first timer, or 0 */
	bool in_object, torn, has_memory;
	bool damaged;  /* the last timer was: torn if more follow, else cut short */
	bool any_torn; /* if so, members outside any object are part of a torn one */
	/* These come before the timers, and mean nothing in an object that has none. */
	struct llvm_statistic *statistics;
	size_t statistic_count, statistic_capacity;
	/* The last member. Its number is known to be whole once a comma or a brace follows. */
	char *key;
	int64_t value, nanoseconds; /* as it stands, and if it is a time */
};

/* A key with a malformed escape stays as it was written. */
static char *unescape(struct slice key)
{
	char *plain = xstrndup(key.text, key.length);
	size_t length = key.length;

	if (json_decode_string(plain, &length))
		plain[length] = '\0';
	else
		memcpy(plain, key.text, key.length);
	return plain;
}

/* "time.GROUP.TIMER.wall", where only the timer's name may hold dots. FIGURE_COUNT if not. */
static enum llvm_field split_key(struct slice key, struct slice *group, struct slice *timer)
{
	enum llvm_field field = WALL;

	while (field < FIELD_COUNT && !slice_drop(&key, suffixes[field]))
		field++;
	if (field == FIELD_COUNT || !slice_starts_with(key, TIMER_PREFIX))
		return FIELD_COUNT;
	const char *start = key.text + strlen(TIMER_PREFIX), *end = key.text + key.length;
	const char *dot = memchr(start, '.', (size_t)(end - start));

	if (dot == NULL || dot == start || dot + 1 == end)
		return FIELD_COUNT;
	*group = (struct slice){ start, (size_t)(dot - start) };
	*timer = (struct slice){ dot + 1, (size_t)(end - dot - 1) };
	return field;
}

static void add_figure(struct llvm_json *reader, struct log *log, uint32_t node,
		       enum llvm_field field)
{
	const int64_t value = field < MEMORY ? reader->nanoseconds : reader->value;
	struct figures figures = { 0 };

	if (field == INSTRUCTIONS) {
		log_count(log, &reader->run, node, slice_of(LLVM_INSTRUCTIONS), value);
	} else if (field == MEMORY) {
		figures = (struct figures){ .memory = value, .known = HAS_MEMORY };
		reader->has_memory = true;
	} else if (field == WALL) {
		figures.missing = HAS_ELAPSED;
		log_time(log, &figures, HAS_ELAPSED, value);
	} else {
		figures.missing = HAS_CPU | HAS_SPLIT;
		log_split_time(log, &figures, field == USER ? value : 0,
			       field == SYSTEM ? value : 0);
	}
	tree_add(&reader->run, node, &figures);
}

static void keep_statistic(struct llvm_json *reader)
{
	if (reader->statistic_count > LOG_MAX_COUNTERS)
		return;
	RESERVE(reader->statistics, reader->statistic_capacity, reader->statistic_count + 1);
	reader->statistics[reader->statistic_count++] =
		(struct llvm_statistic){ reader->key, reader->value };
	reader->key = NULL;
}

static void drop_member(struct llvm_json *reader)
{
	free(reader->key);
	reader->key = NULL;
}

static void add_member(struct llvm_json *reader, struct log *log, const struct log_line *line)
{
	struct slice title, timer;

	if (reader->key == NULL)
		return;
	const enum llvm_field field = split_key(slice_of(reader->key), &title, &timer);

	if (field == FIELD_COUNT) {
		keep_statistic(reader);
		drop_member(reader);
		return;
	}
	if (reader->first_line == 0) {
		reader->first_line = line->number;
		reader->torn |= !reader->in_object && reader->any_torn;
		llvm_reset(&reader->run);
	}
	reader->torn |= reader->damaged;
	const uint32_t group = llvm_group(log, &reader->run, llvm_kind_of_title(title), title);
	const label_id label = log_timer(log, label_group(reader->run.nodes[group].label), timer);

	add_figure(reader, log, log_row(log, &reader->run, group, label, false), field);
	drop_member(reader);
}

/* Memory is left out where it is zero. Any other figure that never came is unknown. */
static void mark_missing(struct llvm_json *reader)
{
	for (size_t i = 1; i < reader->run.node_count; i++) {
		struct figures *figures = &reader->run.nodes[i].self;

		if (reader->run.nodes[i].parent == TREE_ROOT)
			continue;
		figures->known |= reader->has_memory ? HAS_MEMORY : 0;
		figures->missing |= (uint8_t)(HAS_ALL & ~figures->known);
	}
}

static void close_object(struct llvm_json *reader, struct log *log, bool complete)
{
	const struct log_report report = { .kind = &json_kind,
					   .line = reader->first_line,
					   .incomplete = !complete };

	for (size_t i = 0; i < reader->statistic_count; i++) {
		const struct llvm_statistic *statistic = &reader->statistics[i];

		if (reader->first_line != 0)
			log_count(log, &reader->run, TREE_ROOT, slice_of(statistic->name),
				  statistic->value);
		free(statistic->name);
	}
	if (reader->first_line != 0 && reader->torn) {
		log_torn(log, reader->first_line, json_kind.compiler, 1);
		reader->any_torn = true;
	} else if (reader->first_line != 0) {
		mark_missing(reader);
		llvm_add_report(log, &report, &reader->run);
	}
	drop_member(reader);
	reader->first_line = reader->statistic_count = 0;
	reader->in_object = reader->torn = reader->damaged = reader->has_memory = false;
}

static void open_object(struct llvm_json *reader, struct log *log)
{
	const bool interrupts = reader->first_line != 0 || reader->in_object;

	reader->torn = interrupts;
	close_object(reader, log, false);
	reader->in_object = true;
	reader->torn = interrupts;
}

static void end_object(struct llvm_json *reader, struct log *log, const struct log_line *line)
{
	add_member(reader, log, line);

	reader->torn |= reader->damaged;
	close_object(reader, log, true);
}

/* A statistic is a whole number named "component.Name". */
static bool scan_member(struct llvm_json *reader, const char **cursor)
{
	const char *text = *cursor;
	struct decimal value;
	struct slice key;

	if (!scan_key(&text, &key) || memchr(key.text, '.', key.length) == NULL ||
	    !scan_decimal(&text, &value) || strchr(",} \t", *text) == NULL ||
	    (value.fraction.length > 0 && !slice_starts_with(key, TIMER_PREFIX)))
		return false;
	reader->damaged |= reader->key != NULL;
	drop_member(reader);
	reader->key = unescape(key);
	reader->value = decimal_clamped(&value, SCALE_NONE);
	reader->nanoseconds = decimal_clamped(&value, SCALE_SECONDS);
	*cursor = text;
	return true;
}

/* A brace counts only where it has the line to itself, or to members. */
static bool scan_opening(const char **cursor)
{
	const char *text = *cursor;

	if (!scan_words(&text, "{") || (*skip_blanks(text) != '"' && *text != '\0'))
		return false;
	*cursor = text;
	return true;
}

static void llvm_json_read(void *state, struct log *log, const struct log_line *line)
{
	struct llvm_json *reader = state;
	const char *timer = strstr(line->text, "\"" TIMER_PREFIX), *text = skip_blanks(line->text);

	if (timer != NULL && reader->first_line == 0 && strchr("{\"", *text) == NULL) {
		const char *brace = memrchr(text, '{', (size_t)(timer - text));

		text = brace != NULL ? brace : timer;
		if (brace == NULL)
			log_learn_prefix(log, timer);
	}
	while (*text != '\0') {
		if (scan_opening(&text))
			open_object(reader, log);
		else if (scan_words(&text, ","))
			add_member(reader, log, line);
		else if (scan_words(&text, "}"))
			end_object(reader, log, line);
		else if (!scan_member(reader, &text))
			break;
	}
	if (*text == '\0')
		return;
	if (strstr(text, "\"" TIMER_PREFIX) != NULL || ends_with(text, "\":{") ||
	    ends_with(text, "\": {"))
		reader->damaged |= reader->first_line != 0 || reader->in_object;
	else if (reader->first_line == 0 && reader->statistic_count == 0 && reader->key == NULL)
		close_object(reader, log, false); /* the brace was that of other text */
	else
		reader->damaged |= *text == '"' || *text == '{';
}

static void llvm_json_finish(void *state, struct log *log)
{
	struct llvm_json *reader = state;

	close_object(reader, log, false);
	tree_free(&reader->run);
	free(reader->statistics);
}

const struct importer llvm_json_importer = {
	.words = { "\"" TIMER_PREFIX },
	.state_size = sizeof(struct llvm_json),
	.read_line = llvm_json_read,
	.finish = llvm_json_finish,
};
