#include "common/import/log/importer.h"
#include "tests/unit/log_support.h"

extern const struct importer gcc_table_importer, gcc_sarif_importer, llvm_table_importer,
	llvm_json_importer, rustc_importer, open64_importer, subzero_importer, graal_text_importer,
	graal_csv_importer;

static bool detects(const struct detect_rule *rule, const char *text)
{
	return detect_reports(keep(input_open_memory(text, strlen(text))), &rule, 1);
}

/* With all rules together, one importer's rule could hide a fault in another's. */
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
		{ &open64_importer, "written/open64-short.t" },
		{ &subzero_importer, "written/subzero-timing-old.txt" },
		{ &graal_text_importer, "written/graal-aggregated.txt" },
		{ &graal_csv_importer, "written/graal-metrics.csv" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct detect_rule *rule = &cases[i].importer->detect;

		cr_assert(detects(rule, sample(cases[i].sample)), "%s", cases[i].sample);
		cr_assert_not(detects(rule, "v1.2 costs 3.50, or 0.125 and 0.0625 each\n"));
	}
}

static bool is_lap(const struct detect_number *number)
{
	return detect_follows(number, "lap");
}

Test(detect, a_rule_matches_its_words_and_its_numbers)
{
	static const struct detect_rule rule = { { "ns/op", "alloc=" },
						 DETECT_DECIMALS(2) | DETECT_DECIMALS_FROM(7),
						 is_lap };

	cr_assert(detects(&rule, "12 ns/op"));
	cr_assert(detects(&rule, "alloc=12"));
	cr_assert(detects(&rule, "lap 1.25"));
	cr_assert(detects(&rule, "lap 1.250000000"));
	cr_assert_not(detects(&rule, "lap 1.250"));
	cr_assert_not(detects(&rule, "1.25 lap"));
}
