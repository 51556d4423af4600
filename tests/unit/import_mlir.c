#include "tests/unit/log_support.h"

#define TREE "real/mlir19-small-tree.timing.txt"
#define PIPELINE "'func.func' Pipeline"

Test(import_mlir, a_tree_keeps_its_nesting_and_both_columns)
{
	struct trace *trace = log_of(sample(TREE));

	cr_assert_str_empty(warnings_of(trace));
	assert_ns(total_of(trace)->elapsed, 235600 * US);
	assert_ns(total_of(trace)->cpu, 310600 * US);
	cr_assert_not(total_of(trace)->known & HAS_SPLIT);
	assert_ns(total_at(trace, PIPELINE " > CSE")->elapsed, 37900 * US);
	assert_ns(total_at(trace, PIPELINE)->cpu, 75000 * US);
	assert_ns(total_at(trace, "ConvertFuncToLLVMPass > (A) DataLayoutAnalysis")->elapsed,
		  1500 * US);
	cr_assert_null(find_row(tree_of(trace), "Rest"));
}

Test(import_mlir, a_clock_that_the_table_lacks_is_unknown)
{
	struct trace *trace = log_of(sample("real/mlir19-tree-serial.timing.txt"));

	cr_assert_not(total_of(trace)->known & (HAS_CPU | HAS_SPLIT));
	cr_assert_not(total_at(trace, "Parser")->known & (HAS_CPU | HAS_SPLIT));
}

Test(import_mlir, the_pipelines_of_the_inliner_go_inside_it)
{
	struct trace *trace = log_of(sample("real/mlir19-tree-serial.timing.txt"));

	assert_ns(total_at(trace, "Inliner")->elapsed, 1238800 * US);
	assert_ns(total_at(trace, "Inliner > " PIPELINE " > Canonicalizer")->elapsed, 590600 * US);
	assert_ns(total_at(trace, PIPELINE)->elapsed, (358200 + 205000) * US);
	assert_ns(total_of(trace)->elapsed, 4309500 * US);
	trace = log_of(replaced(sample("written/mlir-negative-rest.txt"), "Inliner", "Driver"));
	assert_ns(total_at(trace, "WidgetDriver > 'toy.func' Pipeline")->elapsed, 250 * MS);
	assert_ns(total_at(trace, "Writer")->elapsed, 200 * MS);
}

Test(import_mlir, a_list_counts_each_pass_once)
{
	struct trace *trace = log_of(sample("real/mlir19-small-list.timing.txt"));

	assert_ns(total_of(trace)->elapsed, 156900 * US);
	assert_ns(total_at(trace, "CSE")->elapsed, 20700 * US);
	assert_ns(total_at(trace, "~" PIPELINE)->elapsed, 29300 * US);
	assert_ns(total_at(trace, "~(A) DataLayoutAnalysis")->elapsed, 300 * US);
	cr_assert_null(find_row(tree_of(trace), "root"));
	trace = log_of(sample("real/mlir19-list-serial.timing.txt"));
	assert_ns(total_at(trace, "~Inliner")->elapsed, 594200 * US);
	assert_ns(total_at(trace, "CSE")->elapsed, 127500 * US);
}

Test(import_mlir, json_gives_a_tree_or_a_list)
{
	struct trace *trace = log_of(sample("real/mlir19-small-tree.timing.json"));

	cr_assert_str_empty(warnings_of(trace));
	assert_ns(total_of(trace)->elapsed, 250900 * US);
	assert_ns(total_of(trace)->cpu, 333100 * US);
	assert_ns(total_at(trace, PIPELINE " > CSE")->elapsed, 41300 * US);
	trace = log_of(sample("real/mlir19-tree-serial.timing.json"));
	assert_ns(total_at(trace, "Inliner > " PIPELINE)->elapsed, 660100 * US);
	trace = log_of(sample("real/mlir19-list.timing.json"));
	assert_ns(total_of(trace)->elapsed, 1997600 * US);
	assert_ns(total_at(trace, "~" PIPELINE)->elapsed, 556900 * US);
}

Test(import_mlir, json_may_be_laid_out_in_any_way)
{
	const char *text = sample("real/mlir19-small-tree.timing.json");
	const char *expected = listing_of(log_of(text));
	struct trace *sorted =
		log_of("[{\"name\":\"a\",\"passes\":[{\"name\":\"b\",\"wall\":{\"duration\":0.5,"
		       "\"percentage\":25.0}}],\"wall\":{\"duration\":2,\"percentage\":100}}]");

	cr_assert_str_eq(listing_of(log_of(replaced(text, "\n", ""))), expected);
	cr_assert_str_eq(listing_of(log_of(replaced(replaced(text, "{", "{\n"), ", ", ",\n"))),
			 expected);
	assert_ns(total_at(sorted, "a > b")->elapsed, 500 * MS);
}

Test(import_mlir, a_report_that_is_cut_short_says_so)
{
	struct trace *trace = log_of(cut_before(sample(TREE), "    0.0127"));

	assert_ns(total_of(trace)->elapsed, 235600 * US);
	assert_contains(warnings_of(trace), "cut short");
	trace = log_of(cut_before(sample("real/mlir19-small-tree.timing.json"), "Output"));
	cr_assert(is_partial(total_of(trace), HAS_ELAPSED));
	assert_contains(warnings_of(trace), "cut short");
}

Test(import_mlir, rows_need_no_heading)
{
	const char *const names[] = { TREE, "written/mlir-tree.txt" };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		cr_assert_str_eq(listing_of(log_of(strstr(sample(names[i]), "Name----\n") + 8)),
				 listing_of(log_of(sample(names[i]))));
}

Test(import_mlir, the_old_headings_are_read)
{
	const char *text = sample(TREE);
	const char *old = replaced(replaced(text, "----User Time----  ----Wall Time----",
					    " ---User Time---   ---Wall Time---"),
				   "----Name----", "--- Name ---");

	cr_assert_str_eq(
		listing_of(log_of(replaced(old, "Execution time", "Pass execution timing"))),
		listing_of(log_of(text)));
}

Test(import_mlir, json_may_have_its_keys_in_any_order)
{
	const char *text = "[{\"passes\": [{}], \"name\": \" Parser \", \"wall\": "
			   "{\"percentage\": 50.0, \"duration\": 0.25}}]";

	assert_ns(total_at(log_of(text), "Parser")->elapsed, 250 * MS);
	assert_contains(refusal_of(replaced(text, "0.25", "NaN")), "MLIR report is damaged");
}
