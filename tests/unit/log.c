/* What holds for reports of every format, as people save and paste them. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/import/import.h"
#include "common/import/log/log.h"
#include "tests/support/random.h"
#include "tests/unit/log_support.h"

#define GCC "real/gcc12-O0-small.time-report.txt"

static const char *const one_of_each[] = {
	"real/gcc7-O2-kernels.time-report.txt",
	"real/gcc15-O2-shapes-details.time-report.txt",
	"real/clang19-O0-small.time-report.txt",
	"real/rustc1.95-O-tally.time-passes.txt",
	"real/rustc1.95-O-tally.time-passes.jsonl",
	"real/mlir19-small-tree.timing.txt",
	"real/mlir19-list-serial.timing.txt",
	"real/mlir19-small-tree.timing.json",
	"real/go1.19-hello.bench.txt",
	"real/ghc9.0-O-tally.dump-timings.txt",
	"real/ghc9.0-O-tally.v2.txt",
	"real/nvcc13.0-saxpy.time.csv",
	"written/gcc-sarif.json",
	"written/derived-llvm-dashes.txt",
	"written/derived-llvm-timers.json",
	"written/rustc-old-children-first.txt",
	"written/open64-ti1.t",
	"written/subzero-timing.txt",
	"written/subzero-timing-old.txt",
	"written/subzero-timing-funcs.txt",
	"written/graal-metrics.txt",
	"written/graal-metrics.csv",
	"written/graal-aggregated.txt",
	"written/graal-aggregated.csv",
	"written/graal-debugvalues-old.txt",
};

/* `prefix` is a printf format, and is given the line's number. */
static const char *with_each_line(const char *text, const char *prefix, const char *ending)
{
	char *rest = keep(xstrdup(text)), *result;
	size_t size;
	FILE *out = open_memstream(&result, &size);
	int number = 0;

	for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
		fprintf(out, prefix, ++number);
		fprintf(out, "%s%s", line, ending);
	}
	fclose(out);
	return keep(result);
}

static void assert_same(const char *name, const char *prefix, const char *ending)
{
	const char *expected = listing_of(log_of(sample(name)));
	const char *actual = listing_of(log_of(with_each_line(sample(name), prefix, ending)));

	cr_assert(strcmp(actual, expected) == 0, "%s with \"%s\" gives\n%.1500s\nnot\n%.1500s",
		  name, prefix, actual, expected);
}

Test(log, every_sample_adds_up_with_no_large_negative_row)
{
	glob_t found;
	size_t checked = 0;

	cr_assert_eq(glob(data_path("[rw]*/*"), 0, NULL, &found), 0);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *path = found.gl_pathv[i], *name = strrchr(path, '/');

		if (strstr(name, "trace") != NULL || ends_with(name, ".tsv"))
			continue;
		const struct rows *rows = tree_of(log_of(read_file(path, NULL)));

		for (uint32_t row = 0; row < rows_count(rows); row++)
			cr_assert_geq(rows_at(rows, row)->self.elapsed,
				      -rows_total(rows)->elapsed / 50, "%s: %s", name,
				      label_name(rows_at(rows, row)->key.label));
		checked++;
	}
	globfree(&found);
	cr_assert_geq(checked, 50);
}

Test(log, usual_prefixes_change_nothing)
{
	static const char *const prefixes[] = {
		"> ",
		">> > ",
		"2026-03-01T10:15:07.%07dZ ",
		"[2026-03-01 10:15:07,%03d] ",
		"10:15:07 ",
		"Mar  1 10:15:07 ",
		"1772360107.%06d ",
		"#12 %d.250 ",
		"3>",
		"# ",
		"    ",
		"[INFO] | ",
		"2026-03-01 10:15:07,%03d INFO ",
		"10:15:07 WARNING: ",
	};

	for (size_t i = 0; i < COUNT_OF(one_of_each); i++)
		for (size_t j = 0; j < COUNT_OF(prefixes); j++)
			assert_same(one_of_each[i], prefixes[j], "\n");
}

Test(log, any_prefix_is_learnt_from_a_heading)
{
	static const char *const prefixes[] = { "builder_1  | ", "%6d\t",
						"remote: ", "out/build.log:%d:" };
	static const char *const names[] = {
		"real/gcc7-O2-kernels.time-report.txt",
		"real/gcc15-O2-shapes-details.time-report.txt",
		"real/clang19-O0-small.time-report.txt",
		"real/rustc1.95-O-tally.time-passes.txt",
		"real/mlir19-small-tree.timing.txt",
		"real/go1.19-hello.bench.txt",
		"real/ghc9.0-O-tally.dump-timings.txt",
		"real/ghc9.0-O-tally.v2.txt",
		"real/nvcc13.0-saxpy.time.csv",
		"written/derived-llvm-timers.json",
		"written/open64-ti1.t",
		"written/subzero-timing.txt",
		"written/graal-metrics.txt",
		"written/graal-aggregated.txt",
	};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		for (size_t j = 0; j < COUNT_OF(prefixes); j++)
			assert_same(names[i], prefixes[j], "\n");
}

Test(log, the_error_record_of_powershell_changes_nothing)
{
	static const char record[] =
		"\r\nAt line:1 char:1\r\n+ cc -c a.c 2> log\r\n+ ~~~~~~~~~~~~~~~~\r\n"
		"    + CategoryInfo          : NotSpecified: (:String) [], RemoteException\r\n"
		"    + FullyQualifiedErrorId : NativeCommandError\r\n ";

	for (size_t i = 0; i < COUNT_OF(one_of_each); i++) {
		const char *text = sample(one_of_each[i]), *rest = strchr(text, '\n');
		const char *saved = keep(
			xasprintf("cc.exe : %.*s%s%s", (int)(rest - text), text, record, rest));

		cr_assert_str_eq(listing_of(log_of(saved)), listing_of(log_of(text)), "%s",
				 one_of_each[i]);
	}
}

Test(log, a_note_may_follow_a_row_of_csv)
{
	assert_same("written/graal-metrics.csv", "", "  <- was 12 us\n");
	assert_same("written/graal-aggregated.csv", "", " # slow\n");
}

Test(log, open64_needs_no_indents)
{
	const char *text = sample("written/open64-ti1.t");
	const char *flat = replaced(replaced(text, "\n  ", "\n"), "\n ", "\n");

	cr_assert_str_eq(listing_of(log_of(flat)), listing_of(log_of(text)));
}

Test(log, line_ends_and_colours_change_nothing)
{
	static const char *const endings[] = { "\r\n",
					       "\r",
					       "\r\r\n",
					       "\n\n",
					       " \t\n",
					       "\x1b[0m\x1b(B\n",
					       "\nmake[1]: Entering directory '/src'\n" };

	for (size_t i = 0; i < COUNT_OF(one_of_each); i++) {
		for (size_t j = 0; j < COUNT_OF(endings) - 1; j++)
			assert_same(one_of_each[i], "", endings[j]);
		assert_same(one_of_each[i], "\x1b]8;;file:///a\a\x1b[1;31m\xef\xbb\xbf", "\n");
	}
	assert_same(GCC, "", endings[COUNT_OF(endings) - 1]);
}

Test(log, a_missing_last_line_end_and_no_break_spaces_change_nothing)
{
	for (size_t i = 0; i < COUNT_OF(one_of_each); i++) {
		char *text = read_file(data_path(one_of_each[i]), NULL);
		const char *expected = listing_of(log_of(text));

		while (ends_with(text, "\n"))
			text[strlen(text) - 1] = '\0';
		cr_assert_str_eq(listing_of(log_of(text)), expected, "%s", one_of_each[i]);
		if (strchr(text, ' ') != NULL)
			cr_assert_str_eq(listing_of(log_of(replaced(text, " ", "\xc2\xa0"))),
					 expected);
	}
}

Test(log, a_note_after_a_row_is_no_part_of_it)
{
	static const char *const rows[][2] = {
		{ "written/gcc-header-kb.txt", "38800 kB ( 39%)" },
		{ "written/gcc-header-kb.txt", "100000 kB" },
		{ "written/llvm-group.txt", "Split Ranges" },
		{ "written/llvm-group.txt", "%)  Total" },
		{ "written/rustc-rss.txt", "expand_widgets" },
		{ "written/mlir-tree.txt", "WidgetFold" },
		{ "written/go-bench.txt", "75.00 %" },
		{ "written/ghc-timings.txt", "600.000" },
		{ "written/nvcc-time.csv", "4000.0 , ms" },
		{ "written/open64-ti2.t", "0.152500e" },
		{ "written/subzero-timing.txt", "drive.lower.scan" },
		{ "written/graal-aggregated.txt", "14.3 ms" },
	};
	static const char *const notes[] = { " <-- 3 times slower!", "    was 0.25 (40%)",
					     "\tsee here", " # slow" };

	for (size_t i = 0; i < COUNT_OF(rows); i++)
		for (size_t j = 0; j < COUNT_OF(notes); j++) {
			const char *text = sample(rows[i][0]);

			cr_assert_str_eq(listing_of(log_of(replaced(text, rows[i][1],
								    joined(rows[i][1], notes[j])))),
					 listing_of(log_of(text)), "%s%s", rows[i][1], notes[j]);
		}
}

Test(log, a_damaged_row_is_left_out_with_a_warning)
{
	static const char *const damage[][3] = {
		{ "real/rustc1.95-O-tally.time-passes.txt", "0.084;", "n/a;" },
		{ "real/rustc1.95-O-tally.time-passes.jsonl", "0.000104816", "NaN" },
		{ "written/gcc-header-kb.txt", "0.52 ( 11%)", "0,52 ( 11%)" },
		{ "written/llvm-group.txt", "0.1000", "0.1" },
		{ "written/mlir-tree.txt", "0.1900", "0.19" },
		{ "written/go-bench.txt", "parse           1    5", "parse           1    x" },
		{ "written/ghc-timings.txt", "600.000", "600,000" },
		{ "written/nvcc-time.csv", "4000.0", "n/a" },
		{ "written/open64-ti2.t", "0.152500e", "0.152" },
		{ "written/subzero-timing.txt", "24 drive", "drive" },
		{ "written/graal-aggregated.txt", "14.3 ms", "14,3 ms" },
		{ "written/graal-debugvalues-old.txt", "14.3 ms", "NaN" },
		{ "written/graal-metrics.csv", "12250", "12.250" },
		{ "written/graal-aggregated.csv", "14350;us", "14350;US" },
	};

	for (size_t i = 0; i < COUNT_OF(damage); i++) {
		const char *text = replaced(sample(damage[i][0]), damage[i][1], damage[i][2]);

		assert_contains(warnings_of(log_of(text)), "is damaged, and was left out");
	}
}

Test(log, several_formats_share_a_log)
{
	const char *text = "";
	int64_t elapsed = 0;
	size_t units = 0;

	for (size_t i = 0; i < COUNT_OF(one_of_each); i++) {
		/* These would be taken for further parts of the run before them. */
		if (strstr(one_of_each[i], "-funcs") != NULL ||
		    strstr(one_of_each[i], ".v2.") != NULL ||
		    strstr(one_of_each[i], "graal-a") != NULL ||
		    strstr(one_of_each[i], "graal-d") != NULL)
			continue;
		elapsed += total_of(log_of(sample(one_of_each[i])))->elapsed;
		text = joined(joined(text, "\nwarning: unused variable\n"), sample(one_of_each[i]));
		units += trace_unit_count(log_of(sample(one_of_each[i])));
	}
	struct trace *trace = log_of(text);

	cr_assert_str_empty(warnings_of(trace), "%s", warnings_of(trace));
	cr_assert_eq(trace_unit_count(trace), units);
	cr_assert_eq(rows_count(rows_by(trace, LABEL_UNIT)), units);
	assert_ns(total_of(trace)->elapsed, elapsed);
}

Test(log, units_take_the_names_of_commands_that_they_take_turns_with)
{
	const char *first = joined("cc -O2 -ftime-report -c -o a.o src/a.c\n", sample(GCC));
	struct trace *trace = log_of(joined(first, replaced(first, "src/a.c", "b.cpp")));

	cr_assert_str_eq(unit_name_of(trace, 0), "src/a.c");
	cr_assert_str_eq(unit_name_of(trace, 1), "b.cpp");
	trace = log_of(joined(first, first));
	cr_assert_str_eq(unit_name_of(trace, 1), "src/a.c#2");
	trace = log_of(sample("written/gcc-cmake-two-units.txt"));
	cr_assert_str_eq(unit_name_of(trace, 0), "mixer.cpp");
	cr_assert_str_eq(unit_name_of(trace, 1), "blend.cpp");
	trace = log_of(joined("[1/2] Building C object lib/CMakeFiles/x.dir/a.c.o\n"
			      "cc -ftime-report -o CMakeFiles/x.dir/a.c.o -c /src/lib/a.c\n",
			      sample(GCC)));
	cr_assert_str_eq(unit_name_of(trace, 0), "lib/a.c");
}

Test(log, units_of_a_parallel_build_are_numbered)
{
	struct trace *trace = log_of(sample("real/gcc12-O2-make-j2.log"));

	cr_assert_str_eq(unit_name_of(trace, 0), "build.log#1");
	cr_assert_str_eq(unit_name_of(trace, 3), "build.log#4");
	trace = log_of(joined("cc -ftime-report -c a.c\ncc -ftime-report -c b.c\n", sample(GCC)));
	cr_assert_str_eq(unit_name_of(trace, 0), "build.log");
	trace = log_of(joined("cc -ftime-report -c a.c\n", joined(sample(GCC), sample(GCC))));
	cr_assert_str_eq(unit_name_of(trace, 0), "build.log#1");
}

/* The number of units, or -1 if the source has failed. */
static long import_bytes(const void *bytes, size_t length)
{
	struct datafile *source = datafile_new("bytes");
	struct input *input = input_open_memory(bytes, length);

	import_any(source, input);
	input_close(input);
	const long count =
		datafile_failure(source) != NULL ? -1 : (long)datafile_unit_count(source);

	datafile_release(source);
	return count;
}

Test(log, unrelated_text_is_passed_over)
{
	static const char *const texts[] = {
		"all: a.o\n\t$(CC) -ftime-report -c a.c\n",
		"a.o: a.c \\\n /usr/include/stdio.h\n",
		"name;count;unit\napples;3;\npears;4;ms\n",
		"\t\"    0.250000 25.0%        24 drive.lower.scan\\n\"\n",
		"1,2,3,4,5,6\n7,8,9,10,11,12\n",
		"# Execution times (seconds)\nx = 1\n# Execution times (seconds)\ny = 2\n",
		"Elapsed time: 0.123 seconds\ntime: 0.500\tloss: 0.25\ntime: 1.250 s\n",
		"TOTAL: 12.50\ncoverage: 87.50 (12%)\n",
		"//===--------------- a.cpp ---------------===//\n",
		"===-------------------===\nRelease notes\n===-------------------===\n",
		"puts(\" phase setup : 0.01 (  0%) 0.00 (  0%) 0.02 (  0%) 1200 kB (  1%)\\n\");\n",
		"{\n\t\"file-search.NumIncluded\": 66\n}\n",
		"{\"$schema\": \"sarif-schema-2.1.0.json\", \"runs\": [{\"results\": []}]}\n",
	};

	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		assert_contains(refusal_of(texts[i]), "no compiler's timings");
		/* With a colour code, every format gets to see it. */
		assert_contains(refusal_of(joined("\x1b[0m", texts[i])), "no compiler's timings");
	}
}

Test(log, a_lone_row_is_found_at_any_offset)
{
	static const char row[] = "\ntime:   0.120; rss:   43MB\texpand_widgets\n";

	for (int offset = 8150; offset < 8200; offset++) {
		const char *text = keep(xasprintf("%*s%s", offset, "", row));

		cr_assert_eq(import_bytes(text, strlen(text)), 1, "at %d", offset);
	}
}

Test(log, a_binary_file_is_passed_over_but_not_a_stray_nul)
{
	char *text = keep(xasprintf("%16s\n%s", "", sample(GCC)));
	const size_t length = strlen(text);

	text[0] = '\0';
	cr_assert_eq(import_bytes(text, length), 1);
	memset(text, 0, 16);
	cr_assert_eq(import_bytes(text, length), 0);
}

Test(log, a_line_past_the_limit_ends_the_reading)
{
	const size_t length = ((size_t)LINES_MAX_MEBIBYTES << 20) + 1;
	char *line = keep(xcalloc(length + 1, 1));

	memset(line, 'x', length);
	assert_contains(refusal_of(joined(line, sample(GCC))),
			"line 1 is longer than the limit of 32 MiB");
	assert_contains(warnings_of(log_of(joined(sample(GCC), line))), "the rest was not read");
}

Test(log, warnings_are_few_however_many_reports_are_torn)
{
	const char *text = sample("real/gcc12-O2-make-j2-torn.log");

	for (int i = 0; i < 5; i++)
		text = joined(text, text);
	struct trace *trace = log_of(text);

	cr_assert_leq(trace_warnings(trace)->count, 25);
	assert_contains(warnings_of(trace), "128 torn reports were skipped in all");
}

static void assert_no_longer(const char *name, size_t length, int64_t part, int64_t whole)
{
	cr_assert_leq(part, whole + whole / 50, "%s cut at %zu: %lld of %lld", name, length,
		      (long long)part, (long long)whole);
}

Test(log, a_report_cut_anywhere_is_never_longer_than_the_whole)
{
	uint64_t seed = 1;

	for (size_t i = 0; i < COUNT_OF(one_of_each); i++) {
		const char *text = sample(one_of_each[i]);
		const struct figures *whole = total_of(log_of(text));

		for (size_t back = 1; back < 90; back++) {
			const size_t size = strlen(text);
			const size_t length =
				back < 50 ? size - back : random_below(&seed, (uint32_t)size);

			if (import_bytes(text, length) <= 0)
				continue;
			const struct figures *part = total_of(log_of(keep(xstrndup(text, length))));

			assert_no_longer(one_of_each[i], length, part->elapsed, whole->elapsed);
			assert_no_longer(one_of_each[i], length, part->cpu, whole->cpu);
		}
	}
}
