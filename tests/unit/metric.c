/* Figures that are stored under reserved names, with peak memory as the example. */
#include "common/tree/metric.h"

#include <criterion/criterion.h>

#include "common/compare/breakdown.h"
#include "tests/support/pair.h"
#include "tests/support/shell.h"

#define PEAK " #ptview.peak_bytes="
#define UNKNOWN (-1)

static const struct measure peak = { .metric = METRIC_PEAK };

static int64_t amount_of(struct value value)
{
	return value.known ? value.amount : UNKNOWN;
}

/* `name` is NULL for the total. */
static int64_t peak_of(const char *text, enum label_kind by, const char *name, bool self)
{
	struct table *table = table_of(query_run(fixture_trace(text), BY(by), NULL));
	const struct value value =
		table_value(table, name != NULL ? pair_row(table, name) : TABLE_TOTAL, SIDE_A,
			    (struct measure){ .metric = METRIC_PEAK, .self = self });

	table_free(table);
	return amount_of(value);
}

Test(metric, amounts_combine_by_their_rule)
{
	cr_assert_eq(metric_combine(METRIC_SUM, 3, -5), -2);
	cr_assert_eq(metric_combine(METRIC_MAXIMUM, 3, -5), 3);
	cr_assert_eq(metric_combine(METRIC_MINIMUM, 3, -5), -5);
	cr_assert_eq(metric_combine(METRIC_MINIMUM, METRIC_NO_AMOUNT, 3), 3);
	cr_assert_eq(metric_combine(METRIC_SUM, 3, METRIC_NO_AMOUNT), 3);
}

Test(metric, a_peak_is_the_maximum_over_nodes_and_units)
{
	const char *text = "unit a.c\n"
			   "  back e=1\n"
			   "    ira e=1" PEAK "30\n"
			   "    ira e=1" PEAK "20\n"
			   "    sched e=1" PEAK "50\n"
			   "unit a.c\n"
			   "  ira e=1" PEAK "40\n"
			   "unit b.c\n"
			   "  e=1" PEAK "70\n"
			   "unit c.c\n"
			   "  ira e=1\n";

	cr_assert_eq(peak_of(text, LABEL_TIMER, "ira", false), 40);
	cr_assert_eq(peak_of(text, LABEL_TIMER, "back", false), 50);
	cr_assert_eq(peak_of(text, LABEL_TIMER, "back", true), UNKNOWN);
	cr_assert_eq(peak_of(text, LABEL_TIMER, "[outside timers]", false), UNKNOWN);
	cr_assert_eq(peak_of(text, LABEL_TIMER, NULL, false), 70);
	cr_assert_eq(peak_of(text, LABEL_UNIT, "a.c", false), 50);
	cr_assert_eq(peak_of(text, LABEL_UNIT, "c.c", false), UNKNOWN);
}

Test(metric, a_peak_is_the_mean_over_the_runs_that_have_it)
{
	const char *text = "unit a.c run=0\n  e=1" PEAK "100\n"
			   "unit b.c run=0\n  e=1" PEAK "10\n"
			   "unit a.c run=5\n  e=1" PEAK "20\n"
			   "unit b.c run=5\n  e=1" PEAK "60\n"
			   "unit a.c run=6\n  e=1\n";

	cr_assert_eq(peak_of(text, LABEL_UNIT, "a.c", false), 60);
	cr_assert_eq(peak_of(text, LABEL_UNIT, "b.c", true), 35);
	cr_assert_eq(peak_of(text, LABEL_UNIT, NULL, false), 80);
}

Test(metric, a_programs_own_counter_called_peak_bytes_still_adds_up)
{
	const char *text = "unit a.c\n  x e=1 #peak_bytes=2" PEAK "9\n  y e=1 #peak_bytes=3\n";
	const struct rows *rows = rows_by(fixture_trace(text), LABEL_UNIT);
	int64_t sum = 0;

	cr_assert_eq(rows_counter_count(rows), 1);
	cr_assert(rows_counter_value(rows, 0, rows_counter(rows, 0), false, &sum));
	cr_assert_eq(sum, 5);
}

Test(metric, peaks_compare_but_are_not_split_into_causes)
{
	struct comparison *pair = pair_of("unit a.c\n  x e=1" PEAK "100\n"
					  "unit b.c\n  x e=1" PEAK "300\n"
					  "unit c.c\n  x e=1\n",
					  "unit a.c\n  x e=1" PEAK "350\n"
					  "unit b.c\n  x e=1" PEAK "100\n"
					  "unit c.c\n  x e=1" PEAK "7\n"
					  "unit new.c\n  x e=1" PEAK "8\n");
	const struct table *table = pair_table(pair, BY(LABEL_UNIT), peak);
	const struct churn *churn = keep(breakdown_churn(table, peak));
	struct explanation *explanation = explain(pair, NULL, peak, NULL);
	struct call_split split;

	cr_assert_eq(amount_of(table_change(table, pair_row(table, "a.c"), peak)), 250);
	cr_assert_eq(amount_of(table_change(table, pair_row(table, "c.c"), peak)), UNKNOWN);
	cr_assert_eq(amount_of(table_change(table, pair_row(table, "new.c"), peak)), 8);
	cr_assert_not(churn_cancels(churn[table_count(table)]));
	cr_assert_not(breakdown_by_calls(table, pair_row(table, "a.c"), peak, &split));
	cr_assert_eq(explanation->change.amount, 50);
	cr_assert_eq(explanation->cause_count, 0);
	explanation_free(explanation);
}
