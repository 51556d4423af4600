#include "tui/text/column.h"

#include <criterion/criterion.h>

#include "tests/support/fixture.h"
#include "tests/support/shell.h"

#define FULL "unit a.c\n  parse e=10 u=8 s=1 mem=64 #size=3\n    header:a.h e=6 u=6 s=0 calls=3\n"

static struct table *table_by(enum label_kind by, const char *a, const char *b)
{
	const struct query query = { .by = by };
	struct rows *rows = query_run(fixture_trace(a), &query, NULL);

	return b != NULL ? table_join(rows, query_run(fixture_trace(b), &query, NULL))
			 : table_of(rows);
}

static void check_headings(struct columns columns, const char *expected)
{
	const char *headings = columns.items[0].heading;

	for (size_t i = 1; i < columns.count; i++)
		headings = keep(xasprintf("%s|%s", headings, columns.items[i].heading));
	cr_assert_str_eq(headings, expected, "got %s, not %s", headings, expected);
}

Test(column, more_appear_as_the_width_grows)
{
	struct table *table = table_by(LABEL_TIMER, FULL, NULL);
	const struct sort sort = { 0 };

	check_headings(columns_choose(table, LABEL_TIMER, &sort, 0), "Elapsed");
	check_headings(columns_choose(table, LABEL_TIMER, &sort, 40), "Elapsed|User|System|%");
	check_headings(columns_choose(table, LABEL_TIMER, &sort, 100),
		       "Elapsed|User|System|Self|Calls|Memory|size|%");
	table_free(table);
}

Test(column, those_with_only_dashes_are_left_out)
{
	struct table *table = table_by(LABEL_TIMER, "unit a.c\n  parse e=10 calls=-\n", NULL);

	check_headings(columns_choose(table, LABEL_TIMER, &(struct sort){ 0 }, 100),
		       "Elapsed|Self|%");
	table_free(table);
}

Test(column, headers_show_count_and_average_in_half_of_80_columns)
{
	struct table *table = table_by(LABEL_HEADER, FULL, NULL);
	const struct columns columns = columns_choose(table, LABEL_HEADER, &(struct sort){ 0 }, 40);
	const struct row_key key = { label_get(LABEL_HEADER, "a.h"), ROW_NONE, false };
	const struct number average = column_cell(&columns.items[3], table, table_find(table, key));

	check_headings(columns, "Elapsed|Self|Count|Average");
	cr_assert_str_eq(average.text, "2.00 ms");
	table_free(table);
}

Test(column, a_wide_comparison_has_all_three_clocks)
{
	struct table *table = table_by(LABEL_TIMER, FULL, FULL);
	const struct sort sort = { 0 };

	check_headings(columns_choose(table, LABEL_TIMER, &sort, 40), "A|B|Change|%");
	check_headings(columns_choose(table, LABEL_TIMER, &sort, 100),
		       "A|B|Change|%|User A|User B|User +/-|System A|System B|System +/-");
	table_free(table);
}

static void check_sorted_column_stays(const struct table *table, struct sort sort)
{
	for (size_t width = 0; width < 200; width += 7) {
		const struct columns columns = columns_choose(table, LABEL_TIMER, &sort, width);
		size_t sorted = 0;

		for (size_t i = 0; i < columns.count; i++)
			sorted += column_is_sorted(&columns.items[i], table, &sort);
		cr_assert_eq(sorted, 1, "%s at %zu", measure_name(sort.measure), width);
		cr_assert(width < 40 || columns_width(&columns) <= width);
	}
}

Test(column, the_sorted_one_stays_at_any_width_among_many_counters)
{
	const char *text = "unit a.c\n  parse e=10 u=8 s=1 mem=64";

	for (int i = 10; i < 60; i++)
		text = keep(xasprintf("%s #counter%d=1", text, i));

	const label_id last = label_get(LABEL_COUNTER, "counter59");
	struct table *single = table_by(LABEL_TIMER, text, NULL);
	struct table *pair = table_by(LABEL_TIMER, text, text);

	for (int choice = 0; choice < 2 * (METRIC_COUNTER + 1); choice++) {
		const struct measure measure = { (enum metric)(choice / 2), last, choice % 2 };

		check_sorted_column_stays(single, (struct sort){ .measure = measure });
		for (enum sort_key key = SORT_AMOUNT; key <= SORT_PERCENT; key++)
			if (key != SORT_NAME)
				check_sorted_column_stays(pair,
							  (struct sort){ key, measure, false });
	}
	table_free(single);
	table_free(pair);
}
