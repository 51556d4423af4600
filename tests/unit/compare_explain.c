#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "common/compare/breakdown.h"
#include "common/compare/explain/largest_change.h"
#include "tests/support/pair.h"
#include "tests/support/shell.h"
#include "tui/text/headline.h"

#define assert_headline(a, b, expected)                                                            \
	do {                                                                                       \
		const char *headline = pair_headline(pair_of(a, b));                               \
		cr_assert_str_eq(headline, expected, "got: %s", headline);                         \
	} while (0)

static const char *const before = "unit interp.c\n"
				  "  parse e=400\n"
				  "  backend e=10\n"
				  "    ira\n      fn:run_bytecode e=200\n      fn:main e=90\n"
				  "unit lex.c\n"
				  "  backend\n    ira\n      fn:scan e=300\n";
static const char *const after = "unit interp.c\n"
				 "  parse e=590\n"
				 "  backend e=10\n"
				 "    ira\n      fn:run_bytecode e=200\n      fn:main e=90\n"
				 "    sched2\n      fn:run_bytecode e=250\n      fn:main e=20\n"
				 "unit lex.c\n"
				 "  backend\n    ira\n      fn:scan e=300\n"
				 "    sched2\n      fn:scan e=40\n";

Test(compare_explain, names_the_timer_the_function_and_the_unit)
{
	assert_headline(
		before, after,
		"+500 ms (+50%): 62% in sched2, most of that in run_bytecode, all of that in "
		"interp.c");
	assert_headline(
		after, before,
		"-500 ms (-33%): 62% in sched2, most of that in run_bytecode, all of that in "
		"interp.c");
	assert_headline(before, before, "no change");
}

Test(compare_explain, drops_lesser_causes_to_fit)
{
	const struct explanation *explanation = pair_explain(pair_of(before, after));

	cr_assert_str_eq(keep(headline_causes(explanation, 50)),
			 "62% in sched2, most of that in run_bytecode");
	cr_assert_str_eq(keep(headline_causes(explanation, 20)), "62% in sched2");
	for (size_t width = 16; width < 90; width++)
		cr_assert_leq(strlen(keep(headline_sentence(explanation, width))), width);
}

Test(compare_explain, a_function_leads_when_its_change_is_spread_over_timers)
{
	assert_headline(
		"unit a.c\n  fn:f\n    x e=10\n    y e=10\n    z e=10\n  fn:g\n    x e=70\n",
		"unit a.c\n  fn:f\n    x e=50\n    y e=40\n    z e=35\n  fn:g\n    x e=75\n",
		"+100 ms (+100%): 95% in f, 42% of that in x");
}

Test(compare_explain, an_inner_cause_is_a_share_of_its_timers_own_change)
{
	assert_headline("unit a.c\n  back e=10\n    ira\n      fn:f e=10\n      fn:g e=80\n",
			"unit a.c\n  back e=70\n    ira\n      fn:f e=50\n      fn:g e=80\n",
			"+100 ms (+100%): 60% in back");
	assert_headline("unit a.c\n  back e=10\n    fn:f e=0\n      ira e=10\n    fn:g e=80\n",
			"unit a.c\n  back e=55\n    fn:f e=15\n      ira e=50\n    fn:g e=80\n",
			"+100 ms (+100%): 60% in back, 25% of that in f");
}

Test(compare_explain, time_outside_every_timer_can_be_the_cause)
{
	assert_headline("unit a.c\n  e=10\n  t e=90\n", "unit a.c\n  e=100\n  t e=100\n",
			"+100 ms (+100%): 90% in [outside timers]");
}

Test(compare_explain, names_the_header_that_was_brought_in)
{
	assert_headline("unit a.cc\n  Source\n    header:mine.h e=10\n  rest e=90\n",
			"unit a.cc\n  Source\n    header:mine.h e=10\n      header:regex e=10\n"
			"        header:one.h e=45\n        header:two.h e=45\n  rest e=90\n",
			"+100 ms (+100%): 100% in Source, all of that in regex");
}

Test(compare_explain, names_a_second_cause_where_the_first_is_small)
{
	assert_headline("unit a.c\n  x e=100\n  y e=100\n  z e=100\n",
			"unit a.c\n  x e=140\n  y e=135\n  z e=125\n",
			"+100 ms (+33%): 40% in x; 35% in y");
}

Test(compare_explain, names_the_enclosing_timer_where_no_pass_stands_out)
{
	assert_headline(
		"unit a.c\n  front e=50\n  lower e=25\n  back\n    rtl e=25\n",
		"unit a.c\n  front e=65\n  lower e=35\n  back\n    early e=15\n    rtl e=25\n"
		"      p e=15\n      q e=15\n      r e=15\n      s e=15\n",
		"+100 ms (+100%): 60% in rtl");
}

Test(compare_explain, time_outside_timers_alone_is_no_match)
{
	const struct explanation *explanation = pair_explain(
		pair_of("unit a.c\n  e=10\n  x e=10\n", "unit a.c\n  e=10\n  y e=10\n"));

	cr_assert(explanation->has_matched && explanation->matched == 0);
}

Test(compare_explain, changes_that_cancel_stay_visible)
{
	const char *a = "unit a.c\n  back\n    x e=100\n    y e=600\n  front e=300\n";
	const char *b = "unit a.c\n  back\n    x e=600\n    y e=100\n  front e=300\n";
	const struct table *table = pair_table(pair_of(a, b), BY_TREE, ELAPSED);
	const struct churn *churns = keep(breakdown_churn(table, ELAPSED));
	const uint32_t back = pair_row(table, "back");

	assert_headline(a, b, "no net change: +500 ms in x; offset by -500 ms in y");
	cr_assert_eq(churns[back].grew, 500 * MS);
	cr_assert_eq(churns[back].shrank, -500 * MS);
	cr_assert(churn_cancels(churns[back]));
	cr_assert(churn_cancels(churns[table_count(table)]));
	cr_assert_not(churn_cancels(churns[pair_row(table, "x")]));
	cr_assert_eq(largest_change_child(table, TABLE_TOTAL, ELAPSED), back);
}

Test(compare_explain, jitter_and_asides_do_not_count_as_cancelling)
{
	const struct table *table =
		pair_table(pair_of("unit a.c\n  back\n    x e=100\n    y e=100\n    ~lookup e=90\n",
				   "unit a.c\n  back\n    x e=101\n    y e=99\n    ~lookup e=5\n"),
			   BY_TREE, ELAPSED);
	const struct churn back =
		((struct churn *)keep(breakdown_churn(table, ELAPSED)))[pair_row(table, "back")];

	cr_assert_eq(back.shrank, -1 * MS);
	cr_assert_not(churn_cancels(back));
}

Test(compare_explain, a_change_splits_into_calls_and_cost)
{
	struct comparison *pair = pair_of(
		"unit a.c\n  often e=10 calls=10\n  slow e=10 calls=10\n  both e=10 calls=10\n"
		"  vague e=1 calls=-\n",
		"unit a.c\n  often e=30 calls=30\n  slow e=30 calls=10\n  both e=60 calls=20\n"
		"  vague e=2 calls=-\n  added e=5\n");
	static const struct {
		const char *name;
		int64_t from_calls, from_cost;
	} rows[] = { { "often", 20, 0 }, { "slow", 0, 20 }, { "both", 20, 30 }, { "added", 5, 0 } };
	struct call_split split;

	for (int sign = 1; sign >= -1; sign -= 2, comparison_swap(pair)) {
		const struct table *table = pair_table(pair, BY_TREE, ELAPSED);

		for (size_t i = 0; i < COUNT_OF(rows); i++) {
			cr_assert(breakdown_by_calls(table, pair_row(table, rows[i].name), ELAPSED,
						     &split));
			cr_assert_eq(split.from_calls, sign * rows[i].from_calls * MS);
			cr_assert_eq(split.from_cost, sign * rows[i].from_cost * MS);
		}
		cr_assert_not(breakdown_by_calls(table, pair_row(table, "vague"), ELAPSED, &split));
	}
}

Test(compare_explain, the_largest_change_leads_down_through_the_timers)
{
	const struct table *table = pair_table(pair_of(before, after), BY_TREE, ELAPSED);
	const uint32_t backend = pair_row(table, "backend"), sched2 = pair_row(table, "sched2");

	cr_assert_eq(largest_change_child(table, TABLE_TOTAL, ELAPSED), backend);
	cr_assert_eq(largest_change_child(table, backend, ELAPSED), sched2);
	cr_assert_eq(largest_change_child(table, sched2, ELAPSED), ROW_NONE);

	table = pair_table(pair_of(before, before), BY_TREE, ELAPSED);
	cr_assert_eq(largest_change_child(table, TABLE_TOTAL, ELAPSED), ROW_NONE);
}

Test(compare_explain, the_largest_change_ends_where_a_rows_own_change_is_the_larger)
{
	const struct table *table = pair_table(pair_of("unit a.c\n  back e=10\n    x e=10\n",
						       "unit a.c\n  back e=90\n    x e=12\n"),
					       BY_TREE, ELAPSED);

	cr_assert_eq(largest_change_child(table, pair_row(table, "back"), ELAPSED), ROW_NONE);
}

static const char *large_build(double slow_function)
{
	const char *text = "";

	for (int unit = 0; unit < 450; unit++)
		text = keep(xasprintf("%sunit %d.c\n  ira\n    fn:f%d e=%g\n  parse e=1\n", text,
				      unit, unit, unit == 7 ? slow_function : 1));
	return text;
}

Test(compare_explain, a_large_build_is_explained_through_its_unit)
{
	assert_headline(large_build(1), large_build(91),
			"+90.0 ms (+10%): 100% in f7, all of that in 7.c, all of that in ira");
}

Test(compare_explain, hard_cases_get_plain_words)
{
	assert_headline("unit a.c\n", "unit a.c\n", "both sides are empty");
	assert_headline("unit a.c\n", "unit a.c\n  t e=5\n", "A is empty");
	assert_headline("unit a.c\n  t e=5\n", "unit a.c\n", "B is empty");
	assert_headline("unit a.c\n  t e=0\n", "unit a.c\n  t e=5\n",
			"+5.00 ms (no baseline for a percentage): 100% in t");
	assert_headline("unit a.c\n  t e=5\n", "unit a.c\n  t u=5 s=0\n",
			"the sides have no clock in common");
}

Test(compare_explain, says_how_much_matched)
{
	const struct explanation *some = pair_explain(
		pair_of("unit a.c\n  t e=30\n  x e=10\n", "unit a.c\n  t e=45\n  y e=15\n"));
	const struct explanation *none =
		pair_explain(pair_of("unit a.c\n  x e=10\n", "unit a.c\n  y e=15\n"));

	cr_assert_float_eq(some->matched, 75, 1e-9);
	cr_assert_eq(some->warnings.count, 0);
	cr_assert_float_eq(none->matched, 0, 1e-9);
	assert_contains(pair_lines(&none->warnings), "no timer in common");
}

Test(compare_explain, falls_back_on_a_clock_that_both_have)
{
	struct explanation *explanation =
		explain(pair_of("unit a.c\n  t e=5 u=4 s=1\n", "unit a.c\n  t e=6\n"), NULL,
			(struct measure){ .metric = METRIC_USER }, NULL);

	cr_assert_eq(explanation->measure.metric, METRIC_ELAPSED);
	assert_contains(pair_lines(&explanation->warnings), "B has no user time");
	explanation_free(explanation);
}

Test(compare_explain, shows_what_differs_in_the_metadata)
{
	const struct explanation *explanation = pair_explain(pair_of(
		"unit a.c compiler=GCC-11 clock=tsc pid=1 target=arm\n  t e=1\n",
		"unit a.c compiler=GCC-12 clock=portable pid=2 target=arm extra=1\n  t e=1\n"));
	const struct difference *differences = explanation->differences;

	cr_assert_eq(explanation->difference_count, 3);
	cr_assert_str_eq(differences[0].key, "compiler");
	cr_assert_str_eq(differences[0].value[SIDE_A], "GCC-11");
	cr_assert_str_eq(differences[0].value[SIDE_B], "GCC-12");
	cr_assert_str_eq(differences[2].key, "extra");
	cr_assert_null(differences[2].value[SIDE_A]);
	assert_contains(pair_lines(&explanation->warnings), "clocks differ (A: tsc; B: portable)");
}

Test(compare_explain, tells_of_work_that_differs)
{
	const struct explanation *explanation =
		pair_explain(pair_of("unit a.c\n  t e=1\nunit b.c\n  t e=1\n",
				     "unit a.c\n  t e=1\nunit b.c\n  t e=1\nunit c.c\n  t "
				     "e=1\nunit a.c run=1\n  t e=1\n"));

	assert_contains(pair_lines(&explanation->notes), "1 unit is only in B");
	assert_contains(pair_lines(&explanation->warnings), "the runs of B are not the same work");
	cr_assert_str_eq(keep(headline_trust(explanation)),
			 "untested: 1 and 2 runs, 4 a side needed");
}

Test(compare_explain, a_pass_that_another_version_renamed_is_no_cause)
{
	assert_headline("unit a.c compiler=Clang-16.0.6\n  opt e=1\n    Old e=400\n    gvn e=99\n",
			"unit a.c compiler=Clang-19.1.7\n  opt e=1\n    New e=410\n    gvn e=189\n",
			"+100 ms (+20%), Clang-16 to 19: 90% in gvn");
}

Test(compare_explain, a_programs_name_and_its_full_version_are_one_compiler)
{
	assert_headline("unit a.c compiler=clang-22\n  gvn e=100\n",
			"unit a.c compiler=Clang-22.1.0\n  gvn e=150\n",
			"+50.0 ms (+50%): 100% in gvn");
}

Test(compare_explain, a_span_that_one_version_does_not_emit_is_no_cause)
{
	assert_headline(
		"unit a.c compiler=Clang-16.0.6\n  front e=400\n  gvn e=100\n",
		"unit a.c compiler=Clang-16.0.7\n  front e=20\n    parse e=390\n  gvn e=190\n",
		"+100 ms (+20%), Clang-16.0.6 to 16.0.7: 90% in gvn");
}

Test(compare_explain, a_timer_of_one_version_is_no_cause_while_the_total_is_within_noise)
{
	static const int times[] = { 400, 520, 410, 480, 450 };
	const char *a = "", *b = "";

	for (int run = 0; run < 4; run++) {
		a = keep(xasprintf("%sunit a.c run=%d compiler=Clang-16\n  front e=%d\n  opt "
				   "e=51\n    analysis e=5\n",
				   a, run, times[run]));
		b = keep(
			xasprintf("%sunit a.c run=%d compiler=Clang-19\n  front e=%d\n  opt e=51\n",
				  b, run, times[run + 1]));
	}
	assert_headline(a, b, "+7.50 ms (+1.5%), Clang-16 to 19: within noise");
}

Test(compare_explain, a_step_whose_program_has_another_name_is_no_cause)
{
	const struct explanation *explanation =
		pair_explain(pair_of("unit a.c\n  t e=80\nbuild wall=100\n  clang-16 a.c from=0 "
				     "to=80\n  ld app from=80 to=100\n",
				     "unit a.c\n  t e=82\nbuild wall=130\n  clang-19 a.c from=0 "
				     "to=82\n  ld app from=82 to=130\n"));

	cr_assert_str_eq(label_name(explanation->build.step), "ld app");
}

Test(compare_explain, a_pass_that_another_version_added_is_a_cause)
{
	assert_headline("unit a.c compiler=GCC-11\n  opt e=400\n    gvn e=100\n",
			"unit a.c compiler=GCC-12\n  opt e=400\n    gvn e=110\n    vect e=90\n",
			"+100 ms (+20%), GCC-11 to 12: 90% in vect");
}
