/* The JSON format of ptview-advise(1), one item a line. Fields may be added, and never changed. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/query/measure.h"
#include "tui/advice/advice_phrases.h"
#include "tui/advice/advice_printout.h"
#include "tui/output/json_writer.h"
#include "tui/output/printer.h"

#define SCHEMA 1

static void put_unless_zero(struct json_writer *out, const char *key, int64_t amount)
{
	json_writer_value(out, key, (struct value){ .amount = amount, .known = amount != 0 });
}

static const char *path_of(label_id file)
{
	return file != LABEL_NONE ? label_name(advice_source_file(file)) : NULL;
}

/* What stands between the delimiters of the item's directive. */
static void put_header(struct json_writer *out, const struct advice_item *item)
{
	char *name = NULL;

	if (item->kind == ADVICE_DROP_INCLUDE) {
		name = xstrdup(strpbrk(item->parts[0].code, "<\"") + 1);
		name[strlen(name) - 1] = '\0';
	}
	json_writer_string(out, "header", name);
	free(name);
}

static void put_parts(struct json_writer *out, const struct advice_item *item)
{
	json_writer_open(out, "parts", '[');
	for (size_t i = 0; i < item->part_count; i++) {
		const struct advice_part *part = &item->parts[i];

		json_writer_open(out, NULL, '{');
		json_writer_string(out, "name",
				   label_kind(part->label) == LABEL_HEADER
					   ? path_of(part->label)
					   : label_display(part->label));
		if (printer_symbol(part->label) != NULL)
			json_writer_string(out, "symbol", printer_symbol(part->label));
		json_writer_integer(out, "saving_ns", part->saving);
		json_writer_string(out, "code", part->code);
		json_writer_close(out, '}');
	}
	json_writer_close(out, ']');
}

static void put_chain(struct json_writer *out, const struct evidence_unit *unit)
{
	json_writer_open(out, "chain", '[');
	for (size_t i = 0; i < unit->chain_length; i++) {
		json_writer_open(out, NULL, '{');
		json_writer_string(out, "file", path_of(unit->chain[i].includer));
		put_unless_zero(out, "line", unit->chain[i].line);
		json_writer_string(out, "includes", path_of(unit->chain[i].header));
		json_writer_close(out, '}');
	}
	json_writer_close(out, ']');
}

static void put_evidence(struct json_writer *out, const struct evidence *evidence)
{
	json_writer_open(out, "evidence", '[');
	for (size_t i = 0; i < evidence->count; i++) {
		const struct evidence_unit *unit = &evidence->units[i];

		json_writer_line(out);
		json_writer_open(out, NULL, '{');
		json_writer_string(out, "unit", label_name(unit->unit));
		json_writer_integer(out, "saving_ns", unit->saving);
		if (unit->chain_length > 0) {
			json_writer_flag(out, "other_way", unit->has_other_way);
			put_chain(out, unit);
		}
		json_writer_close(out, '}');
	}
	json_writer_close(out, ']');
}

static void put_item(struct json_writer *out, const struct advice_printout *printout, size_t index)
{
	const struct advice_item *item = &printout->advice->items[printout->first + index];
	char *sentence = advice_phrases_sentence(item);

	json_writer_line(out);
	json_writer_open(out, NULL, '{');
	json_writer_string(out, "kind", advice_kind_name(item->kind));
	json_writer_integer(out, "saving_ns", item->saving);
	json_writer_flag(out, "upper_bound", item->is_upper_bound);
	json_writer_integer(out, "units", item->unit_count);
	json_writer_string(out, "file", path_of(item->file));
	put_unless_zero(out, "line", item->line);
	put_header(out, item);
	if (item->kind == ADVICE_DROP_INCLUDE)
		json_writer_integer(out, "other_way_units", item->other_way_count);
	json_writer_string(out, "settings", item->settings);
	put_unless_zero(out, "cost_ns", item->cost);
	put_unless_zero(out, "duration_ns", item->duration);
	json_writer_string(out, "text", sentence);
	put_parts(out, item);
	if (printout->evidence != NULL)
		put_evidence(out, &printout->evidence[index]);
	json_writer_close(out, '}');
	free(sentence);
}

void advice_json_write(const struct advice_printout *printout, FILE *file)
{
	const struct advice *advice = printout->advice;
	const size_t count = MIN(printout->count, advice->count - printout->first);
	struct json_writer out = { .file = file };
	struct strings notes = { 0 };

	advice_phrases_add_gaps(&notes, advice, printout->trace);
	json_writer_open(&out, NULL, '{');
	json_writer_integer(&out, "schema", SCHEMA);
	json_writer_string(&out, "clock",
			   measure_name((struct measure){ .metric = advice->clock }));
	put_unless_zero(&out, "total_ns", advice->total);
	json_writer_integer(&out, "units_without_graph", advice->without_graph);
	json_writer_line(&out);
	json_writer_open(&out, "advice", '[');
	for (size_t i = 0; i < count; i++)
		put_item(&out, printout, i);
	json_writer_close(&out, ']');
	json_writer_line(&out);
	json_writer_integer(&out, "items_left_out", (int64_t)(advice->count - count));
	json_writer_strings(&out, "notes", &notes);
	json_writer_strings(&out, "warnings", trace_warnings(printout->trace));
	json_writer_close(&out, '}');
	fputc('\n', file);
	strings_free(&notes);
}
