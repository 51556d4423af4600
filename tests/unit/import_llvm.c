#include "tests/unit/log_support.h"

#define CLANG_14 "real/clang14-O2-driver-per-pass-run.time-report.txt"
#define CLANG_19 "real/clang19-O2-kernels.time-report.txt"
#define STATS "real/clang19-O2-kernels.save-stats.json"
#define LLC "real/llc19-O2-kernels.time-passes.txt"
#define OPT "real/opt19-O2-kernels.time-passes.txt"
#define GROUP "written/llvm-group.txt"
#define BACK_END "Clang front-end timer > Code Generation Time > "
#define RULE "===-------------------------------------------------------------------------===\n"

/* Where the table with this title begins. */
static const char *table_in(const char *text, const char *title)
{
	const char *start = strstr(text, title);

	cr_assert_not_null(start);
	while (start[-1] != '\n')
		start--;
	return start - strlen(RULE);
}

Test(import_llvm, groups_nest_in_clang_19)
{
	struct trace *trace = log_of(sample(CLANG_19));

	assert_ns(total_at(trace, BACK_END "InstCombinePass")->elapsed, 99 * MS);
	assert_ns(total_at(trace,
			   BACK_END "Greedy Register Allocator > Register Allocation > Spiller")
			  ->elapsed,
		  6300 * US);
	assert_ns(total_at(trace, BACK_END "X86 DAG->DAG Instruction Selection > "
					   "Instruction Selection and Scheduling")
			  ->elapsed,
		  50200 * US);
	assert_ns(total_at(trace, "~" BACK_END "Analysis execution timing report")->elapsed,
		  6 * MS);
	assert_ns(total_at(trace, "Clang front-end timer > LLVM IR Generation Time")->elapsed,
		  8700 * US);
}

Test(import_llvm, passes_of_clang_22_go_to_their_stage)
{
	struct trace *trace = log_of(sample("real/clang22-O2-kernels.time-report.txt"));

	assert_ns(total_at(trace, "Optimizer > InstCombinePass")->elapsed, 121 * MS);
	assert_ns(
		total_at(
			trace,
			"Machine code generation > Greedy Register Allocator > Register Allocation")
			->elapsed,
		16800 * US);
	total_at(trace, "Optimizer > InjectTLIMappings");
	total_at(trace, "Machine code generation > BreakFalseDeps");
	trace = log_of(sample("real/clang22-O2-kernels.time-report-json.txt"));
	total_at(trace, "optimizer > InstCombinePass");
	total_at(trace, "codegen > x86-isel > sdag > combine1");
	total_at(trace, "codegen > greedy > regalloc > spill");
}

Test(import_llvm, wrappers_of_llvm_14_stay_out_of_the_total)
{
	struct trace *trace = log_of(sample("written/llvm-wrapper-rows.txt"));

	assert_ns(total_of(trace)->elapsed, 750 * MS);
	assert_ns(total_at(trace, "~ModuleInlinerWrapperPass")->elapsed, 950 * MS);
	total_at(log_of(sample(CLANG_14)), BACK_END "X86 Assembly Printer > DWARF Emission");
}

Test(import_llvm, a_tool_is_as_long_as_its_outermost_groups)
{
	assert_ns(total_of(log_of(sample(LLC)))->elapsed, (140200 + 3900) * US);
	assert_ns(total_of(log_of(sample(OPT)))->elapsed, (231500 + 6000) * US);
	assert_ns(total_of(log_of(sample("written/llvm-repeated-group.txt")))->elapsed, 29 * MS);
}

Test(import_llvm, runs_of_tools_and_of_clang_are_told_apart)
{
	static const char *const names[] = { OPT, LLC, CLANG_19, LLC, LLC, CLANG_14, OPT, OPT };
	const char *text = "";
	int64_t elapsed = 0;

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		text = joined(text, sample(names[i]));
		elapsed += total_of(log_of(sample(names[i])))->elapsed;
	}
	struct trace *trace = log_of(text);

	cr_assert_str_empty(warnings_of(trace), "%s", warnings_of(trace));
	cr_assert_eq(trace_unit_count(trace), COUNT_OF(names));
	assert_ns(total_of(trace)->elapsed, elapsed);
}

Test(import_llvm, an_unknown_group_beside_passes_is_an_aside)
{
	struct trace *trace = log_of(joined(sample(GROUP), sample(CLANG_19)));

	assert_ns(total_of(trace)->elapsed, 542300 * US);
	assert_ns(total_at(trace, "~Clang front-end timer > Widget Allocation")->elapsed, 500 * MS);
}

Test(import_llvm, a_group_too_long_for_its_pass_is_an_aside)
{
	const char *group = replaced(sample(GROUP), "Widget Allocation", "DWARF Emission");
	struct trace *trace = log_of(joined(group, sample(CLANG_19)));

	assert_ns(total_at(trace, "~" BACK_END "X86 Assembly Printer > DWARF Emission")->elapsed,
		  500 * MS);
	cr_assert_gt(must_find_row(tree_of(trace), BACK_END "X86 Assembly Printer")->self.elapsed,
		     0);
}

Test(import_llvm, memory_and_instructions_count_once)
{
	struct trace *trace = log_of(sample("real/llc19-O2-kernels-track-memory.time-passes.txt"));

	assert_ns(total_at(trace, "X86 DAG->DAG Instruction Selection")->memory, 1879008);
	assert_ns(total_of(trace)->memory, 1854768 + 863568);
	trace = log_of(RULE "Widgets\n" RULE
			    "   ---Wall Time---  ---Mem---  ---Instr---  --- Name ---\n"
			    "   0.3000 ( 75.0%)      -4096  3000000000  Split\n"
			    "   0.1000 ( 25.0%)       1024  1000000000  3D Assign\n"
			    "   0.4000 (100.0%)      -3072  4000000000  Total\n");
	assert_ns(total_at(trace, "Widgets > Split")->memory, -4096);
	assert_ns(counter_of(tree_of(trace), "Widgets > 3D Assign", "instructions"), 1000000000);
	assert_ns(counter_of(tree_of(trace), NULL, "instructions"), 4000000000);
}

Test(import_llvm, three_times_with_no_heading_do_not_tell_user_from_system)
{
	const struct figures *total = total_of(log_of(
		"   0.0312 (100.0%)   0.0312 (100.0%)   0.0450 ( 88.2%)  Widget Splitting\n"));

	assert_ns(total->cpu, 31200 * US);
	assert_ns(total->elapsed, 45 * MS);
	cr_assert_not(total->known & HAS_SPLIT);
}

Test(import_llvm, tables_with_no_headings_are_known_by_their_rows)
{
	const char *path = write_file("full.txt", sample(CLANG_19));
	struct trace *trace = log_of(sh_ok("grep '%%)' '%s'", path));

	cr_assert_eq(trace_unit_count(trace), 1);
	assert_ns(total_of(trace)->elapsed, 542300 * US);
	total_at(trace, BACK_END "Greedy Register Allocator > Register Allocation");
}

Test(import_llvm, a_table_cut_short_keeps_the_total_of_its_heading)
{
	struct trace *trace = log_of(cut_before(sample(GROUP), "   0.1000"));

	assert_contains(warnings_of(trace), "line 1: the LLVM table is cut short");
	cr_assert(is_exact(total_of(trace), HAS_ELAPSED | HAS_CPU));
	cr_assert(is_partial(total_of(trace), HAS_SPLIT));
	assert_ns(total_of(trace)->elapsed, 500 * MS);
	assert_ns(total_of(trace)->user, 300 * MS);
}

Test(import_llvm, tables_of_two_compilations_in_turn_are_torn)
{
	const char *text = sample(CLANG_19), *rest = table_in(text, "Miscellaneous");
	const char *start = keep(xstrndup(text, (size_t)(rest - text)));
	const char *mixed = joined(joined(start, start), joined(rest, rest));
	struct trace *trace = log_of(joined(joined(text, mixed), text));

	cr_assert_eq(trace_unit_count(trace), 2);
	assert_contains(warnings_of(trace), "skipped 2 LLVM reports");
	assert_contains(refusal_of(mixed), "make -O");
	/* The third begins before the second ends, and would get the wrong passes. */
	assert_contains(refusal_of(joined(joined(start, text), joined(text, rest))), "torn");
}

Test(import_llvm, a_table_that_another_breaks_into_is_torn)
{
	const char *text = sample(CLANG_19);

	for (size_t length = 4090; length < 4200; length += 10) {
		const char *mixed =
			joined(joined(keep(xstrndup(text, length)), text), text + length);
		struct trace *trace = log_of(joined(mixed, text));

		cr_assert_eq(trace_unit_count(trace), 1, "at %zu:\n%s", length, warnings_of(trace));
		assert_ns(total_of(trace)->elapsed, 542300 * US);
		assert_contains(warnings_of(trace), "make -O");
	}
}

Test(import_llvm, json_is_read_minified_and_inside_a_log)
{
	const char *expected = listing_of(log_of(sample(STATS)));
	const char *minified =
		replaced(replaced(replaced(sample(STATS), "\n", ""), "\t", ""), "\": ", "\":");

	cr_assert_str_eq(listing_of(log_of(minified)), expected);
	cr_assert_str_eq(listing_of(log_of(joined("a.c:1: warning: {\nstats: ", minified))),
			 expected);
	cr_assert_str_eq(listing_of(log_of(replaced(minified, "greedy", "gr\\u0065edy"))),
			 expected);
	cr_assert_eq(trace_unit_count(log_of(joined(sample(STATS), sample(STATS)))), 2);
}

Test(import_llvm, statistics_become_counters)
{
	assert_ns(counter_of(tree_of(log_of(sample(STATS))), NULL, "file-search.NumIncluded"), 66);
}

Test(import_llvm, json_cut_inside_a_number_drops_it)
{
	struct trace *trace = log_of(cut_before(sample("written/derived-llvm-timers.json"),
						"e-01,\n\t\"time.widget.split.ranges.sys"));

	assert_contains(warnings_of(trace), "cut short");
	assert_ns(total_of(trace)->elapsed, 330 * MS);
	cr_assert_not(total_of(trace)->known & HAS_CPU);
}

Test(import_llvm, json_objects_inside_each_other_are_torn)
{
	const char *text = sample(STATS), *rest = strstr(text, "\t\"time.pass.greedy");
	const char *mixed = joined(joined(cut_before(text, "\t\"time.pass.greedy"), text), rest);

	assert_contains(refusal_of(mixed), "torn");
	cr_assert_eq(trace_unit_count(log_of(joined(mixed, text))), 1);
}
