#include "tui/output/row_name.h"

#include <ctype.h>
#include <stdlib.h>

#include "tui/text/describe.h"
#include "tui/text/number.h"

static uint64_t namesake_key(struct row_key key, uint32_t text)
{
	return (uint64_t)text << 33 | (uint64_t)key.parent << 1 | key.aside;
}

struct row_names row_names_of(const struct printer *printer)
{
	struct row_names names = { .printer = printer };

	for (size_t i = 0; i < printer->count; i++) {
		const struct row_key row = table_key(printer->table, printer->rows[i]);
		const uint64_t key = namesake_key(
			row, string_table_add(&names.texts, slice_of(label_shown(row.label))));

		map_put(&names.namesakes, key, map_get_or_put(&names.namesakes, key, 0) + 1);
	}
	if (table_compares(printer->table) && printer->printout->query->nested)
		names.churn = breakdown_churn(printer->table, printer->printout->sort.measure);
	return names;
}

void row_names_free(struct row_names *names)
{
	string_table_free(&names->texts);
	map_free(&names->namesakes);
	free(names->churn);
}

char *row_name_heading(const struct printer *printer)
{
	char *heading = xstrdup(describe_kind(printer->printout->query->by));

	heading[0] = (char)toupper((unsigned char)heading[0]);
	return heading;
}

unsigned row_name_indent(const struct printer *printer, uint32_t row)
{
	const uint32_t depth = table_depth(printer->table, row);

	return depth < ROW_NAME_MAX_INDENT ? depth : ROW_NAME_MAX_INDENT;
}

const char *row_name_qualifier(const struct row_names *names, uint32_t row)
{
	const struct row_key key = table_key(names->printer->table, row);
	const uint32_t text = string_table_find(&names->texts, slice_of(label_shown(key.label)));

	if (map_get(&names->namesakes, namesake_key(key, text)) < 2)
		return NULL;
	if (label_kind(key.label) == LABEL_TIMER)
		return printer_group(key.label);
	if (label_kind(key.label) == LABEL_HEADER)
		return label_name(key.label);
	return printer_symbol(key.label);
}

static struct number signed_amount(const struct printer *printer, int64_t amount)
{
	return number_change((struct value){ .amount = amount, .known = true },
			     printer->printout->sort.measure.metric);
}

char *row_name_remark(const struct row_names *names, uint32_t row)
{
	const struct printer *printer = names->printer;
	const uint32_t depth = table_depth(printer->table, row);
	char level[24] = "", churn[96] = "";

	if (depth > ROW_NAME_MAX_INDENT)
		snprintf(level, sizeof(level), " (level %u)", (unsigned)depth + 1);
	if (names->churn != NULL && churn_cancels(names->churn[row]))
		snprintf(churn, sizeof(churn), " (%s and %s inside)",
			 signed_amount(printer, names->churn[row].grew).text,
			 signed_amount(printer, names->churn[row].shrank).text);
	return xasprintf("%s%s%s", table_key(printer->table, row).aside ? " (aside)" : "", level,
			 churn);
}
