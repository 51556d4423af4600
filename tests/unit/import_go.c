#include "tests/unit/log_support.h"

#define TALLY "real/go1.19-tally.bench.txt"

Test(import_go, each_package_is_a_unit_and_sums_count_once)
{
	struct trace *trace = log_of(sample(TALLY));

	cr_assert_str_empty(warnings_of(trace));
	cr_assert_str_eq(unit_name_of(trace, 0), "example.com/tally/words");
	cr_assert_str_eq(unit_name_of(trace, 1), "main");
	assert_ns(total_of(trace)->elapsed, 68555752 + 47634788);
	assert_ns(total_at(trace, "fe")->elapsed, 31375102 + 31554948);
	assert_ns(must_find_row(tree_of(trace), "fe")->self.elapsed, 0);
	assert_ns(total_at(trace, "be > be:dumpobj")->elapsed, 1061331 + 1106368);
	cr_assert_not(total_of(trace)->known & (HAS_CPU | HAS_SPLIT));
}

Test(import_go, lines_and_functions_are_counters)
{
	struct trace *trace = log_of(sample("real/go1.19-hello.bench.txt"));

	assert_ns(total_of(trace)->elapsed, 18217875);
	assert_ns(counter_of(tree_of(trace), "fe > fe:parse", "lines"), 4);
	assert_ns(counter_of(tree_of(trace), "be > be:compilefuncs", "funcs"), 2);
}

Test(import_go, a_package_without_its_total_is_partial)
{
	const char *text = sample("real/go1.19-hello.bench.txt");
	struct trace *trace =
		log_of(joined(cut_before(text, "BenchmarkCompile:main:be:dumpobj"), text));

	cr_assert_eq(trace_unit_count(trace), 2);
	assert_ns(total_of(trace)->elapsed, 7443617 + 8280747 + 18217875);
	cr_assert(is_partial(total_of(trace), HAS_ELAPSED));
	assert_contains(warnings_of(trace), "cut short");
}
