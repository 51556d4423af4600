#include "tests/unit/log_support.h"

#define TIMING "written/subzero-timing.txt"
#define FUNCTIONS "written/subzero-timing-funcs.txt"

static const char *focus_on(const char *function)
{
	return replaced(sample(TIMING), "Total across all functions", function);
}

Test(import_subzero, paths_give_the_tree_and_agree_with_the_flat_table)
{
	struct trace *trace = log_of(sample(TIMING));
	const struct row *scan = must_find_row(rows_by(trace, LABEL_TIMER), "scan");

	assert_ns(total_of(trace)->elapsed, 980 * MS);
	assert_ns(total_at(trace, "drive > lower > scan")->calls, 24);
	assert_ns(scan->self.elapsed, 330 * MS);
	assert_ns(scan->self.calls, 26);
	cr_assert_not(total_of(trace)->known & (HAS_CPU | HAS_SPLIT));
	cr_assert_str_eq(listing_of(log_of(sample("written/subzero-timing-old.txt"))),
			 listing_of(trace));
}

Test(import_subzero, function_names_keep_their_dots)
{
	struct trace *trace = log_of(sample(FUNCTIONS));

	assert_ns(must_find_row(rows_by(trace, LABEL_FUNCTION), "blend.part.0")->total.elapsed,
		  180 * MS);
	assert_ns(total_of(trace)->elapsed, 600 * MS);
}

Test(import_subzero, functions_beside_phases_are_asides)
{
	struct trace *trace = log_of(joined(sample(TIMING), sample(FUNCTIONS)));

	cr_assert_eq(trace_unit_count(trace), 1);
	assert_ns(total_of(trace)->elapsed, 980 * MS);
	assert_ns(must_find_row(rows_by(trace, LABEL_FUNCTION), "~mix_rows")->total.elapsed,
		  420 * MS);
}

Test(import_subzero, functions_in_focus_have_their_own_phases)
{
	struct trace *trace = log_of(joined(focus_on("mix_rows"), focus_on("blend.part.0")));
	const struct query query = {
		.by = LABEL_TIMER,
		.scope = { .terms = { { .kind = LABEL_FUNCTION, .text = "blend.part.0" } },
			   .term_count = 1 },
	};

	cr_assert_eq(trace_unit_count(trace), 1);
	assert_ns(total_of(trace)->elapsed, 1960 * MS);
	assert_ns(must_find_row(must_query(trace, &query), "lower")->total.elapsed, 600 * MS);
}

Test(import_subzero, each_run_is_a_unit)
{
	cr_assert_eq(trace_unit_count(log_of(joined(sample(TIMING), sample(TIMING)))), 2);
	cr_assert_eq(trace_unit_count(log_of(joined(focus_on("mix_rows"), focus_on("mix_rows")))),
		     2);
}

Test(import_subzero, rows_need_no_heading_and_no_parent)
{
	struct trace *trace = log_of("    0.250000 25.0%        24 drive.lower.scan\n"
				     "    0.000000  0.0%         0 drive.idle\n");

	assert_ns(total_at(trace, "drive > lower")->elapsed, 250 * MS);
	cr_assert_null(find_row(tree_of(trace), "drive > idle"));
}
