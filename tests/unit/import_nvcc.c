#include "tests/unit/log_support.h"

#define SAXPY "real/nvcc13.0-saxpy.time.csv"

Test(import_nvcc, each_source_is_a_unit_and_each_architecture_a_branch)
{
	struct trace *trace = log_of(sample(SAXPY));
	const struct rows *units = rows_by(trace, LABEL_UNIT);

	cr_assert_str_empty(warnings_of(trace));
	cr_assert_eq(trace_unit_count(trace), 3);
	assert_ns(must_find_row(units, "saxpy.cu")->total.elapsed, 4659704 * US);
	assert_ns(must_find_row(units, "saxpy.cu main.cu")->total.elapsed, 525908400);
	assert_ns(total_at(trace, "compute_80 > cicc")->elapsed, (1294825 + 588350) * US);
	assert_ns(must_find_row(rows_by(trace, LABEL_TIMER), "ptxas")->total.calls, 4);
	cr_assert_not(total_of(trace)->known & (HAS_CPU | HAS_SPLIT));
}

Test(import_nvcc, a_spreadsheet_changes_nothing)
{
	const char *text = sample(SAXPY), *expected = listing_of(log_of(text));
	const char *bare = replaced(replaced(text, "tool, ", "tool , "), " , ", ",");
	const char *quoted = replaced(replaced(bare, ",", "\",\""), "\n", "\"\n\"");

	cr_assert_str_eq(listing_of(log_of(bare)), expected);
	cr_assert_str_eq(listing_of(log_of(replaced(text, "\n", ",remark\n"))), expected);
	cr_assert_str_eq(listing_of(log_of(replaced(bare, ",", "\t"))), expected);
	cr_assert_str_eq(listing_of(log_of(joined("\"", quoted))), expected);
	cr_assert_str_eq(listing_of(log_of(replaced(replaced(bare, ",", ";"), ".", ","))),
			 expected);
	cr_assert_str_eq(listing_of(log_of(strchr(text, '\n'))), expected);
}

Test(import_nvcc, a_name_may_hold_a_comma)
{
	struct trace *trace = log_of(replaced(sample("written/nvcc-time.csv"), "widget", "a,b"));

	cr_assert_str_eq(unit_name_of(trace, 0), "a,b.cu");
	assert_ns(total_of(trace)->elapsed, 5500 * MS);
}
