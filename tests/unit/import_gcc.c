#include "tests/unit/log_support.h"

#define REPORT "written/gcc-header-kb.txt"
#define SARIF "written/gcc-sarif.json"

Test(import_gcc, overlapping_rows_are_asides)
{
	struct trace *trace = log_of(sample("real/gcc15-O2-shapes-details.time-report.txt"));

	assert_ns(total_of(trace)->elapsed, 1210 * MS);
	assert_ns(total_at(trace, "~phase parsing")->elapsed, 560 * MS);
	assert_ns(total_at(trace, "~|name lookup")->elapsed, 60 * MS);
	assert_ns(total_at(trace, "~callgraph functions expansion")->elapsed, 350 * MS);
	assert_ns(total_at(trace, "~parser (global) > preprocessing")->elapsed, 120 * MS);
	assert_ns(must_find_row(tree_of(trace), "parser (global)")->self.elapsed, 120 * MS);
	cr_assert_not(total_of(trace)->known & (HAS_CPU | HAS_SPLIT));
	cr_assert_not(total_at(trace, "combiner")->known & HAS_CALLS);
}

Test(import_gcc, memory_is_read_in_every_unit)
{
	struct trace *trace = log_of(sample("written/gcc-wall-only.txt"));

	assert_ns(total_of(trace)->memory, 102 << 20);
	assert_ns(total_at(trace, "~phase setup")->memory, 1900 << 10);
	assert_ns(total_at(trace, "widget merging")->memory, 7312);
	assert_ns(total_of(log_of(sample(REPORT)))->memory, 100000 << 10);
}

Test(import_gcc, a_unit_says_what_made_it_and_what_it_omits)
{
	const struct unit *unit = trace_unit(log_of(sample(REPORT)), 0);

	cr_assert_str_eq(unit_meta(unit, PT_META_COMPILER), "GCC");
	cr_assert_str_eq(unit_meta(unit, PT_META_PRODUCER), "gcc -ftime-report");
	cr_assert_str_eq(unit_meta(unit, PT_META_GRANULARITY), "5000000");
	assert_ns(unit->whole.elapsed, 4600 * MS);
}

Test(import_gcc, version_4_has_no_phases_and_may_have_no_memory)
{
	struct trace *trace = log_of(
		"Execution times (seconds)\n"
		" parser                :1234.50 (99%) usr   0.10 (50%) sys1240.00 (99%) wall\n"
		" name lookup           :   2.00 ( 0%) usr   0.10 (50%) sys   2.25 ( 0%) wall\n"
		" TOTAL                 :1237.00             0.20          1243.00\n");

	assert_ns(total_at(trace, "parser")->user, 1234500 * MS);
	assert_ns(total_at(trace, "parser")->elapsed, 1240000 * MS);
	assert_ns(total_at(trace, "name lookup")->elapsed, 2250 * MS);
	assert_ns(total_of(trace)->elapsed, 1243000 * MS);
	cr_assert_not(total_of(trace)->known & HAS_MEMORY);
}

Test(import_gcc, a_host_with_one_clock_gives_only_cpu_time)
{
	static const char *const reports[] = {
		"Execution times (seconds)\n parser :   0.50 (50%) usr     100 kB (50%) ggc\n"
		" TOTAL :   1.00     200 kB\n",
		"Time variable      usr      sys     wall      GGC\n parser :   0.50 ( 50%)   100k "
		"( 50%)\n"
		" TOTAL :   1.00     200k\n",
	};

	for (size_t i = 0; i < COUNT_OF(reports); i++) {
		const struct figures *total = total_of(log_of(reports[i]));

		assert_ns(total->cpu, 1000 * MS);
		cr_assert_not(total->known & (HAS_ELAPSED | HAS_SPLIT));
	}
}

Test(import_gcc, a_wrapped_clock_is_unknown_with_a_warning)
{
	struct trace *trace = log_of(sample("written/gcc-wall-wrapped.txt"));

	assert_contains(warnings_of(trace), "line 3: an implausible time");
	cr_assert(is_partial(total_of(trace), HAS_ELAPSED));
	assert_ns(total_of(trace)->elapsed, 300 * MS);
}

Test(import_gcc, rows_need_no_heading)
{
	const char *text = sample(REPORT);
	struct trace *trace = log_of(strstr(text, " phase setup"));

	cr_assert_str_eq(listing_of(trace), listing_of(log_of(text)));
	trace = log_of(" TOTAL : 1.00 0.50 2.00 17M\n TOTAL : 1.00 0.50 3.00 18M\n");
	cr_assert_eq(trace_unit_count(trace), 2);
	assert_ns(total_of(trace)->elapsed, 5000 * MS);
}

Test(import_gcc, a_report_cut_short_has_a_partial_total)
{
	static const char *const ends[] = { " straight-line", " TOTAL",
					    "0.20 ( 40%)   3.03 ( 66%)   38800 kB ( 39%)\n TOTAL",
					    "0         100000 kB" };

	for (size_t i = 0; i < COUNT_OF(ends); i++) {
		struct trace *trace = log_of(cut_before(sample(REPORT), ends[i]));

		assert_contains(warnings_of(trace), "line 2: the GCC report is cut short");
		cr_assert(is_partial(total_of(trace), HAS_ELAPSED));
		assert_ns(total_of(trace)->elapsed, 4600 * MS);
		assert_ns(total_at(trace, "widget parser (global)")->elapsed, 1550 * MS);
	}
}

Test(import_gcc, torn_reports_are_skipped_and_the_others_kept)
{
	struct trace *trace = log_of(sample("real/gcc12-O2-make-j2-torn.log"));

	cr_assert_eq(trace_unit_count(trace), 4);
	assert_ns(total_of(trace)->elapsed, 200 * MS);
	assert_contains(warnings_of(trace), "line 32: skipped 2 GCC reports torn");
	assert_contains(warnings_of(trace), "make -O");
}

Test(import_gcc, a_file_of_only_torn_reports_says_so)
{
	const char *text = sample(REPORT), *end = strstr(text, " widget parser");
	const char *torn = joined(joined(cut_before(text, " widget parser"), text), end);

	assert_contains(refusal_of(torn), "only reports torn by other output, from line 2");
	assert_contains(refusal_of(torn), "make -O");
}

Test(import_gcc, other_output_inside_a_row_costs_only_that_row)
{
	struct trace *trace =
		log_of(replaced(sample(REPORT), "0.40 ( 10%)", "0.40 ( 10%)cc -c b.c\n"));

	assert_contains(warnings_of(trace), "line 6: 2 rows of the GCC report are damaged");
	cr_assert(is_exact(total_of(trace), HAS_CLOCKS));
	assert_ns(total_of(trace)->elapsed, 4600 * MS);
	assert_ns(total_at(trace, "widget parser (global)")->elapsed, 1550 * MS);
}

Test(import_gcc, a_report_with_no_readable_row_names_that_cause)
{
	const char *text = replaced(cut_before(sample(REPORT), " TOTAL"), ":", "");

	assert_contains(refusal_of(text), "line 3: 6 rows of the GCC report are damaged");
}

Test(import_gcc, the_timers_of_modules_are_asides)
{
	struct trace *trace = log_of(sample("real/gcc15-module-export.time-report.txt"));

	assert_ns(total_at(trace, "~module export")->elapsed, 380 * MS);
	assert_ns(total_at(trace, "template instantiation")->elapsed, 220 * MS);
}

Test(import_gcc, sarif_omits_the_same_short_rows_as_the_table)
{
	struct trace *unoptimised = log_of(sample("real/gcc15-O0.sarif"));
	struct trace *table = log_of(sample("real/gcc15-O2-kernels.time-report.txt"));

	cr_assert_str_eq(unit_meta(trace_unit(unoptimised, 0), PT_META_GRANULARITY),
			 unit_meta(trace_unit(table, 0), PT_META_GRANULARITY));
}

Test(import_gcc, reports_mixed_by_whole_lines_are_torn_too)
{
	const char *text = sample(REPORT), *end = strstr(text, " widget parser");
	const char *mixed = joined(joined(cut_before(text, " widget parser"), text), end);
	struct trace *trace = log_of(joined(mixed, text));

	cr_assert_eq(trace_unit_count(trace), 1);
	assert_ns(total_of(trace)->elapsed, 4600 * MS);
	assert_contains(warnings_of(trace), "skipped 2 GCC reports");
}

Test(import_gcc, sarif_gives_the_rows_the_source_and_the_version)
{
	struct trace *trace = log_of(sample(SARIF));

	cr_assert_str_eq(unit_name_of(trace, 0), "src/mixer.c");
	cr_assert_str_eq(unit_meta(trace_unit(trace, 0), PT_META_COMPILER), "GCC 14.2.0");
	assert_ns(total_of(trace)->elapsed, 950 * MS);
	assert_ns(total_of(trace)->memory, 5000000);
	assert_ns(total_at(trace, "widget parser")->user, 200 * MS);
	assert_ns(total_at(trace, "gadget folding")->elapsed, 612345 * US);
	assert_ns(total_at(trace, "~phase parsing")->elapsed, 300 * MS);
	assert_ns(total_at(trace, "~widget parser > gadget folding")->elapsed, 1500);
}

Test(import_gcc, sarif_is_found_on_single_lines_of_a_log)
{
	const char *line = joined(replaced(sample(SARIF), "\n", ""), "\n");
	struct trace *trace =
		log_of(joined(joined(line, "make: done\n"), replaced(line, "mixer", "blend")));

	cr_assert_eq(trace_unit_count(trace), 2);
	cr_assert_str_eq(unit_name_of(trace, 1), "src/blend.c");
}

Test(import_gcc, sarif_cut_short_keeps_its_whole_rows)
{
	struct trace *trace = log_of(cut_before(sample(SARIF), "2345"));

	assert_contains(warnings_of(trace), "cut short");
	cr_assert_null(find_row(tree_of(trace), "gadget folding"));
	assert_ns(total_at(trace, "widget parser")->elapsed, 300 * MS);
}
