#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"
#include "tests/support/need.h"

/* A stand-in for a compiler linked with libptrec: it leaves a fixed trace where it is told to. */
static void write_compiler(void)
{
	fixture_file("fast.pt", "unit a.c\n  parse e=100\n  ira e=100\n");
	fixture_file("slow.pt", "unit a.c\n  parse e=100\n  ira e=150\n");
	write_file("compile", "echo $1 >>order; echo chatter; cp $1.pt \"$PTREC_OUT/$$.pt\"\n");
	sh_ok("mkdir tmp");
}

TestSuite(bench, .init = write_compiler);

Test(bench, interleaves_six_runs_after_a_warm_up)
{
	json_t *report =
		sh_json("TMPDIR=$PWD/tmp ptview bench --prepare 'echo prepare >>order' "
			"-o out/deep --by timer --format json 'sh compile fast' 'sh compile slow'");
	const char *expected = "";

	for (int round = 0; round < 7; round++)
		expected = keep(xasprintf("%sprepare\nfast\nprepare\nslow\n", expected));
	cr_assert_str_eq(read_file(scratch_path("order"), NULL), expected);
	cr_assert_eq(trace_run_count(must_load(scratch_path("out/deep/a.pt"))), 6);
	cr_assert_eq(trace_run_count(must_load(scratch_path("out/deep/b.pt"))), 6);
	cr_assert_eq(json_figure(report, "total.delta.elapsed_ns"), 50 * MS);
	cr_assert_str_eq(json_text(json_row(report, "ira"), "verdict"), "slower");
	cr_assert_str_eq(json_text(json_row(report, "parse"), "verdict"), "same");
	cr_assert_str_eq(sh_ok("ls -A tmp"), "");
}

Test(bench, shows_progress_replaces_old_runs_and_takes_a_limit)
{
	sh_ok("ptview bench --runs 3 'sh compile fast' 'sh compile fast'");

	const struct outcome outcome = sh("ptview bench --runs 2 --warmup 0 --fail-over 5 'sh "
					  "compile fast' 'sh compile slow'");

	cr_assert_eq(outcome.status, 1, "%s", outcome.err);
	assert_contains(outcome.err, "run 2 of 2");
	assert_lacks(outcome.err, "warm-up");
	assert_lacks(outcome.err, "chatter");
	assert_contains(outcome.out, "untested: 2 runs a side, 4 needed");
	cr_assert_eq(trace_run_count(must_load(scratch_path("a.pt"))), 2);
}

Test(bench, shown_output_stays_out_of_the_table)
{
	const struct outcome outcome =
		sh("ptview bench --runs 1 --show-output 'sh compile fast' 'sh compile slow'");

	assert_contains(outcome.err, "chatter");
	assert_lacks(outcome.out, "chatter");
}

static void assert_fails(const char *arguments, const char *message)
{
	const struct outcome outcome = sh("TMPDIR=$PWD/tmp ptview bench %s", arguments);

	cr_assert_eq(outcome.status, 2, "%s: status %d: %s", arguments, outcome.status,
		     outcome.err);
	assert_contains(outcome.err, message);
	cr_assert_str_eq(sh_ok("ls -A tmp"), "");
}

Test(bench, a_failure_is_shown_and_leaves_earlier_traces)
{
	sh_ok("cp slow.pt a.pt");
	assert_fails("'sh compile fast' 'echo oh$((1+1)); exit 3'",
		     "| oh2\nptview: command B failed with status 3");
	assert_fails("--prepare false 'sh compile fast' 'sh compile slow'", "--prepare failed");
	assert_fails("true true", "try --prepare");
	sh_ok("cmp slow.pt a.pt");
}

Test(bench, a_file_that_is_no_trace_is_left_alone_and_nothing_runs)
{
	write_file("b.pt", "precious");
	assert_fails("'sh compile fast' 'sh compile slow'", "b.pt: not a .pt trace");
	cr_assert_str_eq(read_file(scratch_path("b.pt"), NULL), "precious");
	sh_ok("test ! -e order && test ! -e a.pt");
}

Test(bench, bad_usage_runs_nothing)
{
	assert_fails("'sh compile fast'", "two commands");
	assert_fails("--runs 0 'sh compile fast' 'sh compile slow'", "--runs");
	assert_fails("-o compile/out 'sh compile fast' 'sh compile slow'", "compile/out");
	sh_ok("test ! -e order");
}

Test(bench, an_interrupt_keeps_the_complete_rounds)
{
	const struct outcome outcome =
		sh("touch order; TMPDIR=$PWD/tmp ptview bench --warmup 0 --prepare "
		   "'test $(wc -l <order) -lt 5 || kill -TERM $PPID' 'sh compile fast' 'sh compile "
		   "slow'");

	cr_assert_eq(outcome.status, 128 + SIGTERM, "%d: %s", outcome.status, outcome.err);
	cr_assert_eq(trace_run_count(must_load(scratch_path("a.pt"))), 2);
	cr_assert_eq(trace_run_count(must_load(scratch_path("b.pt"))), 2);
	cr_assert_str_eq(sh_ok("ls -A tmp"), "");
}

Test(bench, compares_real_compiles)
{
	need_plugin();
	write_file("f.c", "int f(int *p, int n) { int s = 0; while (n--) s += *p++; return s; }\n");

	json_t *report = sh_json("ptview bench --runs 4 --by timer --format json "
				 "'gcc -O0 -c f.c' 'gcc -O2 -c f.c'");

	cr_assert_str_neq(json_text(report, "total.verdict"), "untested");
	cr_assert(json_is_null(json_at(json_row(report, "pre"), "a")));
	cr_assert_str_eq(json_text(report, "differences.0.a"), "-O0");
	cr_assert_str_eq(json_text(report, "differences.0.b"), "-O2");
}

/* Each call of `sh uneven NAME` takes the next of the times, round and round. */
static void write_uneven(const char *name, const int *milliseconds, size_t count)
{
	for (size_t i = 0; i < count; i++)
		fixture_file(keep(xasprintf("%s%zu.pt", name, i)),
			     keep(xasprintf("unit a.c\n  t e=%d\n", milliseconds[i])));
	write_file(
		"uneven",
		keep(xasprintf("echo >>$1; cp $1$(($(wc -l <$1) %% %zu)).pt \"$PTREC_OUT/$$.pt\"\n",
			       count)));
}

static uint32_t runs_taken(const char *arguments, const char *a, const char *b)
{
	const struct outcome outcome =
		sh("ptview bench --warmup 0 %s 'sh uneven %s' 'sh uneven %s'", arguments, a, b);
	const uint32_t runs = trace_run_count(must_load(scratch_path("b.pt")));

	cr_assert_eq(trace_run_count(must_load(scratch_path("a.pt"))), runs);
	cr_assert_eq(strstr(outcome.err, "taking more") != NULL, runs > 6, "%s", outcome.err);
	return runs;
}

Test(bench, takes_more_runs_while_the_limit_is_in_doubt_unless_told_how_many)
{
	write_uneven("before", (const int[]){ 100, 160, 130 }, 3);
	write_uneven("after", (const int[]){ 137, 105, 168 }, 3);
	write_uneven("doubled", (const int[]){ 400, 640, 520 }, 3);
	cr_assert_eq(runs_taken("--fail-over 5", "before", "after"), 30);
	cr_assert_eq(runs_taken("--fail-over 5 --runs 6", "before", "after"), 6);
	cr_assert_eq(runs_taken("", "before", "after"), 6);
	cr_assert_eq(runs_taken("--fail-over 5", "before", "doubled"), 6);
}
