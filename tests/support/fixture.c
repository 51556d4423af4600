#include "tests/support/fixture.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/load/load.h"
#include "common/trace/datafile.h"
#include "common/trace/save.h"
#include "tests/support/shell.h"

#define MAX_LEVELS 64

struct builder {
	struct datafile *datafile;
	struct tree tree;
	uint32_t open[MAX_LEVELS]; /* the last node of each level */
	char *unit_name, *unit_settings;
	struct build *build; /* while its lines are being read */
};

static int64_t milliseconds(const char *text)
{
	return llround(strtod(text, NULL) * (double)MS);
}

/* Ends `text` before its first word with a '=', and returns the rest. */
static char *split_settings(char *text)
{
	char *settings = strchr(text, '=');

	if (settings == NULL)
		return text + strlen(text);
	while (settings > text && settings[-1] != ' ')
		settings--;
	if (settings > text)
		settings[-1] = '\0';
	return settings;
}

static bool next_setting(char **settings, char **key, char **value)
{
	do
		*value = strsep(settings, " ");
	while (*value != NULL && **value == '\0');
	if (*value == NULL)
		return false;
	*key = strsep(value, "=");
	cr_assert_not_null(*value, "fixture: no value for %s", *key);
	return true;
}

static void end_unit(struct builder *builder)
{
	if (builder->build != NULL)
		datafile_add_build(builder->datafile, builder->build);
	builder->build = NULL;
	if (builder->unit_name == NULL)
		return;

	struct unit *unit =
		datafile_add_unit(builder->datafile, builder->unit_name, &builder->tree);

	for (char *key, *value; next_setting(&builder->unit_settings, &key, &value);) {
		if (strcmp(key, "run") == 0) {
			unit->run = (uint32_t)strtoul(value, NULL, 10);
		} else if (strcmp(key, "wall") == 0) {
			unit->whole.known |= HAS_ELAPSED;
			unit->whole.elapsed = milliseconds(value);
		} else {
			unit_set_meta(unit, key, value);
		}
	}
}

static label_id parse_label(char *name)
{
	static const struct {
		const char *prefix;
		enum label_kind kind;
	} subjects[] = { { "fn:", LABEL_FUNCTION },
			 { "header:", LABEL_HEADER },
			 { "template:", LABEL_TEMPLATE },
			 { "decl:", LABEL_DECLARATION } };

	for (size_t i = 0; i < COUNT_OF(subjects); i++)
		if (starts_with(name, subjects[i].prefix))
			return label_get(subjects[i].kind, name + strlen(subjects[i].prefix));

	const char *group = strchr(name, '/') != NULL ? strsep(&name, "/") : NULL;

	return label_timer(group, name);
}

static void add_location(struct builder *builder, uint32_t node, uint32_t key, char *place)
{
	const label_id file = label_get(key == PT_REQUESTED_AT ? LABEL_HEADER : LABEL_SOURCE_FILE,
					strsep(&place, ":"));

	cr_assert_not_null(place, "fixture: a location is FILE:LINE");
	datafile_add_attribute(builder->datafile,
			       &(struct attribute){ builder->tree.nodes[node].label, key, file,
						    (uint32_t)strtoul(place, NULL, 10) });
}

static void add_figures(struct builder *builder, uint32_t node, char *settings)
{
	struct tree *tree = &builder->tree;
	struct figures figures = { .calls = 1, .known = HAS_CALLS };

	for (char *key, *value; next_setting(&settings, &key, &value);) {
		if (key[0] == '#') {
			tree_add_count(tree, node, label_get(LABEL_COUNTER, key + 1),
				       strtoll(value, NULL, 10));
		} else if (strcmp(key, "at") == 0) {
			add_location(builder, node, PT_DEFINED_AT, value);
		} else if (strcmp(key, "static") == 0) {
			add_location(builder, node, PT_DEFINED_LOCALLY_AT, value);
		} else if (strcmp(key, "for") == 0) {
			add_location(builder, node, PT_REQUESTED_AT, value);
		} else if (strcmp(key, "inline") == 0) {
			const label_id label = tree->nodes[node].label;

			datafile_add_attribute(builder->datafile,
					       &(struct attribute){ label, PT_IMPLICIT_FUNCTION,
								    label, value[0] == '1' });
		} else if (strcmp(key, "calls") == 0) {
			figures.calls = strtoll(value, NULL, 10);
			if (strcmp(value, "-") == 0)
				figures.known &= (uint8_t)~HAS_CALLS;
		} else if (strcmp(key, "mem") == 0) {
			figures.memory = strtoll(value, NULL, 10);
			figures.known |= HAS_MEMORY;
		} else if (strcmp(key, "e") == 0) {
			figures.elapsed = milliseconds(value);
			figures.known |= HAS_ELAPSED;
		} else {
			cr_assert(strcmp(key, "u") == 0 || strcmp(key, "s") == 0,
				  "fixture: what is %s?", key);
			*(key[0] == 'u' ? &figures.user : &figures.system) = milliseconds(value);
			figures.known |= HAS_CPU | HAS_SPLIT;
		}
	}
	figures.cpu = figures.user + figures.system;
	/* A line that gives no time only holds its children. */
	figures.missing =
		figures.known & HAS_CLOCKS ? HAS_ALL & ~figures.known : HAS_CALLS & ~figures.known;
	tree_add(tree, node, &figures);
}

/* False if the key is neither u nor s. */
static bool set_cpu(struct figures *figures, const char *key, const char *value)
{
	if (strcmp(key, "u") != 0 && strcmp(key, "s") != 0)
		return false;
	*(key[0] == 'u' ? &figures->user : &figures->system) = milliseconds(value);
	figures->cpu = figures->user + figures->system;
	figures->known |= HAS_CPU | HAS_SPLIT;
	figures->missing &= (uint8_t) ~(HAS_CPU | HAS_SPLIT);
	return true;
}

static struct build *parse_build(char *settings)
{
	struct build *build = build_new();

	for (char *key, *value; next_setting(&settings, &key, &value);) {
		const int64_t number = strtoll(value, NULL, 10);

		if (strcmp(key, "wall") == 0)
			build->whole.elapsed = milliseconds(value);
		else if (strcmp(key, "run") == 0)
			build->run = (uint32_t)number;
		else if (strcmp(key, "peak") == 0)
			build->peak = number;
		else if (strcmp(key, "status") == 0)
			build->status = (int32_t)number;
		else if (strcmp(key, "cores") == 0)
			build->cores = (uint32_t)number;
		else if (strcmp(key, "id") == 0)
			build->id = (uint64_t)number;
		else if (strcmp(key, "commit") == 0)
			build->commit = build_text(build, slice_of(value));
		else
			cr_assert(set_cpu(&build->whole, key, value), "fixture: what is %s?", key);
	}
	return build;
}

static enum step_kind parse_kind(const char *name)
{
	enum step_kind kind = STEP_OTHER;

	while (strcmp(step_kind_name(kind), name) != 0)
		cr_assert_lt(++kind, STEP_KIND_COUNT, "fixture: no step is of kind %s", name);
	return kind;
}

static void set_in_step(struct step *step, const char *key, const char *value)
{
	if (strcmp(key, "from") == 0)
		step->start = milliseconds(value);
	else if (strcmp(key, "to") == 0)
		step->end = milliseconds(value);
	else if (strcmp(key, "peak") == 0)
		step->peak = strtoll(value, NULL, 10);
	else if (strcmp(key, "status") == 0)
		step->status = (int32_t)strtol(value, NULL, 10);
	else if (strcmp(key, "kind") == 0)
		step->kind = parse_kind(value);
	else if (strcmp(key, "unit") == 0)
		step->unit = label_get(LABEL_UNIT, value);
	else
		cr_assert(set_cpu(&step->own, key, value), "fixture: what is %s?", key);
}

static void add_step(struct builder *builder, size_t level, char *name, char *settings)
{
	struct strings files[2] = { 0 };
	struct step step = step_unknown();

	step.program = strsep(&name, " ");
	step.target = name != NULL ? name : "";
	if (step.program[0] == '!') {
		build_add_loss(builder->build,
			       &(struct build_loss){ strcmp(step.program, "!failed") == 0
							     ? LOSS_FAILED
							     : LOSS_NOT_RECORDED,
						     step.target, settings + strlen("reason=") });
		return;
	}
	for (char *key, *value; next_setting(&settings, &key, &value);) {
		if (strcmp(key, "in") == 0 || strcmp(key, "out") == 0)
			strings_add(&files[key[0] == 'o'], "%s", value);
		else
			set_in_step(&step, key, value);
	}
	step.inputs = (struct step_files){ (const char *const *)files[0].items,
					   (uint32_t)files[0].count };
	step.outputs = (struct step_files){ (const char *const *)files[1].items,
					    (uint32_t)files[1].count };
	step.parent = level > 1 ? builder->open[level - 1] : STEP_NONE;
	builder->open[level] = builder->build->step_count;
	build_put_step(builder->build, builder->build->step_count, &step);
	strings_free(&files[0]);
	strings_free(&files[1]);
}

static void add_line(struct builder *builder, char *line)
{
	const size_t level = strspn(line, " ") / 2;
	char *name = line + 2 * level, *settings = split_settings(name);

	if (level == 0 && strcmp(name, "build") == 0) {
		end_unit(builder);
		builder->unit_name = NULL;
		builder->build = parse_build(settings);
		return;
	}
	if (level > 0 && level < MAX_LEVELS && builder->build != NULL) {
		add_step(builder, level, name, settings);
		return;
	}
	if (level == 0) {
		cr_assert(starts_with(name, "unit "), "fixture: expected a unit, not %s", name);
		end_unit(builder);
		tree_reset(&builder->tree);
		builder->unit_name = name + strlen("unit ");
		builder->unit_settings = settings;
		return;
	}
	cr_assert(level < MAX_LEVELS && builder->unit_name != NULL, "fixture: misplaced %s", name);

	const uint32_t parent = builder->open[level - 1];

	if (settings == name)
		builder->open[level] = parent;
	else if (name[0] == '~')
		builder->open[level] = tree_aside(&builder->tree, parent, parse_label(name + 1));
	else
		builder->open[level] = tree_child(&builder->tree, parent, parse_label(name));
	add_figures(builder, builder->open[level], settings);
}

struct trace *fixture_trace(const char *text)
{
	struct builder builder = { .datafile = datafile_new("fixture.pt") };
	char *rest = keep(xstrdup(text));

	for (char *line; (line = strsep(&rest, "\n")) != NULL;)
		if (line[strspn(line, " ")] != '\0')
			add_line(&builder, line);
	end_unit(&builder);
	tree_free(&builder.tree);
	return keep(trace_from_datafiles("fixture.pt", &builder.datafile, 1));
}

const char *must_save(const char *name, struct trace *trace)
{
	const char *path = scratch_path(name);
	struct save *save = save_begin(path);

	cr_assert_not_null(save, "cannot write %s", path);
	cr_assert(save_trace(save, trace, NULL));
	cr_assert_eq(save_commit(save), 0);
	return path;
}

const char *fixture_file(const char *name, const char *text)
{
	return must_save(name, fixture_trace(text));
}

struct trace *must_load(const char *path)
{
	char *error;
	struct trace *trace = load_trace(&path, 1, NULL, &error);

	cr_assert_not_null(trace, "%s", error);
	return keep(trace);
}

const struct rows *must_query(struct trace *trace, const struct query *query)
{
	struct rows *rows = query_run(trace, query, NULL);

	cr_assert_not_null(rows);
	return keep(rows);
}

const struct rows *rows_by(struct trace *trace, enum label_kind by)
{
	return must_query(trace, &(struct query){ .by = by });
}

static char *path_of(const struct rows *rows, const struct row *row,
		     const char *(*name_of)(label_id))
{
	char *path = xstrdup(name_of(row->key.label));

	for (uint32_t at = row->key.parent; at != ROW_NONE; at = rows_at(rows, at)->key.parent) {
		char *longer = xasprintf("%s > %s", name_of(rows_at(rows, at)->key.label), path);

		free(path);
		path = longer;
	}
	return path;
}

static bool has_path(const struct rows *rows, const struct row *row,
		     const char *(*name_of)(label_id), const char *wanted)
{
	if (!ends_with(wanted, name_of(row->key.label)))
		return false;

	char *path = path_of(rows, row, name_of);
	const bool equal = strcmp(path, wanted) == 0;

	free(path);
	return equal;
}

const struct row *find_row(const struct rows *rows, const char *name)
{
	const bool aside = name[0] == '~';

	for (uint32_t i = 0; i < rows_count(rows); i++) {
		const struct row *row = rows_at(rows, i);

		if (row->key.aside == aside && (has_path(rows, row, label_name, name + aside) ||
						has_path(rows, row, label_display, name + aside)))
			return row;
	}
	return NULL;
}

const struct row *must_find_row(const struct rows *rows, const char *name)
{
	const struct row *row = find_row(rows, name);

	for (uint32_t i = 0; row == NULL && i < rows_count(rows) && i < 100; i++)
		fprintf(stderr, "\t%s%s\n", rows_at(rows, i)->key.aside ? "~" : "",
			(char *)keep(path_of(rows, rows_at(rows, i), label_display)));
	cr_assert_not_null(row, "no row \"%s\" among those above", name);
	return row;
}

void assert_rows_add_up(const struct rows *rows)
{
	const struct figures *total = rows_total(rows);
	struct figures sum = { 0 };

	for (uint32_t i = 0; i < rows_count(rows); i++)
		if (!rows_at(rows, i)->key.aside)
			figures_add_cost(&sum, &rows_at(rows, i)->self);
	cr_assert_eq(sum.elapsed, total->elapsed, "elapsed: rows %lld, total %lld",
		     (long long)sum.elapsed, (long long)total->elapsed);
	/* The total may know the CPU time of a whole process whose rows have none. */
	if (!(sum.missing & ~total->missing & HAS_CPU)) {
		cr_assert_eq(sum.cpu, total->cpu);
		cr_assert_eq(sum.user, total->user);
		cr_assert_eq(sum.system, total->system);
	}
}

const char *warnings_of(const struct trace *trace)
{
	const struct strings *warnings = trace_warnings(trace);
	const char *text = "";

	for (size_t i = 0; i < warnings->count; i++)
		text = keep(xasprintf("%s%s\n", text, warnings->items[i]));
	return text;
}
