/* Builds that come from Ninja's log, go out as trace events, or are compared. */
#include <criterion/criterion.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"
#include "tests/support/need.h"

static const char ninja_file[] = "rule nap\n  command = sleep $seconds && touch $out\n"
				 "build p.c p.h: nap\n  seconds = 0.2\n"
				 "build a.o: nap p.h\n  seconds = 0.1\n"
				 "build b.o: nap\n  seconds = 0.05\n"
				 "build app: nap a.o b.o\n  seconds = 0.05\n";

static void run_ninja(void)
{
	need_program("ninja");
	write_file("build.ninja", ninja_file);
	sh_ok("ninja -j2");
}

Test(whole_build, the_log_of_a_real_ninja_opens_on_its_last_build)
{
	run_ninja();

	json_t *report = sh_json("ptview report --format json .ninja_log");

	cr_assert_str_eq(json_text(report, "by"), "step");
	cr_assert_geq(json_figure(json_row(report, "p.c"), "elapsed_ns"), 200 * MS);
	cr_assert(json_is_null(json_at(json_row(report, "p.c"), "cpu_ns")));
	cr_assert(json_is_true(json_at(json_row(report, "app"), "on_critical_path")));
	cr_assert_eq(json_sum_rows(report, "calls"), 4);
	cr_assert_eq(json_sum_rows(report, "wall_share_ns"),
		     json_figure(report, "traces.0.build.wall_ns"));
	report = sh_json("rm b.o && ninja >/dev/null && ptview report --format json .ninja_log");
	cr_assert_eq(json_sum_rows(report, "calls"), 2);
	cr_assert_geq(json_figure(json_row(report, "b.o"), "elapsed_ns"), 50 * MS);
}

Test(whole_build, a_log_adds_nothing_to_the_traces_beside_it)
{
	run_ninja();
	sh_ok("mkdir dep && sed s/app/lib/ .ninja_log >dep/.ninja_log");
	fixture_file("units.pt", "unit a.c\n  parse e=7\n");
	cr_assert_eq(json_figure(sh_json("ptview report --format json ."), "total.elapsed_ns"),
		     7 * MS);
	cr_assert_eq(json_sum_rows(sh_json("ptview report --by step --format json ."), "calls"), 4);
	fixture_file("steps.pt", "build wall=9\n  ninja from=0 to=9\n");

	json_t *report = sh_json("ptview report --by step --format json .");

	cr_assert_eq(json_figure(report, "traces.0.build.wall_ns"), 9 * MS);
	assert_contains(sh("ptview report .").err, "Ninja's log is left out");
}

static void write_build(void)
{
	fixture_file("a.pt", "unit a.c\n  parse e=58\n"
			     "build id=7 wall=100.000001 u=140 s=10 peak=4096 status=2 cores=2\n"
			     "  make from=1 to=99 u=1 s=1\n"
			     "    gcc a.c from=2 to=60 u=0 s=0\n"
			     "      cc1 a.c from=2 to=60 u=55 s=5 kind=compile peak=1024 unit=a.c\n"
			     "    cc1 \"b\\.c from=2.000123 to=55 u=50 s=4 kind=compile out=b.o\n"
			     "    ld app from=61 to=98 kind=link in=b.o\n"
			     "  !lost b.c reason=out of reach\n");
	sh_ok("ptview report a.pt --format chrome >steps.json");
}

Test(whole_build, trace_events_follow_the_specification, .init = write_build)
{
	json_t *events = json_at(sh_json("cat steps.json"), "traceEvents");
	double busy = 0;

	for (size_t i = 0; i < json_array_size(events); i++) {
		json_t *event = json_array_get(events, i);

		cr_assert_not_null(strstr("MXiC", json_text(event, "ph")));
		cr_assert(json_is_string(json_at(event, "name")));
		cr_assert(json_is_number(json_at(event, "ts")));
		cr_assert(json_is_integer(json_at(event, "pid")));
		cr_assert(json_is_integer(json_at(event, "tid")));
		if (strcmp(json_text(event, "ph"), "X") == 0)
			busy += json_number_value(json_at(event, "dur"));
	}
	/* In microseconds: make alone, the two compiles, and the link. */
	cr_assert_float_eq(busy, 3000 + 58000 + 52999.877 + 37000, 1e-6);
}

Test(whole_build, trace_events_are_read_back_to_the_same_figures, .init = write_build)
{
	json_t *original = sh_json("ptview report a.pt --by step --format json");
	json_t *copy = sh_json("ptview report steps.json --format json");
	json_t *both = sh_json("ptview report . --by step --format json");

	cr_assert(json_equal(json_at(original, "rows"), json_at(copy, "rows")));
	cr_assert(json_equal(json_at(original, "traces.0.build"), json_at(copy, "traces.0.build")));
	cr_assert(json_equal(json_at(original, "rows"), json_at(both, "rows")));
	assert_contains(sh("head -n 9 steps.json | ptview report -").err,
			"the steps after it are left out");
}

Test(whole_build, trace_events_need_steps_and_one_trace, .init = write_build)
{
	fixture_file("old.pt", "unit a.c\n  parse e=1\n");
	assert_contains(sh("ptview report old.pt --format chrome").err,
			"old.pt: no steps to write");
	cr_assert_eq(sh("ptview diff a.pt a.pt --format chrome").status, 2);
	cr_assert_eq(sh("ptview report a.pt --unit a.c --format chrome").status, 2);
}

static void write_sides(void)
{
	fixture_file("a.pt", "unit a.c\n  parse e=60\nbuild wall=100 u=100 s=0\n"
			     "  cc1 a.c from=0 to=60 u=60 s=0 kind=compile\n"
			     "  as /tmp/ccA1b2C3.s from=60 to=70 u=10 s=0\n"
			     "  strip /old/out/app from=70 to=80 u=10 s=0\n"
			     "  ld /old/out/app from=80 to=100 u=20 s=0\n");
	fixture_file("b.pt", "unit a.c\n  parse e=30\nbuild wall=150 u=150 s=0\n"
			     "  cc1 a.c from=0 to=30 u=30 s=0 kind=compile\n"
			     "  as /tmp/ccZ9y8X7.s from=30 to=40 u=10 s=0\n"
			     "  strip /new/out/app from=40 to=50 u=10 s=0\n"
			     "  ld /new/out/app from=50 to=150 u=100 s=0 kind=link\n");
}

Test(whole_build, steps_are_matched_across_checkouts_and_temporary_names, .init = write_sides)
{
	json_t *report = sh_json("ptview diff a.pt b.pt --by step --format json");

	cr_assert_eq(json_array_size(json_at(report, "rows")), 4);
	cr_assert_eq(json_figure(json_row(report, "ld out/app"), "delta.elapsed_ns"), 80 * MS);
	cr_assert_str_eq(json_text(json_row(report, "ld out/app"), "kind"), "link");
	cr_assert_eq(json_figure(json_row(report, "as /tmp/cc*.s"), "delta.elapsed_ns"), 0);
}

Test(whole_build, every_format_says_when_build_and_compilers_diverge, .init = write_sides)
{
	static const char *const formats[] = { "text", "markdown", "json" };

	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		const char *output = sh_ok("ptview diff a.pt b.pt --format %s", formats[i]);

		assert_contains(output, "The build got slower");
		assert_contains(output, "in ld out/app");
	}
	cr_assert(json_is_true(
		json_at(sh_json("ptview diff a.pt b.pt --format json"), "build_change.diverges")));
	assert_contains(sh_ok("ptview diff b.pt a.pt"),
			"faster (wall -33%), but its compilers slower");
	assert_contains(sh_ok("ptview diff a.pt b.pt --by step"), "in the compiles, -30.0 ms");
	assert_contains(sh_ok("ptview diff a.pt a.pt"), "Whole build: 100 ms to 100 ms wall");
}

Test(whole_build, a_step_that_explains_next_to_nothing_is_not_named)
{
	fixture_file("a.pt", "unit a.c\n  parse e=900\nbuild wall=920 u=920 s=0\n"
			     "  cc1 a.c from=0 to=900 u=900 s=0 kind=compile\n"
			     "  ld app from=900 to=920 u=20 s=0\n");
	fixture_file("b.pt", "unit a.c\n  parse e=600\nbuild wall=618 u=618 s=0\n"
			     "  clang a.c from=0 to=600 u=600 s=0 kind=compile\n"
			     "  ld app from=600 to=618 u=18 s=0\n");
	assert_contains(sh_ok("ptview diff a.pt b.pt"), "618 ms wall, -33%; CPU -33%\n");
}

/* The build takes `wall` in each run. */
static void write_noisy_runs(const char *name, const int compiles[4], int wall)
{
	const char *text = "";

	for (int run = 0; run < 4; run++)
		text = keep(xasprintf(
			"%sunit a.c run=%d\n  parse e=%d\nbuild run=%d id=%d wall=%d u=%d s=0\n"
			"  awk from=0 to=%d u=9 s=0\n",
			text, run, compiles[run], run, run + 1, wall, wall, wall));
	fixture_file(name, text);
}

Test(whole_build, compilers_are_not_called_faster_within_noise)
{
	write_noisy_runs("a.pt", (int[]){ 100, 141, 80, 120 }, 200);
	write_noisy_runs("unsure.pt", (int[]){ 110, 71, 120, 90 }, 300);
	write_noisy_runs("faster.pt", (int[]){ 10, 11, 10, 11 }, 300);
	assert_lacks(sh_ok("ptview diff a.pt unsure.pt"), "its compilers faster");
	assert_contains(sh_ok("ptview diff a.pt faster.pt"), "its compilers faster");
}
