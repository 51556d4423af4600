/* Reports that were marked, wrapped or cut short cost as little as they can, and say so. */
#include "tests/unit/log_support.h"

#define CLANG "real/clang19-O2-kernels.time-report.txt"
#define GCC "real/gcc12-O2-kernels.time-report.txt"
#define MLIR "real/mlir19-small-tree.timing.txt"
#define RUSTC "real/rustc1.95-O-tally.time-passes.txt"

static const char *rows_listed(struct trace *trace)
{
	return strchr(listing_of(trace), '\n');
}

static const char *folded(const char *name, const char *options)
{
	return sh_ok("fold %s '%s'", options, data_path(name));
}

Test(log_damage, a_mark_before_a_row_changes_nothing)
{
	static const char *const rows[][2] = {
		{ "written/gcc-header-kb.txt", " widget parser" },
		{ "written/llvm-group.txt", "   0.1000" },
		{ "written/mlir-tree.txt", "    0.3000" },
		{ "written/go-bench.txt", "BenchmarkCompile:widget:be:c" },
		{ "written/ghc-timings.txt", "CodeGen" },
		{ "written/nvcc-time.csv", "widget.cu , ptxas" },
		{ "written/open64-dominators.t", "  CG Loop" },
		{ "written/graal-aggregated.txt", "Backend_Flat" },
	};
	static const char *const marks[] = { "===>", "-> ", ">>> ", "* ", "!! ", "→", "👉 " };

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		const char *text = sample(rows[i][0]), *row = joined("\n", rows[i][1]);

		for (size_t j = 0; j < COUNT_OF(marks); j++) {
			const char *marked = joined(joined("\n", marks[j]), rows[i][1]);

			cr_assert_str_eq(listing_of(log_of(replaced(text, row, marked))),
					 listing_of(log_of(text)), "%s in %s", marks[j],
					 rows[i][0]);
		}
	}
}

Test(log_damage, wrapped_lines_are_rejoined)
{
	static const char *const cases[][2] = {
		{ CLANG, "-w 80" },
		{ CLANG, "-w 100" },
		{ CLANG, "-s -w 80" },
		{ GCC, "-w 80" },
		{ GCC, "-w 72" },
		{ RUSTC, "-w 72" },
		{ "real/opt19-O2-kernels.time-passes.txt", "-s -w 80" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct trace *trace = log_of(folded(cases[i][0], cases[i][1]));

		cr_assert_str_eq(rows_listed(trace), rows_listed(log_of(sample(cases[i][0]))),
				 "%s %s: %s", cases[i][0], cases[i][1], warnings_of(trace));
		assert_contains(warnings_of(trace), "have been rejoined");
	}
}

Test(log_damage, no_wrapped_report_is_misread_in_silence)
{
	static const char *const names[] = {
		CLANG,
		GCC,
		MLIR,
		RUSTC,
		"real/go1.19-tally.bench.txt",
		"real/ghc9.0-O-tally.dump-timings.txt",
		"real/ghc9.0-O-tally.v2.txt",
		"real/nvcc13.0-saxpy.time.csv",
		"written/subzero-timing.txt",
	};
	static const char *const widths[] = { "-w 80", "-w 132", "-w 200", "-s -w 80",
					      "-s -w 120" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const char *whole = rows_listed(log_of(sample(names[i])));

		for (size_t j = 0; j < COUNT_OF(widths); j++) {
			struct trace *trace = log_of(folded(names[i], widths[j]));

			cr_assert(strcmp(rows_listed(trace), whole) == 0 ||
					  *warnings_of(trace) != '\0',
				  "%s %s", names[i], widths[j]);
			cr_assert_null(strstr(warnings_of(trace), "torn"), "%s %s", names[i],
				       widths[j]);
		}
	}
}

Test(log_damage, a_wrapped_report_that_cannot_be_rejoined_is_named_as_such)
{
	static const char *const widths[] = { "-s -w 80", "-s -w 100" };

	for (size_t i = 0; i < COUNT_OF(widths); i++)
		assert_contains(
			warnings_of(log_of(replaced(folded(CLANG, widths[i]), " \n", "\n"))),
			"seems to be wrapped");
}

Test(log_damage, a_report_cut_short_does_not_cost_its_neighbours)
{
	static const char *const cases[][2] = {
		{ GCC, " tree " },
		{ MLIR, "    0.0127" },
		{ RUSTC, "time:   0.033" },
		{ "written/llvm-group.txt", "   0.1000" },
		{ "real/go1.19-hello.bench.txt", "BenchmarkCompile:main:be" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const char *text = sample(cases[i][0]), *cut = cut_before(text, cases[i][1]);
		struct trace *trace = log_of(joined(joined(text, cut), text));

		assert_ns(total_of(trace)->elapsed,
			  2 * total_of(log_of(text))->elapsed + total_of(log_of(cut))->elapsed);
		assert_contains(warnings_of(trace), "cut short");
		cr_assert_null(strstr(warnings_of(trace), "torn"), "%s", cases[i][0]);
	}
}
