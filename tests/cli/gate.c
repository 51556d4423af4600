#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"
#include "tests/support/need.h"

/* Writes a run for each word of `figures`: the fixture `lines`, with that word in place of '?'. */
static void write_runs(const char *name, const char *lines, const char *figures)
{
	char *rest = keep(xstrdup(figures));
	const int before = (int)strcspn(lines, "?");
	const char *text = "";

	for (unsigned run = 0; rest; run++)
		text = keep(xasprintf("%sunit a.c run=%u\n%.*s%s%s\n", text, run, before, lines,
				      strsep(&rest, " "), lines + before + 1));
	fixture_file(name, text);
}

static void write_totals(const char *name, const char *milliseconds)
{
	write_runs(name, "  t e=?", milliseconds);
}

/* A build of the units numbered from `first` to below `end`, each of which takes that long. */
static const char *units(unsigned first, unsigned end, unsigned milliseconds)
{
	const char *text = "";

	for (unsigned unit = first; unit < end; unit++)
		text = keep(xasprintf("%sunit u%u.c flags=-DU%u\n  t e=%u\n", text, unit, unit,
				      milliseconds));
	return text;
}

static void assert_gate(const char *arguments, int status, const char *reason)
{
	const struct outcome outcome = sh("ptview diff --fail-over 5 %s", arguments);

	cr_assert_eq(outcome.status, status, "%s: status %d: %s%s", arguments, outcome.status,
		     outcome.err, outcome.out);
	assert_contains(outcome.err, reason);
}

Test(gate, with_enough_runs_it_ignores_noise)
{
	write_totals("a.pt", "100.1 101 99 100 102 98");
	write_totals("noisy.pt", "90.1 140 95 130 100 120");
	write_totals("slow.pt", "110.1 111 109 110 112 108");
	assert_gate("a.pt noisy.pt", 0, "but within noise");
	assert_gate("a.pt slow.pt", 1, "and beyond noise; the runs allow +");
	assert_gate("--fail-over 15 a.pt slow.pt", 0, "");
}

Test(gate, one_very_slow_run_neither_hides_growth_nor_passes_for_it)
{
	write_totals("a.pt", "200 200 200 200");
	write_totals("slower.pt", "450 450 450 2000");
	write_totals("same.pt", "200 200 200 2000");
	write_totals("uneven-a.pt", "203 198 201 196");
	write_totals("uneven-b.pt", "461 2000 447 452");
	assert_gate("a.pt slower.pt", 1, "beyond noise");
	assert_gate("uneven-a.pt uneven-b.pt", 1, "beyond noise");
	assert_gate("a.pt same.pt", 0, "only its slowest runs show it");
}

Test(gate, a_large_change_that_the_runs_cannot_settle_is_not_passed)
{
	write_totals("a.pt", "200 340 210 420 260 300");
	write_totals("b.pt", "900 330 1700 420 1100 640");
	write_totals("disturbed.pt", "200 200 200 2000");
	write_totals("steady.pt", "450 451 450 452");
	assert_gate("a.pt b.pt", 2, "more runs are needed");
	assert_gate("disturbed.pt steady.pt", 2, "fell by 30.65% (elapsed), but grew by");
}

Test(gate, runs_that_were_taken_in_turn_show_growth_through_busy_spells)
{
	write_totals("a.pt", "100 151 149 102 148 99");
	write_totals("b.pt", "111 166 163 112 164 110");
	assert_gate("a.pt b.pt", 1, "beyond noise");
}

Test(gate, cpu_time_decides_when_elapsed_time_is_mostly_waiting)
{
	write_runs("a.pt", "  t u=200 s=0 e=?", "700 1900 450 1200 800 2600");
	write_runs("slower.pt", "  t u=344 s=0 e=?", "900 600 2100 700 1500 1000");
	write_runs("unlucky.pt", "  t u=200 s=0 e=?", "2900 900 2400 1300 3100 1700");
	assert_gate("a.pt slower.pt", 1, "the total grew by 72.00% (cpu)");
	assert_gate("a.pt unlucky.pt", 0, "much of it is waiting");
}

Test(gate, one_run_that_mostly_waited_for_a_core_is_judged_by_cpu_time)
{
	write_runs("a.pt", "  t u=200 s=0 e=?", "205");
	write_runs("busy.pt", "  t u=204 s=0 e=?", "900");
	write_runs("slower.pt", "  t u=260 s=0 e=?", "900");
	assert_gate("a.pt busy.pt", 0, "so CPU time decides");
	assert_gate("--sort elapsed a.pt busy.pt", 1, "(elapsed)");
	assert_gate("a.pt slower.pt", 1, "(cpu)");
}

Test(gate, a_program_that_sleeps_is_judged_by_elapsed_time)
{
	write_runs("a.pt", "  t u=1 s=0 e=?", "100");
	write_runs("same.pt", "  t u=2 s=0 e=?", "101");
	write_runs("longer.pt", "  t u=1 s=0 e=?", "200");
	assert_gate("a.pt same.pt", 0, "");
	assert_gate("a.pt longer.pt", 1, "(elapsed)");
}

Test(gate, a_glob_of_units_must_hold_the_same_work_too)
{
	fixture_file("a.pt", units(0, 12, 100));
	fixture_file("b.pt", units(10, 11, 200));
	fixture_file("c.pt", units(10, 12, 100));
	assert_gate("--unit '*.c' a.pt b.pt", 2, "different work");
	assert_gate("--unit '*.c' --common a.pt b.pt", 1, "grew by 100.00%");
	assert_gate("--unit 'u1?.c' a.pt c.pt", 0, "");
}

Test(gate, growth_that_missing_units_cancel_is_told)
{
	fixture_file("a.pt", units(0, 6, 100));
	fixture_file("b.pt", units(0, 4, 130));
	assert_gate("a.pt b.pt", 0, "grew by 30.00%, but B lacks 2 of A's");
}

/* Each run has that many units of 50 ms, and one more whose time varies. */
static void write_builds(const char *name, unsigned count, const int varying[4])
{
	const char *text = "";

	for (unsigned run = 0; run < 4; run++)
		for (unsigned unit = 0; unit <= count; unit++)
			text = keep(xasprintf("%sunit u%u.c run=%u\n  t e=%d\n", text, unit, run,
					      unit == 0 ? varying[run] : 50));
	fixture_file(name, text);
}

Test(gate, growth_that_missing_units_leave_within_noise_is_told)
{
	write_builds("a.pt", 4, (int[]){ 100, 141, 79, 120 });
	write_builds("b.pt", 3, (int[]){ 240, 161, 189, 150 });
	assert_gate("a.pt b.pt", 0, "but within noise");
	assert_gate("a.pt b.pt", 0, "grew by 28.85%, but B lacks 1 of A's");
}

Test(gate, clangs_own_trace_is_not_held_against_one_that_has_the_start_up)
{
	need_clang();
	write_file("a.c", "int a(int x) { return x * 3; }\n");
	sh_ok("$CLANG -ftime-trace -c a.c && ptview record -o b.pt -- $CLANG -c a.c");
	assert_gate("a.json b.pt", 2, "A is from Clang's time trace, which lacks Startup");
	assert_gate("b.pt a.json", 2, "B is from Clang's time trace, which lacks Startup");
	assert_gate("--fail-over 100000 --timer ExecuteCompiler a.json b.pt", 0, "");
	assert_lacks(sh_ok("ptview diff a.json b.pt"), "in Startup");
}

Test(gate, a_verdict_stands_only_beside_a_time)
{
	write_totals("a.pt", "100.1 101 99 100");
	write_totals("b.pt", "200.1 201 199 200");
	assert_contains(sh_ok("ptview diff a.pt b.pt | tail -n 1"), "slower");
	assert_lacks(sh_ok("ptview diff --sort calls a.pt b.pt | tail -n 3"), "slower");
}

Test(gate, two_different_single_units_have_nothing_in_common)
{
	fixture_file("a.pt", units(0, 1, 100));
	fixture_file("b.pt", units(1, 2, 70));
	assert_gate("a.pt b.pt", 0, "");
	assert_gate("--common a.pt b.pt", 2, "no unit in common");
}

Test(gate, waiting_that_was_added_to_every_run_is_growth)
{
	write_runs("a.pt", "  t u=200 s=0 e=?", "203 205 202 204");
	write_runs("b.pt", "  t u=200 s=0 e=?", "403 407 402 404");
	assert_gate("a.pt b.pt", 1, "(elapsed)");
}

/* Twenty passes of 50 ms, of which the first is `factor` times slower. Each run is held up in its
 * own. */
static void write_passes(const char *name, unsigned factor, unsigned first_held)
{
	const char *text = "";

	for (unsigned run = 0; run < 6; run++) {
		text = keep(xasprintf("%sunit a.c run=%u\n", text, run));
		for (unsigned pass = 0; pass < 20; pass++) {
			const unsigned held = pass == first_held + run
						      ? (run * factor + first_held) % 6 * 300
						      : 0;

			text = keep(xasprintf("%s  p%u e=%u.%u\n", text, pass,
					      50 * (pass == 0 ? factor : 1) + held,
					      (run * 7 + pass) % 10));
		}
	}
	fixture_file(name, text);
}

Test(gate, rows_that_changed_beyond_noise_trip_it_though_the_total_is_unsure)
{
	write_passes("a.pt", 1, 1);
	write_passes("b.pt", 9, 8);

	json_t *report = sh_json("ptview diff --format json a.pt b.pt");

	cr_assert_str_eq(json_text(report, "total.verdict"), "same");
	cr_assert(json_is_true(json_at(report, "total.unsure")));
	cr_assert_str_eq(json_text(json_row(report, "p0"), "verdict"), "slower");
	assert_gate("a.pt b.pt", 1, "the rows that changed beyond noise add at least");
}

static void write_build(const char *name, const char *unit_lines, const char *build_lines)
{
	fixture_file(name, keep(xasprintf("%sbuild wall=900 s=0 %s\n", unit_lines, build_lines)));
}

Test(gate, the_whole_build_counts_unless_there_is_a_scope)
{
	write_build("a.pt", units(0, 4, 100), "u=500 status=0");
	write_build("b.pt", units(0, 4, 100), "u=800 status=0");
	assert_gate("a.pt b.pt", 1, "the whole build grew by 60.00% (cpu)");
	assert_gate("--timer t a.pt b.pt", 0, "");
	assert_gate("--common a.pt b.pt", 1, "the whole build");
	write_build("part.pt", units(0, 1, 100), "u=150 status=0");
	assert_gate("--common part.pt a.pt", 0, "");
	assert_lacks(sh_ok("ptview diff --common part.pt a.pt"), "Whole build");
}

Test(gate, a_side_that_failed_or_lost_a_unit_cannot_be_judged)
{
	write_build("a.pt", units(0, 4, 100), "u=500 status=0");
	write_build("failed.pt", units(0, 3, 100), "u=400 status=2");
	write_build("kept-going.pt", units(0, 4, 75),
		    "u=400 status=0\n  !failed u3.c reason=killed");
	write_build("lost.pt", units(0, 3, 100), "u=500 status=0\n  !lost u3.c reason=full");
	assert_gate("a.pt failed.pt", 2, "the build of B failed with status 2");
	assert_gate("--common a.pt failed.pt", 2, "the build of B failed with status 2");
	assert_gate("failed.pt a.pt", 2, "the build of A failed");
	assert_gate("a.pt kept-going.pt", 2, "1 compile of B failed");
	assert_gate("a.pt lost.pt", 2, "1 compile of B could not be recorded");
}

Test(gate, a_real_failed_build_cannot_be_judged)
{
	need_plugin();
	write_file("a.c", "int a(int x) { return x * 3; }\n");
	write_file("b.c", "int b(int x) { return x / 3; }\n");
	sh_ok("ptview record -o a.pt -- gcc -c a.c b.c");
	write_file("b.c", "#error stop\n");
	cr_assert_eq(sh("ptview record -o b.pt -- gcc -c a.c b.c").status, 1);
	assert_gate("a.pt b.pt", 2, "the build of B failed with status 1");
}

Test(gate, a_run_that_lacks_a_unit_cannot_be_judged)
{
	fixture_file("a.pt", units(0, 2, 100));
	fixture_file("b.pt", keep(xasprintf("%sunit u0.c run=1\n  t e=100\n", units(0, 2, 100))));
	assert_gate("a.pt b.pt", 2, "the runs of B are not the same work");
}

Test(gate, an_incremental_build_is_judged_only_by_the_common_units)
{
	fixture_file("full.pt", units(0, 12, 100));
	fixture_file("same.pt", units(3, 9, 100));
	fixture_file("slower.pt", units(3, 9, 120));
	assert_gate("full.pt slower.pt", 2,
		    "the sides hold different work (units: 12 in A, 6 in B)");
	assert_gate("slower.pt full.pt", 2, "the sides hold different work");
	assert_gate("--common full.pt same.pt", 0, "");
	assert_gate("--common full.pt slower.pt", 1, "grew by 20.00%");
	assert_gate("--unit u4.c full.pt slower.pt", 1, "grew by 20.00%");
}

Test(gate, a_few_files_added_or_deleted_are_a_real_change)
{
	fixture_file("a.pt", units(0, 12, 100));
	fixture_file("more.pt", units(0, 14, 100));
	assert_gate("a.pt more.pt", 1, "grew by 16.67%");
	assert_gate("more.pt a.pt", 0, "");
	assert_gate("--common a.pt more.pt", 0, "");
}

Test(gate, different_work_is_told_without_a_limit_too_and_common_removes_it)
{
	fixture_file("full.pt", units(0, 12, 100));
	fixture_file("part.pt", units(3, 9, 120));
	fixture_file("other.pt", units(20, 24, 100));

	const struct outcome plain = sh("ptview diff full.pt part.pt");
	json_t *common = sh_json("ptview diff --common --by unit --format json full.pt part.pt");

	assert_contains(plain.err, "--common compares the 6 in both");
	assert_lacks(plain.out, "flags");
	assert_contains(sh_ok("ptview diff --format markdown full.pt part.pt"), "different work");
	cr_assert(json_is_true(
		json_at(sh_json("ptview diff --format json full.pt part.pt"), "different_work")));
	cr_assert(json_is_false(json_at(common, "different_work")));
	cr_assert_eq(json_array_size(json_at(common, "rows")), 6);
	cr_assert_eq(json_figure(common, "total.a.elapsed_ns"), 600 * MS);
	cr_assert_eq(json_figure(common, "total.delta.elapsed_ns"), 120 * MS);
	assert_contains(sh_ok("ptview diff --common full.pt part.pt | grep ^A:"), "600 ms");
	assert_gate("--common full.pt other.pt", 2, "no unit in common");
	assert_gate("--common --by step full.pt part.pt", 2, "--by step");
}
