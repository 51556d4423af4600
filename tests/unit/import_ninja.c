#include <criterion/criterion.h>

#include "common/base/string_builder.h"
#include "common/load/load.h"
#include "common/trace/builds.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

/* Times of modification: a run that began at second 0, 10 or 20 after this prefix. */
#define AT "17000000"

static struct trace *log_of(const char *text)
{
	return must_load(write_file("log", text));
}

static const char *steps_of(struct trace *trace)
{
	const struct build *build = builds_at(trace, 0);
	struct string_builder names = { 0 };

	for (uint32_t i = 0; i < build->step_count; i++) {
		string_builder_separate(&names, " ");
		string_builder_add(&names, "%s", label_name(build->steps[i].name));
	}
	return keep(string_builder_finish(&names));
}

Test(import_ninja, gives_elapsed_times_and_leaves_the_rest_unknown)
{
	struct trace *trace = log_of("# ninja log v5\r\n"
				     "0\t1200\t1700000000\tout/large.o\t1f\r\n"
				     "3\t703\t1700000001\tout/small one.o\t2f  \r\n"
				     "1200\t1600\t1700000002\tlibx.a\t3f\r\n");
	const struct rows *rows = rows_by(trace, LABEL_STEP);

	cr_assert_eq(must_find_row(rows, "out/small one.o")->total.elapsed, 700 * MS);
	cr_assert_eq(rows_total(rows)->elapsed, 2300 * MS);
	cr_assert_not(rows_total(rows)->known & HAS_CPU);
	cr_assert_not(rows_have_reserved(rows, METRIC_PEAK));
	cr_assert_eq(builds_summary(trace).whole.elapsed, 1600 * MS);
	cr_assert_eq(builds_summary(trace).status, BUILD_UNKNOWN);
	cr_assert_eq(builds_at(trace, 0)->steps[2].kind, STEP_ARCHIVE);
	cr_assert_str_empty(warnings_of(trace));
}

Test(import_ninja, a_command_with_several_outputs_counts_once)
{
	struct trace *trace = log_of("# ninja log v7\n0\t9\t1\tp.c\taa\n0\t9\t1\tp.h\taa\n"
				     "0\t9\t1\tq.c\tbb\n");

	cr_assert_str_eq(steps_of(trace), "p.c q.c");
	cr_assert_eq(builds_at(trace, 0)->steps[0].outputs.count, 2);
}

Test(import_ninja, only_the_last_build_is_read)
{
	/* Its times go back; an output recurs; the outputs of the run before are older. */
	cr_assert_str_eq(steps_of(log_of("# ninja log v5\n0\t50\t1\ta\t1\n0\t20\t2\tb\t2\n")), "b");
	cr_assert_str_eq(steps_of(log_of("# ninja log v6\n0\t5\t1\ta\t1\n5\t9\t1\tapp\t3\n"
					 "0\t20\t2\tb\t2\n20\t30\t2\tapp\t3\n")),
			 "b app");
	cr_assert_str_eq(steps_of(log_of("# ninja log v5\n0\t50\t" AT "00040000001\ta\t1\n"
					 "1\t900\t" AT "10890000001\tb\t2\n")),
			 "b");
}

Test(import_ninja, a_real_log_of_two_runs_gives_the_second)
{
	struct trace *trace = must_load(data_path("real/ninja1.11-two-runs.ninja_log"));

	cr_assert_str_eq(steps_of(trace), "obj/b.o app");
	cr_assert_eq(rows_total(rows_by(trace, LABEL_STEP))->elapsed, 302 * MS);
	cr_assert_str_empty(warnings_of(trace));
}

Test(import_ninja, whole_seconds_tell_runs_apart_too)
{
	cr_assert_str_eq(steps_of(log_of("# ninja log v5\n0\t900\t1700000000\ta\t1\n"
					 "2\t500\t1700000060\tb\t2\n")),
			 "b");
}

Test(import_ninja, a_first_step_that_left_its_output_alone_is_kept)
{
	cr_assert_str_eq(steps_of(log_of("# ninja log v5\n0\t50\t" AT "00040000001\tversion.h\t1\n"
					 "50\t900\t" AT "10890000001\tb\t2\n")),
			 "version.h b");
}

Test(import_ninja, a_rewritten_log_is_read_by_the_age_of_its_outputs)
{
	struct trace *trace = log_of("# ninja log v5\n"
				     "500\t900\t" AT "20899000001\tapp\t3\n"
				     "0\t70\t" AT "10069000001\told.o\t1\n"
				     "0\t500\t" AT "20480000001\tnew.o\t2\n");

	cr_assert_str_eq(steps_of(trace), "new.o app");
	assert_contains(warnings_of(trace), "Ninja has rewritten the log");
}

Test(import_ninja, real_logs_that_ninja_rewrote_give_their_last_run)
{
	static const char *const names[] = { "real/ninja1.11-restat.ninja_log",
					     "real/ninja1.12-restat.ninja_log",
					     "real/ninja1.13-restat.ninja_log" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct trace *trace = must_load(data_path(names[i]));

		cr_assert_str_eq(steps_of(trace), "a.o app", "%s", names[i]);
		assert_contains(warnings_of(trace), "Ninja has rewritten the log");
	}
}

Test(import_ninja, damage_and_other_versions_are_named)
{
	const char *path = write_file("new", "# ninja log v8\n0\t5\t1\ta\t1\n");
	char *error;

	assert_contains(warnings_of(log_of("# ninja log v5\n0\t5\t1\ta\t1\n5\t9\t1\tb")),
			"line 3: not an entry of a Ninja log");
	cr_assert_null(load_trace(&path, 1, NULL, &error));
	assert_contains(keep(error), "version 8; ptview reads versions 5 to 7");
}
