/* Comma-separated values, quoted as RFC 4180 asks. Only the counters' columns vary. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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

static enum part part_count(const struct page *page)
{
	return table_compares(page->table) ? PART_COUNT : PART_A + 1;
}

static void write_heading(const struct page *page, enum part part, const char *kind,
			  const char *name)
{
	const bool compares = table_compares(page->table);
	char *heading = xasprintf("%s%s%s%s", compares ? field_part_names[part] : "",
				  compares ? "_" : "", kind, name);

	fputc(',', page->file);
	write_quoted(page->file, heading);
	free(heading);
}

static void write_headings(const struct page *page)
{
	fputs("name,path,group,symbol", page->file);
	for (enum part part = PART_A; part < part_count(page); part++)
		for (size_t i = 0; i < FIELD_COUNT; i++)
			write_heading(page, part, "", fields[i].name);
	fputs(",aside,partial", page->file);
	if (table_compares(page->table))
		fputs(",verdict,below_threshold,a_spread_ns,b_spread_ns", page->file);
	for (size_t i = 0; i < table_counter_count(page->table); i++)
		for (enum part part = PART_A; part < part_count(page); part++)
			write_heading(page, part,
				      "counter:", label_name(table_counter(page->table, i)));
	fputc('\n', page->file);
}

static void write_path(const struct page *page, uint32_t row)
{
	label_id *path = page_path(page, row);
	char *joined;
	size_t size;
	FILE *stream = open_memstream(&joined, &size);

	if (stream == NULL)
		alloc_fail();
	for (uint32_t i = 0, depth = table_depth(page->table, row); i <= depth; i++)
		fprintf(stream, "%s%s", i > 0 ? " > " : "", label_display(path[i]));
	if (fclose(stream) != 0)
		alloc_fail();
	write_quoted(page->file, joined);
	free(joined);
	free(path);
}

static void write_names(const struct page *page, uint32_t row)
{
	const label_id label = table_key(page->table, row).label;

	write_quoted(page->file, label_display(label));
	fputc(',', page->file);
	if (page->sheet->query->nested)
		write_path(page, row);
	fputc(',', page->file);
	write_quoted(page->file, page_group(label));
	fputc(',', page->file);
	write_quoted(page->file, page_symbol(label));
}

static void write_judgement(const struct page *page, uint32_t row)
{
	const struct judgement *judgement = table_judgement(page->table, row);

	fprintf(page->file, ",%s", verdict_name(judgement->verdict));
	write_flag(page->file, judgement->below_threshold);
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		write_number(page->file, field_spread(page->table, row, side));
}

static void write_row(const struct page *page, uint32_t row)
{
	const struct table *table = page->table;

	write_names(page, row);
	for (enum part part = PART_A; part < part_count(page); part++)
		for (size_t i = 0; i < FIELD_COUNT; i++)
			write_number(page->file, field_value(table, row, part, fields[i].measure));
	write_flag(page->file, table_key(table, row).aside);
	write_flag(page->file, field_partial(table, row, field_main_part(table)));
	if (table_compares(table))
		write_judgement(page, row);
	for (size_t i = 0; i < table_counter_count(table); i++) {
		const struct measure counter = { METRIC_COUNTER, table_counter(table, i), false };

		for (enum part part = PART_A; part < part_count(page); part++)
			write_number(page->file, field_value(table, row, part, counter));
	}
	fputc('\n', page->file);
}

void write_csv(const struct page *page)
{
	write_headings(page);
	for (size_t i = 0; page_has_row(page, i); i++)
		write_row(page, page->rows[i]);
}
