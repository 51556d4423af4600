#include "tests/support/pair.h"

#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/shell.h"
#include "tui/text/headline.h"

struct comparison *pair_of_sides(struct comparison_side a, struct comparison_side b)
{
	return keep(comparison_new(&a, &b));
}

struct comparison *pair_of_traces(struct trace *a, struct trace *b)
{
	return pair_of_sides((struct comparison_side){ .trace = a },
			     (struct comparison_side){ .trace = b });
}

struct comparison *pair_of(const char *a, const char *b)
{
	return pair_of_traces(fixture_trace(a), fixture_trace(b));
}

const struct table *pair_table(struct comparison *pair, const struct query *query,
			       struct measure tested)
{
	return keep(comparison_query(pair, query, tested, NULL));
}

const struct explanation *pair_explain(struct comparison *pair)
{
	return keep(explain(pair, NULL, ELAPSED, NULL));
}

const char *pair_headline(struct comparison *pair)
{
	return keep(headline_sentence(pair_explain(pair), 0));
}

uint32_t pair_row(const struct table *table, const char *name)
{
	uint32_t row = 0;

	while (row < table_count(table) &&
	       strcmp(label_display(table_key(table, row).label), name) != 0)
		row++;
	cr_assert_lt(row, table_count(table), "no row \"%s\"", name);
	return row;
}

static const char *cell(const struct table *table, uint32_t row, enum side side)
{
	const struct value value = table_value(table, row, side, ELAPSED);

	return value.known ? keep(xasprintf("%g", (double)value.amount / (double)MS)) : "-";
}

const char *pair_rows(struct comparison *pair, const struct query *query)
{
	const struct table *table = pair_table(pair, query, ELAPSED);
	const uint32_t *order = keep(table_order(table, &(struct sort){ .key = SORT_NAME }, NULL));
	const char *text = "";

	for (uint32_t i = 0; i < table_count(table); i++)
		text = keep(xasprintf("%s%s%s %s>%s", text, i > 0 ? ", " : "",
				      label_display(table_key(table, order[i]).label),
				      cell(table, order[i], SIDE_A),
				      cell(table, order[i], SIDE_B)));
	return text;
}

const char *pair_lines(const struct strings *lines)
{
	const char *text = "";

	for (size_t i = 0; i < lines->count; i++)
		text = keep(xasprintf("%s%s\n", text, lines->items[i]));
	return text;
}
