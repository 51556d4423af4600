#include <criterion/criterion.h>

#include "common/query/table.h"
#include "common/trace/datafile.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"
#include "tests/support/shell.h"

static const char before[] = "unit a\n"
			     "  parse e=10 #size=4\n    lex e=30\n    gone e=5\n"
			     "  emit e=20\n  idle e=0\n";
static const char after[] = "unit a\n"
			    "  parse e=10 u=9 s=1\n    lex e=15\n    fresh e=2\n      deep e=1\n"
			    "  emit e=60\n  idle e=1\n";

static struct rows *tree_of(const char *text)
{
	return query_run(fixture_trace(text), &(struct query){ .by = LABEL_TIMER, .nested = true },
			 NULL);
}

static void assert_order(const struct table *table, struct sort sort, const char *expected)
{
	const uint32_t *order = keep(table_order(table, &sort, NULL));
	const char *text = "";

	for (uint32_t i = 0; i < table_count(table); i++)
		text = keep(xasprintf("%s%.*s%s ", text, (int)table_depth(table, order[i]), "....",
				      label_name(table_key(table, order[i]).label)));
	cr_assert_str_eq(text, expected, "%s", text);
}

static uint32_t row_named(const struct table *table, uint32_t parent, const char *name)
{
	const uint32_t row =
		table_find(table, (struct row_key){ label_timer(NULL, name), parent, false });

	cr_assert_neq(row, ROW_NONE, "no row %s", name);
	return row;
}

Test(table, rows_come_depth_first_with_siblings_sorted)
{
	struct table *table = table_of(tree_of(before));

	assert_order(table, (struct sort){ 0 }, "parse .lex .gone emit idle ");
	assert_order(table, (struct sort){ .reverse = true }, "idle emit parse .gone .lex ");
	assert_order(table, (struct sort){ .measure.self = true }, "emit parse .lex .gone idle ");
	assert_order(table, (struct sort){ .key = SORT_NAME }, "emit idle parse .gone .lex ");
	table_free(table);
}

Test(table, a_table_sorted_in_many_batches_has_each_row_once_and_in_order)
{
	const uint32_t count = 70001;
	struct datafile *source = datafile_new("many");
	struct tree tree = { 0 };
	uint64_t seed = 1;

	tree_reset(&tree);
	for (uint32_t i = 0; i < count; i++) {
		struct figures figures = figures_measured(HAS_ELAPSED);

		figures.elapsed = 1 + random_below(&seed, 500);
		tree_add(&tree,
			 tree_child(&tree, TREE_ROOT,
				    label_get(LABEL_FUNCTION, keep(xasprintf("f%u", i)))),
			 &figures);
	}
	datafile_add_unit(source, "a", &tree);
	tree_free(&tree);

	struct trace *trace = keep(trace_from_datafiles("many", &source, 1));
	const struct table *table =
		keep(table_of(query_run(trace, &(struct query){ .by = LABEL_FUNCTION }, NULL)));
	const uint32_t *by_time = keep(table_order(table, &(struct sort){ 0 }, NULL));
	const uint32_t *by_name =
		keep(table_order(table, &(struct sort){ .key = SORT_NAME }, NULL));
	bool *seen = keep(xcalloc(count, sizeof(*seen)));
	uint32_t faults = 0;

	seen[by_time[0]] = true;
	for (uint32_t i = 1; i < count; i++) {
		faults += seen[by_time[i]];
		seen[by_time[i]] = true;
		faults += table_figures(table, by_time[i - 1], SIDE_A, false)->elapsed <
			  table_figures(table, by_time[i], SIDE_A, false)->elapsed;
		faults += label_compare(table_key(table, by_name[i - 1]).label,
					table_key(table, by_name[i]).label) >= 0;
	}
	cr_assert_eq(faults, 0);
}

Test(table, a_comparison_sorts_by_the_size_of_the_change_real_ones_first)
{
	struct table *table = table_join(tree_of(before), tree_of(after));

	assert_order(table, (struct sort){ 0 }, "emit parse .lex .gone .fresh ..deep idle ");
	assert_order(table, (struct sort){ .key = SORT_PERCENT },
		     "emit parse .gone .lex .fresh ..deep idle ");
	table_judge(table, row_named(table, ROW_NONE, "idle"),
		    &(struct judgement){ .verdict = VERDICT_SLOWER });
	assert_order(table, (struct sort){ 0 }, "idle emit parse .lex .gone .fresh ..deep ");
	table_free(table);
}

Test(table, a_missing_row_is_zero_but_an_unmeasured_figure_is_not)
{
	struct table *table = table_join(tree_of(before), tree_of(after));
	const uint32_t parse = row_named(table, ROW_NONE, "parse");
	const uint32_t fresh = row_named(table, parse, "fresh");
	const struct measure elapsed = { 0 };
	const struct measure size = { METRIC_COUNTER, label_get(LABEL_COUNTER, "size"), false };
	double percent;

	cr_assert_null(table_figures(table, fresh, SIDE_A, false));
	cr_assert_eq(table_change(table, row_named(table, fresh, "deep"), elapsed).amount, 1 * MS);
	cr_assert_eq(table_change(table, row_named(table, parse, "gone"), elapsed).amount, -5 * MS);
	cr_assert_not(table_change(table, parse, (struct measure){ .metric = METRIC_USER }).known);
	cr_assert_not(table_change(table, parse, size).known, "side B has no such counter at all");
	cr_assert_not(table_change_percent(table, fresh, elapsed, &percent));
	cr_assert_not(
		table_change_percent(table, row_named(table, ROW_NONE, "idle"), elapsed, &percent));
	cr_assert(
		table_change_percent(table, row_named(table, ROW_NONE, "emit"), elapsed, &percent));
	cr_assert_float_eq(percent, 200, 1e-9);
	table_free(table);
}
