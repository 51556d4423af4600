/* Two jobs write at once, in random turns. Whatever is read must be a report as it was printed. */
#include <stdio.h>
#include <stdlib.h>

#include "common/load/load.h"
#include "tests/support/random.h"
#include "tests/unit/log_support.h"

#define ROUNDS 150

/* A write ends with a line, or, where a format is written cell by cell, with a cell. */
static size_t write_length(const char *text, const char *ends, uint64_t *seed)
{
	const size_t longest = (size_t)1 << (4 + random_below(seed, 12));
	const size_t length = strnlen(text, random_below(seed, (uint32_t)longest));
	const size_t end = length + strcspn(text + length, ends);

	return end + (text[end] != '\0');
}

static const char *mixed(const char *first, const char *second, const char *ends, uint64_t *seed)
{
	const char *jobs[] = { first, second };
	char *result;
	size_t size;
	FILE *out = open_memstream(&result, &size);

	for (size_t turn = 0; *jobs[0] != '\0' || *jobs[1] != '\0'; turn ^= 1)
		jobs[turn] += fwrite(jobs[turn], 1, write_length(jobs[turn], ends, seed), out);
	fclose(out);
	return keep(result);
}

static const char *rows_listed(struct trace *trace)
{
	return strchr(listing_of(trace), '\n');
}

static void check_mixtures(const char *first_name, const char *second_name, const char *ends)
{
	const char *first = sample(first_name), *second = sample(second_name);
	const char *both = rows_listed(log_of(joined(first, second)));
	const char *only_first = rows_listed(log_of(first)),
		   *only_second = rows_listed(log_of(second));
	const int64_t whole = total_of(log_of(joined(first, second)))->elapsed;
	uint64_t seed = 7;
	size_t refused = 0;

	for (int round = 0; round < ROUNDS; round++) {
		const char *path =
			write_file("mixed.log", round % 2 == 0 ? mixed(first, second, ends, &seed)
							       : mixed(second, first, ends, &seed));
		char *error;
		struct trace *trace = load_trace(&path, 1, NULL, &error);

		if (trace == NULL) {
			assert_contains((const char *)keep(error), "make -O");
			refused++;
			continue;
		}
		const char *rows = rows_listed(trace);

		/* A report may begin with a blank line, which breaks just one row of the other. */
		if (trace_warnings(trace)->count == 1 && trace_unit_count(trace) == 2) {
			cr_assert(strstr(warnings_of(trace), "damaged") != NULL ||
				  is_partial(total_of(trace), HAS_ELAPSED));
			cr_assert_leq(llabs(total_of(trace)->elapsed - whole), 20 * MS);
		} else if (strcmp(rows, both) != 0) {
			cr_assert(strcmp(rows, only_first) == 0 || strcmp(rows, only_second) == 0,
				  "round %d gives a report that nobody printed:\n%s", round,
				  warnings_of(trace));
			assert_contains(warnings_of(trace), "make -O");
		}
		trace_free(trace);
	}
	cr_assert_gt(refused, 0);
}

Test(log_tearing, gcc)
{
	check_mixtures("real/gcc12-O2-broken.time-report.txt",
		       "real/gcc12-O0-kernels-analyzer.time-report.txt", ":)\n");
}

Test(log_tearing, clang_19)
{
	check_mixtures("real/clang19-O0-small.time-report.txt",
		       "real/clang19-O2-kernels.time-report.txt", ")\n");
}

Test(log_tearing, clang_22)
{
	check_mixtures("real/clang22-O2-driver-per-pass-run.time-report.txt",
		       "real/clang22-O2-kernels.time-report.txt", "\n");
}

Test(log_tearing, llvm_json)
{
	check_mixtures("real/clang22-O2-kernels.time-report-json.txt",
		       "real/clang19-O2-kernels.save-stats.json", ":\n");
}

Test(log_tearing, rustc)
{
	check_mixtures("real/rustc1.95-O-tally.time-passes.txt",
		       "real/rustc1.95-O-tally.time-passes.jsonl", "\n");
}

Test(log_tearing, mlir)
{
	check_mixtures("real/mlir19-small-tree.timing.txt", "real/mlir19-tree.timing.txt", "\n");
}
