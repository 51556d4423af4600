/* Comma-separated values, quoted as RFC 4180 asks. Only the columns at the end vary. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "common/compare/locations.h"
#include "tui/output/field.h"
#include "tui/output/printer.h"
#include "tui/text/column.h"
#include "tui/text/printable.h"

/* An apostrophe keeps a spreadsheet from running the text as a formula. NULL is empty. */
static void write_quoted(FILE *file, const char *raw)
{
	char *text = printable_in_file(raw != NULL ? raw : "");
	const char first = text[strspn(text, " ")];
	const bool quoted = strpbrk(text, ",;\"") != NULL || *text == ' ' || ends_with(text, " ");

	if (quoted)
		fputc('"', file);
	if (first != '\0' && strchr("=+-@", first) != NULL)
		fputc('\'', file);
	for (const char *at = text; *at != '\0'; at++) {
		if (*at == '"')
			fputc('"', file);
		fputc(*at, file);
	}
	if (quoted)
		fputc('"', file);
	free(text);
}

static void write_number(FILE *file, struct value value)
{
	fputc(',', file);
	if (value.known)
		fprintf(file, "%" PRId64, value.amount);
}

static void write_flag(FILE *file, bool flag)
{
	fputs(flag ? ",true" : ",false", file);
}

static enum part part_count(const struct printer *printer)
{
	return table_compares(printer->table) ? PART_COUNT : PART_A + 1;
}

static void write_heading(const struct printer *printer, enum part part, const char *kind,
			  const char *name)
{
	const bool compares = table_compares(printer->table);
	char *heading = xasprintf("%s%s%s%s", compares ? field_part_names[part] : "",
				  compares ? "_" : "", kind, name);

	fputc(',', printer->file);
	write_quoted(printer->file, heading);
	free(heading);
}

static void write_headings(const struct printer *printer)
{
	fputs("name,path,group,symbol", printer->file);
	for (enum part part = PART_A; part < part_count(printer); part++)
		for (size_t i = 0; i < FIELD_COUNT; i++)
			write_heading(printer, part, "", field_name(field_order[i]));
	fputs(",aside,partial", printer->file);
	if (table_compares(printer->table))
		fputs(",verdict,below_threshold,a_spread_ns,b_spread_ns", printer->file);
	for (size_t i = 0; i < table_counter_count(printer->table); i++)
		for (enum part part = PART_A; part < part_count(printer); part++)
			write_heading(printer, part,
				      "counter:", label_name(table_counter(printer->table, i)));
	for (enum metric metric = METRIC_FIRST_RESERVED; metric < METRIC_COUNTER; metric++)
		if (field_applies(printer->table, printer->printout->query->by, metric))
			for (enum part part = PART_A; part < part_count(printer); part++)
				write_heading(printer, part, "", metric_table[metric].field);
	if (printer->printout->query->by == LABEL_STEP)
		fputs(",program,kind,on_critical_path", printer->file);
	if (printer->printout->query->by == LABEL_SUBJECT)
		fputs(",kind", printer->file);
	if (locations_apply(printer->printout->query->by))
		fputs(",locations", printer->file);
	if (table_compares(printer->table))
		fputs(",unsure,change_low_ns,change_high_ns", printer->file);
	fputc('\n', printer->file);
}

static void write_path(const struct printer *printer, uint32_t row)
{
	label_id *path = printer_path(printer, row);
	struct string_builder joined = { 0 };

	for (uint32_t i = 0, depth = table_depth(printer->table, row); i <= depth; i++)
		string_builder_add(&joined, "%s%s", i > 0 ? " > " : "", label_display(path[i]));
	write_quoted(printer->file, joined.text);
	free(joined.text);
	free(path);
}

static void write_names(const struct printer *printer, uint32_t row)
{
	const label_id label = table_key(printer->table, row).label;

	write_quoted(printer->file, label_display(label));
	fputc(',', printer->file);
	if (printer->printout->query->nested)
		write_path(printer, row);
	fputc(',', printer->file);
	write_quoted(printer->file, printer_group(label));
	fputc(',', printer->file);
	write_quoted(printer->file, printer_symbol(label));
}

static void write_judgement(const struct printer *printer, uint32_t row)
{
	const struct judgement *judgement = table_judgement(printer->table, row);

	fprintf(printer->file, ",%s", verdict_name(judgement->verdict));
	write_flag(printer->file, judgement->below_threshold);
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		write_number(printer->file, table_spread(printer->table, row, side));
}

static void write_parts(const struct printer *printer, uint32_t row, struct measure measure)
{
	for (enum part part = PART_A; part < part_count(printer); part++)
		write_number(printer->file, field_value(printer->table, row, part, measure));
}

static void write_step(FILE *file, const struct step *step)
{
	fputc(',', file);
	write_quoted(file, step != NULL ? step->program : NULL);
	fprintf(file, ",%s", step_kind_name(step != NULL ? step->kind : STEP_OTHER));
	write_flag(file, step != NULL && step->critical);
}

static void write_locations(const struct printer *printer, uint32_t row)
{
	struct string_builder joined = { 0 };
	size_t count;
	const struct location *all = locations_of(printer->printout->locations, row, &count);

	for (size_t i = 0; i < count; i++) {
		string_builder_add(&joined, "%s%s", i > 0 ? "; " : "", label_name(all[i].file));
		if (all[i].line > 0)
			string_builder_add(&joined, ":%" PRIu32, all[i].line);
	}
	fputc(',', printer->file);
	write_quoted(printer->file, joined.text);
	free(joined.text);
}

static void write_row(const struct printer *printer, uint32_t row)
{
	const struct table *table = printer->table;

	write_names(printer, row);
	for (enum part part = PART_A; part < part_count(printer); part++)
		for (size_t i = 0; i < FIELD_COUNT; i++)
			write_number(printer->file, field_value(table, row, part, field_order[i]));
	write_flag(printer->file, table_key(table, row).aside);
	write_flag(printer->file, field_partial(table, row, field_main_part(table)));
	if (table_compares(table))
		write_judgement(printer, row);
	for (size_t i = 0; i < table_counter_count(table); i++)
		write_parts(printer, row,
			    (struct measure){ METRIC_COUNTER, table_counter(table, i), false });
	for (enum metric metric = METRIC_FIRST_RESERVED; metric < METRIC_COUNTER; metric++)
		if (field_applies(table, printer->printout->query->by, metric))
			write_parts(printer, row, (struct measure){ .metric = metric });
	if (printer->printout->query->by == LABEL_STEP)
		write_step(printer->file, field_step(printer->printout, row));
	if (printer->printout->query->by == LABEL_SUBJECT) {
		fputc(',', printer->file);
		write_quoted(printer->file, printer_kind(table_key(table, row).label));
	}
	if (locations_apply(printer->printout->query->by))
		write_locations(printer, row);
	if (table_compares(table)) {
		write_flag(printer->file, table_judgement(table, row)->unsure);
		write_number(printer->file, table_bound(table, row, false));
		write_number(printer->file, table_bound(table, row, true));
	}
	fputc('\n', printer->file);
}

void printout_csv(const struct printer *printer)
{
	write_headings(printer);
	for (size_t i = 0; printer_has_row(printer, i); i++)
		write_row(printer, printer->rows[i]);
}
