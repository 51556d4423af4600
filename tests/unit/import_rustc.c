#include "tests/unit/log_support.h"

#define TEXT "real/rustc1.95-O-tally.time-passes.txt"
#define JSON "real/rustc1.95-O-tally.time-passes.jsonl"

Test(import_rustc, passes_nest_and_llvm_runs_alongside)
{
	static const char *const names[] = { TEXT, JSON };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct trace *trace = log_of(sample(names[i]));

		total_at(trace, "link > link_crate > link_binary > run_linker");
		total_at(trace, "codegen_crate > monomorphization_collector_graph_walk");
		total_at(trace, "misc_checking_3 > lint_checking > module_lints");
		total_at(trace, "resolve_crate > finalize_imports");
		total_at(trace, "MIR_borrow_checking");
		total_at(trace, "finish_ongoing_codegen");
		total_at(trace, "~LLVM_thinlto");
		cr_assert_not(total_of(trace)->known & HAS_CPU);
		cr_assert_str_empty(warnings_of(trace));
	}
}

Test(import_rustc, memory_is_the_growth_of_the_resident_set)
{
	assert_ns(total_at(log_of(sample(TEXT)), "~LLVM_passes")->memory, -28000000);
	assert_ns(total_at(log_of(sample(JSON)), "parse_crate")->memory, 36679680 - 34762752);
	cr_assert_not(
		total_at(log_of(replaced(sample(JSON), "34762752", "null")), "parse_crate")->known &
		HAS_MEMORY);
}

Test(import_rustc, unknown_passes_nest_by_their_memory)
{
	struct trace *trace = log_of(sample("written/rustc-rss.txt"));

	assert_ns(total_at(trace, "widget_front_end > read_widgets")->elapsed, 4 * MS);
	assert_ns(total_of(trace)->elapsed, 127 * MS);
	cr_assert(is_partial(total_of(trace), HAS_ELAPSED));
	trace = log_of("time: 0.001; rss: 10MB -> 20MB (+10MB)\tbefore\n"
		       "time: 0.002; rss: 22MB -> 24MB (+2MB)\tinner\n"
		       "time: 0.009; rss: 21MB -> 25MB (+4MB)\touter\n"
		       "time: 0.020; rss: 15MB -> 16MB (+1MB)\tafter_a_drop\n");
	total_at(trace, "outer > inner");
	assert_ns(total_of(trace)->elapsed, 30 * MS);
}

Test(import_rustc, old_passes_nest_by_their_indent)
{
	struct trace *trace = log_of(sample("written/rustc-old-children-first.txt"));

	assert_ns(total_at(trace, "backend passes > gadget passes")->calls, 2);
	assert_ns(total_of(trace)->elapsed, 65 * MS);
	trace = log_of("time: 0.010; rss: 55MB\tparsing\n  time: 0.020; rss: 60MB\texpand crate\n"
		       "time: 0.025; rss: 60MB\texpansion\ntime: 0.005; rss: 55MB\tparsing\n");
	cr_assert_eq(trace_unit_count(trace), 2);
	assert_ns(total_of(trace)->elapsed, 40 * MS);
	cr_assert_not(total_of(trace)->known & HAS_MEMORY);
}

Test(import_rustc, an_unknown_wrapper_that_exceeds_the_total_is_an_aside)
{
	struct trace *trace = log_of("time: 0.400; rss: 9MB\tfirst\ntime: 0.300; rss: 9MB\tsecond\n"
				     "time: 0.710; rss: 9MB\tboth\ntime: 2.000; rss: 9MB\tlast\n"
				     "time: 2.750; rss: 9MB\t\ttotal\n");

	assert_ns(total_at(trace, "~both")->elapsed, 710 * MS);
	assert_ns(total_at(trace, "last")->elapsed, 2000 * MS);
	assert_ns(total_of(trace)->elapsed, 2750 * MS);
}

Test(import_rustc, crates_built_at_once_are_torn)
{
	const char *text = sample(TEXT), *rest = strstr(text, "time:   0.033");
	const char *mixed = joined(joined(cut_before(text, "time:   0.033"), text), rest);
	struct trace *trace = log_of(joined(joined(text, mixed), text));

	cr_assert_eq(trace_unit_count(trace), 2);
	assert_ns(total_of(trace)->elapsed, 2056 * MS);
	assert_contains(warnings_of(trace), "line 42: skipped 2 rustc reports");
}
