/* MLIR's -mlir-timing with -mlir-output-format=json, in a file of its own or in a log. */
#include <stdlib.h>
#include <string.h>

#include "common/import/log/importer.h"
#include "common/import/log/json_lines.h"
#include "common/import/mlir/mlir.h"
#include "common/input/json.h"

#define SHARE_KEY "\"percentage\""

struct mlir_json {
	struct json_lines lines;
	uint64_t first_line;
	unsigned opening; /* how much of "[{" the last lines held, and nothing else */
};

/* An object of the array. Its keys may come in any order, so rows are listed first. */
struct json_row {
	char *name;
	uint32_t depth;
	int64_t wall, threads;
	bool has_wall, has_threads, has_keys;
};

struct json_rows {
	struct json_row *items;
	size_t count, capacity;
};

static bool read_duration(struct json *json, int64_t *nanoseconds)
{
	struct slice key;
	bool found = false;

	if (!json_enter(json, JSON_OBJECT))
		return false;
	while (json_next_key(json, &key)) {
		if (slice_is(key, "duration"))
			found = json_number(json, SCALE_SECONDS, nanoseconds);
		else
			json_skip(json);
	}
	return found && json_state(json) == JSON_SOUND;
}

static char *copy_trimmed(struct slice text)
{
	text = scan_trim(text.text, text.text + text.length);
	return text.length > 0 ? xstrndup(text.text, text.length) : NULL;
}

static void read_rows(struct json *json, struct json_rows *rows, uint32_t depth);

static void read_row(struct json *json, struct json_rows *rows, uint32_t depth)
{
	const size_t index = rows->count;
	struct json_row row = { .depth = depth };
	struct slice key, name;

	if (!json_enter(json, JSON_OBJECT))
		return;
	RESERVE(rows->items, rows->capacity, index + 1);
	rows->count++;
	while (json_next_key(json, &key)) {
		row.has_keys = true;
		if (slice_is(key, "wall"))
			row.has_wall = read_duration(json, &row.wall);
		else if (slice_is(key, "user"))
			row.has_threads = read_duration(json, &row.threads);
		else if (slice_is(key, "passes"))
			read_rows(json, rows, depth + 1);
		else if (!slice_is(key, "name") || row.name != NULL)
			json_skip(json);
		else if (json_string(json, &name))
			row.name = copy_trimmed(name);
	}
	rows->items[index] = row;
	/* MLIR ends each list of passes with an empty object. */
	rows->count -= !row.has_keys;
}

static void read_rows(struct json *json, struct json_rows *rows, uint32_t depth)
{
	if (json_enter(json, JSON_ARRAY))
		while (json_next_element(json))
			read_row(json, rows, depth);
}

static void add_report(struct log *log, uint64_t line, const struct json_rows *rows, bool sound)
{
	struct mlir_report report = { 0 };
	struct tree tree = { 0 };

	for (const struct json_row *row = rows->items; row < rows->items + rows->count; row++) {
		if (row->name == NULL || !row->has_wall)
			sound = false;
		else if (row->depth > 0 || !mlir_is_rest(slice_of(row->name)))
			mlir_add_row(&report, log, slice_of(row->name), row->depth,
				     mlir_figures(log, row->wall,
						  row->has_threads ? &row->threads : NULL));
	}
	const bool has_total = (report.total.known | report.total.missing) != 0;
	const struct log_report whole = { .kind = &mlir_kind,
					  .line = line,
					  .incomplete = !has_total,
					  .damage = { !sound && (has_total || report.count == 0),
						      line } };

	mlir_build_tree(&report, log, &tree);
	if (has_total || tree.node_count > 1)
		log_add_report(log, &whole, &tree);
	else
		log_empty_report(log, &whole);
	tree_free(&tree);
}

static void read_document(const struct mlir_json *mlir, struct log *log)
{
	struct input *input =
		input_open_memory(mlir->lines.document.text, mlir->lines.document.length);
	struct json *json = json_open(input);
	struct json_rows rows = { 0 };

	read_rows(json, &rows, 0);
	if (rows.count > 0)
		add_report(log, mlir->first_line, &rows, json_state(json) == JSON_SOUND);
	for (size_t i = 0; i < rows.count; i++)
		free(rows.items[i].name);
	free(rows.items);
	json_close(json);
	input_close(input);
}

static void close_document(struct mlir_json *mlir, struct log *log)
{
	if (json_lines_hold(&mlir->lines, SHARE_KEY))
		read_document(mlir, log);
	json_lines_clear(&mlir->lines);
}

/* The first key of a report, if the line holds it. The brackets before it may have their own. */
static const char *find_start(struct mlir_json *mlir, const char *text)
{
	static const char *const keys[] = { "\"user\"", "\"wall\"", "\"name\"", "\"passes\"" };

	if (scan_words(&text, "["))
		mlir->opening = 1;
	if (mlir->opening == 1 && scan_words(&text, "{"))
		mlir->opening = 2;
	text = skip_blanks(text);
	if (*text == '\0')
		return NULL;

	const bool opened = mlir->opening == 2;

	mlir->opening = 0;
	for (size_t i = 0; i < COUNT_OF(keys) && opened; i++)
		if (starts_with(text, keys[i]))
			return text;
	return NULL;
}

static void mlir_json_read(void *state, struct log *log, const struct log_line *line)
{
	struct mlir_json *mlir = state;
	const char *text = skip_blanks(line->text);

	if (*text == '\0' || strchr("[]{}\"", *text) == NULL)
		return;

	const char *start = find_start(mlir, text);

	if (start != NULL) {
		close_document(mlir, log);
		mlir->first_line = line->number;
		json_lines_add(&mlir->lines, "[{");
	} else if (mlir->lines.depth == 0 || mlir->opening != 0) {
		return;
	}
	if (!json_lines_add(&mlir->lines, start != NULL ? start : text))
		close_document(mlir, log);
}

static void mlir_json_finish(void *state, struct log *log)
{
	struct mlir_json *mlir = state;

	close_document(mlir, log);
	free(mlir->lines.document.text);
}

/* "percentage": 26.7} */
static bool is_cell(const struct printed_number *number)
{
	return strchr("},\r\n", *number->after) != NULL && slice_holds(number->before, SHARE_KEY);
}

const struct importer mlir_json_importer = {
	.is_cell = is_cell,
	.cell_decimals = 1,
	.state_size = sizeof(struct mlir_json),
	.read_line = mlir_json_read,
	.finish = mlir_json_finish,
};
