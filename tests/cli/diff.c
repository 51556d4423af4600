#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"
#include "tests/support/need.h"

static void write_sides(void)
{
	fixture_file("a.pt", "unit a.c\n  parse e=600 u=500 s=0\n  back e=0 u=0 s=0\n"
			     "    ira\n      fn:f e=400 u=400 s=0\n");
	fixture_file("b.pt", "unit a.c\n  parse e=550 u=500 s=0\n  back e=0 u=0 s=0\n"
			     "    ira\n      fn:f e=450 u=400 s=0\n"
			     "    sched2\n      fn:f e=50 u=9 s=4\n");
}

static void assert_ends(const char *arguments, int status, const char *message)
{
	const struct outcome outcome = sh("ptview diff %s", arguments);

	cr_assert_eq(outcome.status, status, "%s: status %d: %s", arguments, outcome.status,
		     outcome.err);
	assert_contains(outcome.err, message);
}

Test(diff, prints_the_headline_and_both_sides, .init = write_sides)
{
	const char *text = sh_ok("ptview diff a.pt b.pt");
	json_t *report = sh_json("ptview diff --format json a.pt b.pt");

	assert_contains(
		text,
		"+50.0 ms (+5.0%): 100% in ira, all of that in f; offset by -50.0 ms in parse");
	assert_contains(text, "untested: 1 run a side, 4 needed");
	cr_assert_eq(json_figure(report, "total.delta.elapsed_ns"), 50 * MS);
	cr_assert_str_eq(json_text(report, "total.verdict"), "untested");
	cr_assert_str_eq(json_text(report, "rows.0.name"), "back");
	cr_assert(json_is_null(json_at(json_row(report, "back > sched2"), "a")));
	assert_contains(sh_ok("ptview diff --format markdown a.pt b.pt"), "sched2");
}

Test(diff, the_gate_trips_only_over_its_limit, .init = write_sides)
{
	assert_ends("--fail-over 4.9 a.pt b.pt", 1, "the total grew by 5.00% (elapsed)");
	assert_ends("--fail-over 5 a.pt b.pt", 0, "");
	assert_ends("--fail-over 0 b.pt a.pt", 0, "");
	assert_ends("--fail-over 0 a.pt a.pt", 0, "");
	assert_contains(sh("ptview diff --fail-over 1%% a.pt b.pt").out, "sched2");
}

Test(diff, the_gate_follows_the_clock_and_the_scope, .init = write_sides)
{
	assert_ends("--fail-over 2 --sort user a.pt b.pt", 0, "");
	assert_ends("--fail-over 0.5 --sort user a.pt b.pt", 1, "1.00% (user)");
	assert_ends("--fail-over 2 --sort name a.pt b.pt", 1, "(elapsed)");
	assert_ends("--fail-over 10 --timer ira a.pt b.pt", 1, "the scope grew by 12.50%");
	assert_ends("--fail-over 20 --function f --by unit a.pt b.pt", 1, "25.00%");
	assert_ends("--fail-over 1 --timer parse a.pt b.pt", 0, "");
	assert_ends("--fail-over 1 --timer sched2 b.pt a.pt", 0, "");
}

Test(diff, a_gate_that_cannot_be_judged_is_an_error, .init = write_sides)
{
	fixture_file("empty.pt", "unit a.c\n");
	fixture_file("elapsed.pt", "unit a.c\n  t e=5\n");
	fixture_file("partial.pt", "unit a.c\n  t e=5\n  other u=1 s=1\n");
	assert_ends("--fail-over 5 empty.pt a.pt", 2, "A is empty");
	assert_ends("--fail-over 5 a.pt empty.pt", 2, "B is empty");
	assert_ends("--fail-over 5 --sort user a.pt elapsed.pt", 2, "B has no total of 'user'");
	assert_ends("--fail-over 5 --sort system a.pt b.pt", 2, "the baseline is 0");
	assert_ends("--fail-over 5 --timer sched2 a.pt b.pt", 2, "A has nothing in the scope");
	assert_ends("--fail-over 5 --timer typo a.pt b.pt", 2, "nothing matches");
	assert_ends("--fail-over 5 a.pt partial.pt", 2, "the total of B is incomplete");
	assert_ends("--fail-over 5 partial.pt a.pt", 2, "the total of A is incomplete");
}

Test(diff, bad_usage, .init = write_sides)
{
	static const char *const limits[] = { "-1", "nan", "inf", "5x", "''", "1e3", "0x10", "." };

	for (size_t i = 0; i < COUNT_OF(limits); i++)
		assert_ends(keep(xasprintf("--fail-over %s a.pt b.pt", limits[i])), 2,
			    "percentage");
	assert_ends("a.pt", 2, "two traces");
	assert_ends("- -", 2, "standard input");
	assert_ends("a.pt missing.pt", 2, "missing.pt");
	assert_ends("--format csv a.pt b.pt b.pt", 2, "one comparison");
}

Test(diff, each_further_trace_is_compared_with_the_first, .init = write_sides)
{
	json_t *reports = sh_json("ptview diff --format json a.pt b.pt a.pt");

	cr_assert_eq(json_figure(reports, "0.total.delta.elapsed_ns"), 50 * MS);
	cr_assert_eq(json_figure(reports, "1.total.delta.elapsed_ns"), 0);
	assert_ends("--fail-over 1 a.pt b.pt a.pt", 1, "grew");
}

Test(diff, no_format_makes_up_a_figure)
{
	static const char *const sides[] = { "unit a.c\n", "unit b.c\n  t e=0\n",
					     "unit c.c\n  x\n    fn:f e=5\n",
					     "unit d.c\n  y\n    fn:g u=5 s=0\n" };

	for (size_t i = 0; i < COUNT_OF(sides); i++)
		fixture_file(keep(xasprintf("%zu.pt", i)), sides[i]);

	const char *text =
		sh_ok("for a in ?.pt; do for b in ?.pt; do for f in text json csv markdown; "
		      "do ptview diff --format $f $a $b 2>&1 || exit; done; done; done");

	assert_lacks(text, "nan");
	assert_lacks(text, "inf");
	assert_ends("--by function 2.pt 3.pt", 0, "no function in common");
}

static const char *const groupings[] = {
	"tree", "timer", "function", "unit", "header", "template"
};

static json_t *diff_samples(const char *by, const char *a, const char *b)
{
	return sh_json("cd $DATA/real && ptview diff --format json --by %s %s %s", by, a, b);
}

static void assert_negated(json_t *forth, json_t *back)
{
	const size_t count = json_array_size(json_at(forth, "rows"));

	cr_assert_eq(json_array_size(json_at(back, "rows")), count);
	for (size_t i = 0; i < count; i++) {
		json_t *row = json_array_get(json_at(forth, "rows"), i);
		json_t *mirror = json_array_get(json_at(back, "rows"), i);

		cr_assert_eq(json_integer_value(json_at(row, "delta.elapsed_ns")),
			     -json_integer_value(json_at(mirror, "delta.elapsed_ns")), "%s",
			     json_text(row, "name"));
		cr_assert(json_equal(json_at(row, "a"), json_at(mirror, "b")));
	}
}

static void assert_laws(const char *a, const char *b)
{
	for (size_t i = 0; i < COUNT_OF(groupings); i++) {
		json_t *forth = diff_samples(groupings[i], a, b);
		json_t *same = diff_samples(groupings[i], b, b);

		cr_assert_eq(json_sum_rows(forth, "delta.self_elapsed_ns"),
			     json_figure(forth, "total.delta.elapsed_ns"), "by %s", groupings[i]);
		assert_negated(forth, diff_samples(groupings[i], b, a));
		assert_negated(same, same);
	}
}

Test(diff, self_changes_add_up_swapping_negates_and_a_trace_equals_itself)
{
	assert_laws("clang14-O2-kernels.time-trace.json", "clang19-O2-kernels.time-trace.json");
	assert_laws("clang14-O0-shapes.time-trace.json", "clang22-O0-shapes.time-trace.json");
	assert_laws("gcc12-O2-kernels.time-report.txt", "gcc15-O2-kernels.time-report.txt");
}

static double matched(const char *a, const char *b)
{
	return json_number_value(json_at(diff_samples("tree", a, b), "matched_percent"));
}

Test(diff, passes_match_across_clang_versions)
{
	const char *clang14 = "clang14-O2-kernels.time-trace.json";
	const char *clang19 = "clang19-O2-kernels.time-trace.json";
	const char *clang22 = "clang22-O2-kernels.time-trace.json";

	cr_assert_geq(matched(clang19, clang22), 95);
	cr_assert_geq(matched(clang14, clang19), 76);
	cr_assert_geq(matched(clang14, clang22), 76);
	json_row(diff_samples("timer", clang19, clang22), "ModuleToFunctionPassAdaptor");
	cr_assert_null(json_find_row(diff_samples("timer", clang14, clang19),
				     "ModuleToFunctionPassAdaptor"));
}

static void compile_with_steps(const char *folder, unsigned steps)
{
	const char *text = "int before(int x) { return x * 3; }\n"
			   "int costly(int *p, int x) {\n";

	for (unsigned i = 0; i < steps; i++)
		text = keep(xasprintf(
			"%sfor (int i = 0; i < x; i++) if (p[i] > %u) p[i + %u] ^= x * i;\n", text,
			i, i));
	write_file("file.c",
		   keep(xasprintf("%sreturn x; }\nint after(int x) { return x / 7; }\n", text)));
	sh_ok("mkdir %s && cp file.c %s && gcc -O2 -fplugin=$BUILD/ptrec.so "
	      "-fplugin-arg-ptrec-out=%s.pt -c %s/file.c",
	      folder, folder, folder, folder);
}

Test(diff, a_costlier_function_of_a_real_file_is_in_the_headline)
{
	need_plugin();
	compile_with_steps("a", 1);
	compile_with_steps("b", 200);

	const char *headline = sh_ok("ptview diff --sort cpu a.pt b.pt | grep '^+'");

	assert_contains(headline, "in costly");
}

Test(diff, a_clock_that_the_traces_lack_gives_rows_in_one_that_they_have)
{
	const char *text =
		sh_ok("cd $DATA/real && ptview diff --sort cpu --format markdown "
		      "clang19-O2-kernels.time-trace.json clang22-O2-kernels.time-trace.json");

	assert_contains(text, "neither side has CPU time");
	assert_contains(text, "InstCombinePass");
	assert_contains(text, "clang-19 to 22");
}
