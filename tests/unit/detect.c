#include "common/import/log/detect.h"
#include "tests/unit/log_support.h"

extern const struct importer gcc_table_importer, gcc_sarif_importer, llvm_table_importer,
	llvm_json_importer, rustc_importer, open64_importer, subzero_importer, graal_text_importer,
	graal_csv_importer, mlir_table_importer, mlir_json_importer, go_importer, ghc_importer,
	nvcc_importer;

static bool detects(const struct importer *importer, const char *text)
{
	return detect_reports(keep(input_open_memory(text, strlen(text))), &importer, 1);
}

/* With all importers together, one's test could hide a fault in another's. */
Test(detect, each_importer_recognises_its_format_alone)
{
	static const struct {
		const struct importer *importer;
		const char *sample;
	} cases[] = {
		{ &gcc_table_importer, "real/gcc7-O2-kernels.time-report.txt" },
		{ &gcc_sarif_importer, "written/gcc-sarif.json" },
		{ &llvm_table_importer, "written/llvm-rows-only.txt" },
		{ &llvm_json_importer, "written/derived-llvm-timers.json" },
		{ &rustc_importer, "real/rustc1.95-O-tally.time-passes.txt" },
		{ &rustc_importer, "real/rustc1.95-O-tally.time-passes.jsonl" },
		{ &mlir_table_importer, "written/mlir-tree.txt" },
		{ &mlir_json_importer, "real/mlir19-list.timing.json" },
		{ &go_importer, "written/go-bench.txt" },
		{ &ghc_importer, "written/ghc-timings.txt" },
		{ &ghc_importer, "real/ghc9.0-O-tally.v2.txt" },
		{ &nvcc_importer, "written/nvcc-time.csv" },
		{ &open64_importer, "written/open64-short.t" },
		{ &subzero_importer, "written/subzero-timing-old.txt" },
		{ &graal_text_importer, "written/graal-aggregated.txt" },
		{ &graal_csv_importer, "written/graal-metrics.csv" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct importer *importer = cases[i].importer;

		cr_assert(detects(importer, sample(cases[i].sample)), "%s", cases[i].sample);
		cr_assert_not(detects(importer, "v1.2 costs 3.50, or 0.125 and 0.0625 each\n"));
	}
}

static bool is_lap(const struct printed_number *number)
{
	return slice_holds(number->before, "lap") && *number->after == 's';
}

Test(detect, an_importer_is_asked_about_words_and_numbers)
{
	static const struct importer laps = { .words = { "ns/op", "alloc=" },
					      .is_cell = is_lap,
					      .cell_decimals = 2 };

	cr_assert(detects(&laps, "12 ns/op"));
	cr_assert(detects(&laps, "alloc=12"));
	cr_assert(detects(&laps, "lap 1.25s"));
	cr_assert_not(detects(&laps, "lap 1.250s"));
	cr_assert_not(detects(&laps, "1.25s lap"));
}
