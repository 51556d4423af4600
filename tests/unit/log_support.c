#include "tests/unit/log_support.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/load/load.h"

#define LOG_NAME "build.log"

const char *sample(const char *name)
{
	return read_file(data_path(name), NULL);
}

const char *replaced(const char *text, const char *old, const char *new)
{
	char *result;
	size_t size;
	FILE *out = open_memstream(&result, &size);

	assert_contains(text, old);
	for (const char *found; (found = strstr(text, old)) != NULL; text = found + strlen(old))
		fprintf(out, "%.*s%s", (int)(found - text), text, new);
	fputs(text, out);
	fclose(out);
	return keep(result);
}

const char *cut_before(const char *text, const char *end)
{
	assert_contains(text, end);
	return keep(xstrndup(text, (size_t)(strstr(text, end) - text)));
}

const char *joined(const char *first, const char *second)
{
	return keep(xasprintf("%s%s", first, second));
}

struct trace *log_of(const char *text)
{
	struct trace *trace = must_load(write_file(LOG_NAME, text));

	assert_rows_add_up(tree_of(trace));
	assert_rows_add_up(rows_by(trace, LABEL_TIMER));
	assert_rows_add_up(rows_by(trace, LABEL_FUNCTION));
	return trace;
}

const char *refusal_of(const char *text)
{
	const char *path = write_file(LOG_NAME, text);
	char *error;

	cr_assert_null(load_trace(&path, 1, NULL, &error), "this was read:\n%.2000s", text);
	return keep(error);
}

const struct rows *tree_of(struct trace *trace)
{
	return must_query(trace, &(struct query){ .by = LABEL_TIMER, .nested = true });
}

const struct figures *total_at(struct trace *trace, const char *path)
{
	return &must_find_row(tree_of(trace), path)->total;
}

const struct figures *total_of(struct trace *trace)
{
	return rows_total(tree_of(trace));
}

int64_t counter_of(const struct rows *rows, const char *row, const char *counter)
{
	const uint32_t index =
		row != NULL ? rows_find(rows, must_find_row(rows, row)->key) : ROW_NONE;
	int64_t value;

	cr_assert(rows_counter_value(rows, index, label_get(LABEL_COUNTER, counter), false, &value),
		  "no counter %s", counter);
	return value;
}

const char *unit_name_of(const struct trace *trace, size_t index)
{
	const char *name = label_name(trace_unit(trace, index)->name);
	const char *log = strstr(name, LOG_NAME);

	return log != NULL ? log : name;
}

static void list_rows(struct strings *lines, const struct rows *rows)
{
	for (uint32_t i = 0; i < rows_count(rows); i++) {
		const struct row *row = rows_at(rows, i);
		const uint32_t parent = row->key.parent;
		const struct figures *total = &row->total;

		strings_add(lines,
			    "%s > %s%s: %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64
			    " %x/%x",
			    parent != ROW_NONE ? label_name(rows_at(rows, parent)->key.label) : "",
			    row->key.aside ? "~" : "", label_name(row->key.label), total->calls,
			    total->elapsed, total->cpu, total->system, total->memory, total->known,
			    total->missing);
	}
}

const char *listing_of(struct trace *trace)
{
	struct strings lines = { 0 };
	char *listing;
	size_t size;
	FILE *out = open_memstream(&listing, &size);

	list_rows(&lines, tree_of(trace));
	list_rows(&lines, rows_by(trace, LABEL_FUNCTION));
	strings_sort(&lines);
	fprintf(out, "%zu units, %zu warnings\n", trace_unit_count(trace),
		trace_warnings(trace)->count);
	for (size_t i = 0; i < lines.count; i++)
		fprintf(out, "%s\n", lines.items[i]);
	fclose(out);
	strings_free(&lines);
	return keep(listing);
}
