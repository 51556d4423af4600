/* Folded stacks, as flamegraph.pl and speedscope read them: "outer;inner 1200". */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tui/output/printer.h"
#include "tui/text/describe.h"
#include "tui/text/printable.h"

#define LEFT_OUT_FRAME "[left out]"
#define SEVERAL_FILES (MAP_MISSING - 1)

struct stack_weight {
	int64_t by_side[2];
};

/* Stacks of equal text are added up, so labels that only their files tell apart must show them. */
static struct map files_by_name_of(const struct table *table)
{
	struct map files = { 0 };

	for (uint32_t row = 0; row < table_count(table); row++) {
		const label_id label = table_key(table, row).label, file = label_local_file(label);

		if (label_is_subject(label) &&
		    map_get_or_put(&files, label_hash(label, 0), file) != file)
			map_put(&files, label_hash(label, 0), SEVERAL_FILES);
	}
	return files;
}

/* A semicolon would begin a frame, and a number after the last space would be read as a column. */
static void write_frame(FILE *file, label_id label, const struct map *files_by_name)
{
	const bool shared = label_local_file(label) != LABEL_NONE &&
			    map_get(files_by_name, label_hash(label, 0)) == SEVERAL_FILES;
	char *raw = shared ? describe_label(label) : xstrdup(label_display(label));
	char *name = printable_in_file(raw);
	char *last_word = strrchr(name, ' ');

	for (char *at = strchr(name, ';'); at != NULL; at = strchr(at, ';'))
		*at = ':';
	if (last_word != NULL && last_word[1 + strspn(last_word + 1, "0123456789.")] == '\0')
		*last_word = '_';
	fputs(*name != '\0' ? name : "[unnamed]", file);
	free(name);
	free(raw);
}

/* Negative self times become 0, as neither tool can draw them. */
static struct stack_weight weight_of(const struct printer *printer, uint32_t row)
{
	struct measure measure = printer->printout->sort.measure;
	struct stack_weight weight = { 0 };

	measure.self = true;
	if (table_key(printer->table, row).aside)
		return weight;
	for (enum side side = SIDE_A; side < printer_side_count(printer); side++) {
		const int64_t amount = table_value(printer->table, row, side, measure).amount;

		weight.by_side[side] = amount > 0 ? amount : 0;
	}
	return weight;
}

static void add_weight(struct stack_weight *sum, struct stack_weight more)
{
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		sum->by_side[side] = saturating_add(sum->by_side[side], more.by_side[side]);
}

/* The path of `row`, which may be ROW_NONE, and then `last_frame` if there is one. */
static void write_stack(const struct printer *printer, const struct map *files_by_name,
			uint32_t row, const char *last_frame, struct stack_weight weight)
{
	if (weight.by_side[SIDE_A] == 0 && weight.by_side[SIDE_B] == 0)
		return;
	if (row != ROW_NONE) {
		label_id *path = printer_path(printer, row);

		for (uint32_t i = 0, depth = table_depth(printer->table, row); i <= depth; i++) {
			write_frame(printer->file, path[i], files_by_name);
			fputs(i < depth || last_frame != NULL ? ";" : "", printer->file);
		}
		free(path);
	}
	fputs(last_frame != NULL ? last_frame : "", printer->file);
	for (enum side side = SIDE_A; side < printer_side_count(printer); side++)
		fprintf(printer->file, " %" PRId64, weight.by_side[side]);
	fputc('\n', printer->file);
}

/* For each row, the weight of its branches that are left out. The last entry is for the root. */
static struct stack_weight *weights_left_out(const struct printer *printer)
{
	const uint32_t count = table_count(printer->table);
	struct stack_weight *below = xcalloc((size_t)count + 1, sizeof(*below));
	bool *shown = xcalloc(count, sizeof(*shown));

	for (size_t i = 0; i < printer->count; i++)
		shown[printer->rows[i]] = true;
	for (uint32_t row = count; row-- > 0;) {
		const uint32_t parent = table_key(printer->table, row).parent;
		struct stack_weight *sum = &below[parent != ROW_NONE ? parent : count];

		if (!shown[row]) {
			add_weight(sum, weight_of(printer, row));
			add_weight(sum, below[row]);
		}
	}
	free(shown);
	return below;
}

void printout_folded(const struct printer *printer)
{
	struct stack_weight *left_out = weights_left_out(printer);
	struct map files = files_by_name_of(printer->table);

	for (size_t i = 0; printer_has_row(printer, i); i++) {
		write_stack(printer, &files, printer->rows[i], NULL,
			    weight_of(printer, printer->rows[i]));
		write_stack(printer, &files, printer->rows[i], LEFT_OUT_FRAME,
			    left_out[printer->rows[i]]);
	}
	write_stack(printer, &files, ROW_NONE, LEFT_OUT_FRAME,
		    left_out[table_count(printer->table)]);
	map_free(&files);
	free(left_out);
}
