/* The steps of a build, as each output shows them. */
#include <criterion/criterion.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"

static void write_build(void)
{
	fixture_file("a.pt", "unit a.c\n  parse e=58\n"
			     "build wall=100 u=140 s=10 peak=4096 status=2 cores=2 commit=3fa1c2e\n"
			     "  cc1 a.c from=0 to=60 u=55 s=5 kind=compile peak=1024\n"
			     "  cc1 b.c from=0 to=55 u=50 s=4 kind=compile peak=2048\n"
			     "  ld app from=60 to=100 u=30 s=1 kind=link\n"
			     "  !lost b.c reason=out of reach\n");
}

TestSuite(steps, .init = write_build);

Test(steps, have_their_fields_in_json_after_a_merge)
{
	json_t *report =
		sh_json("ptview merge -o m.pt a.pt && ptview report m.pt --by step --format json");

	cr_assert_str_eq(json_text(report, "rows.0.name"), "ld app");
	cr_assert_str_eq(json_text(report, "rows.0.program"), "ld");
	cr_assert_str_eq(json_text(report, "rows.0.kind"), "link");
	cr_assert_eq(json_figure(report, "rows.0.start_ns"), 60 * MS);
	cr_assert(json_is_null(json_at(report, "rows.0.peak_bytes")));
	cr_assert(json_is_true(json_at(report, "rows.0.on_critical_path")));
	cr_assert(json_is_false(json_at(json_row(report, "cc1 b.c"), "on_critical_path")));
	cr_assert_eq(json_sum_rows(report, "wall_share_ns"), 100 * MS);
	cr_assert_eq(json_sum_rows(report, "cpu_ns"), json_figure(report, "traces.0.build.cpu_ns"));
	cr_assert_eq(json_figure(report, "traces.0.build.status"), 2);
	cr_assert_eq(json_figure(report, "traces.0.build.peak_bytes"), 4096);
	cr_assert_str_eq(json_text(report, "traces.0.build.not_recorded.0.unit"), "b.c");
}

Test(steps, have_their_columns_last_in_csv)
{
	const char *csv = sh_ok("ptview report a.pt --by step --sort peak --top 1 --format csv");

	assert_contains(csv, ",peak_bytes,wall_share_ns,start_ns,program,kind,on_critical_path\n");
	assert_contains(csv, ",2048,27500000,0,cc1,compile,false\n");
}

Test(steps, every_report_opens_with_the_build_and_warns_of_its_trouble)
{
	const struct outcome report = sh("ptview report a.pt");

	assert_contains(report.out,
			"build: 100 ms wall, 150 ms CPU, 1.5 of 2 cores busy, compilers 76%\n");
	assert_contains(report.err, "a.pt: the command failed with status 2\n");
	assert_contains(report.err, "a.pt: b.c was not recorded: out of reach\n");
}

Test(steps, a_trace_without_them_says_so)
{
	fixture_file("old.pt", "unit a.c\n  parse e=1\n");
	assert_contains(sh("ptview report old.pt --by step").err, "no step was recorded");
	cr_assert(json_is_null(
		json_at(sh_json("ptview report old.pt --format json"), "traces.0.build")));
}
