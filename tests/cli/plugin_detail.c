/* GCC's own timers, which the plugin records when it is asked for detail. */
#include <stdlib.h>

#include "tests/cli/compiling.h"

TestSuite(plugin_detail, .init = need_plugin);

#define DETAIL PLUGIN_TO("t.pt") " -fplugin-arg-ptrec-detail"

/* Each load makes GCC look back over all the stores before it. */
static void write_aliasing_source(int lines)
{
	sh_ok("{ echo 'int big(int *restrict p, int *q) { int s = 0;'; "
	      "seq %d | sed 's/.*/p[&] = q[&] + s; s += p[9999 + &];/'; echo 'return s; }'; } >m.c",
	      lines);
}

Test(plugin_detail, a_timer_is_under_the_pass_and_function_where_it_ran)
{
	write_aliasing_source(20);
	sh_ok("ptview record --detail gcc -O2 -fdump-tree-fre3 -S m.c && ls m.c.*.fre3");

	struct trace *trace = load_scratch("trace.pt");
	const struct rows *tree =
		must_query(trace, &(struct query){ .by = LABEL_TIMER, .nested = true });

	must_find_row(tree, "backend > all_optimizations > fre3 > alias stmt walking");
	must_find_row(tree, "backend > all_optimizations > pre > alias stmt walking");
	must_find_row(rows_within(trace, LABEL_FUNCTION, "big", LABEL_TIMER), "df live regs");
	assert_rows_add_up(tree);

	sh_ok("ptview record gcc -O2 -S m.c");
	tree = rows_by(load_scratch("trace.pt"), LABEL_TIMER);
	must_find_row(tree, "fre");
	cr_assert_null(find_row(tree, "alias stmt walking"));
}

Test(plugin_detail, the_front_ends_timers_are_recorded_and_no_report_is_printed)
{
	static const char *const timers[] = { "name lookup", "overload resolution",
					      "template instantiation" };

	write_file("m.cc", "template <class T> T twice(T x) { return x + x; }\n"
			   "int user(int x) { return twice(x); }\n");

	const struct outcome outcome = sh("g++ -O2 -g -S m.cc -o - >plain && g++ -O2 -g " DETAIL
					  " -S m.cc -o - | cmp plain");

	cr_assert_eq(outcome.status, 0, "%s", outcome.out);
	cr_assert_str_empty(outcome.err);

	struct trace *trace = load_scratch("t.pt");

	must_find_row(rows_by(trace, LABEL_TIMER), "preprocessing");
	for (size_t i = 0; i < COUNT_OF(timers); i++)
		must_find_row(rows_within(trace, LABEL_FUNCTION, "user(int)", LABEL_TIMER),
			      timers[i]);
}

/* Up to GCC 14, its report counts ticks of 10 ms. */
static void assert_agrees_with_report(const char *timer)
{
	const int64_t ours =
		must_find_row(rows_by(load_scratch("t.pt"), LABEL_TIMER), timer)->total.elapsed;
	const int64_t theirs =
		must_find_row(rows_by(load_scratch("report"), LABEL_TIMER), timer)->total.elapsed;

	cr_assert_geq(theirs, 50 * MS);
	cr_assert_leq(llabs(ours - theirs), theirs / 5 + 20 * MS, "%s: %ld ns against %ld", timer,
		      (long)ours, (long)theirs);
}

Test(plugin_detail, the_users_own_report_keeps_its_figures_and_agrees)
{
	write_file("m.cc",
		   "constexpr long churn(long n) { long s = 0; while (n--) s += n; return s; }\n"
		   "constexpr long K = churn(200000);\n");
	sh_ok("g++ -ftime-report " PLUGIN_TO("t.pt") " -S m.cc 2>report");
	assert_agrees_with_report("constant expression evaluation");
	sh_ok("g++ -ftime-report " DETAIL " -S m.cc 2>report");
	assert_agrees_with_report("constant expression evaluation");
}
