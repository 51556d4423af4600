#include <criterion/criterion.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"

static void gather_shards(void)
{
	sh_ok("mkdir in && cp $DATA/real/clang19-O2-shapes.time-trace.json in/a.json && "
	      "cp $DATA/real/gcc12-O2-shapes-details.time-report.txt in/b.txt && "
	      "gzip <$DATA/real/clang19-O2-kernels.time-report.txt >in/c.txt.gz");
	fixture_file("in/d.pt", "unit d.c\n  parse e=1.000001 u=0.7 s=0.2 mem=-5\n"
				"    fn:main e=2 u=1 s=1 #size=4\n  ~lookup e=3\n");
}

TestSuite(merge, .init = gather_shards);

static void check_same_answers(const char *left, const char *right)
{
	static const char *const kinds[] = { "tree",   "timer",	   "function", "unit",
					     "header", "template", "group" };

	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		json_t *first = sh_json("ptview report --format json --by %s %s", kinds[i], left);
		json_t *second = sh_json("ptview report --format json --by %s %s", kinds[i], right);

		cr_assert_gt(json_array_size(json_at(first, "rows")), 1);
		cr_assert(json_equal(json_at(first, "total"), json_at(second, "total")));
		cr_assert(json_equal(json_at(first, "rows"), json_at(second, "rows")),
			  "%s and %s differ by %s", left, right, kinds[i]);
	}
}

Test(merge, changes_no_figure)
{
	cr_assert_str_empty(sh_ok("ptview merge -o all.pt in"));
	check_same_answers("in", "all.pt");
}

Test(merge, shards_combine_in_any_order)
{
	sh_ok("ptview merge -o ab.pt in/a.json in/b.txt && ptview merge -o dc.pt in/d.pt "
	      "in/c.txt.gz && "
	      "ptview merge -o one.pt ab.pt dc.pt && cat ab.pt | ptview merge -o two.pt dc.pt -");
	check_same_answers("one.pt", "two.pt");
	check_same_answers("one.pt", "in");
}

Test(merge, passes_over_its_own_output_in_a_folder)
{
	sh_ok("ptview merge -o once.pt in && ptview merge -o in/all.pt in && "
	      "ptview merge -o ./in/../in/all.pt in");
	check_same_answers("once.pt", "in/all.pt");
}

Test(merge, a_folder_with_a_merge_of_itself_counts_once)
{
	sh_ok("ptview merge -o once.pt in && ptview merge -o in/half.pt in/a.json in/d.pt && "
	      "ptview merge -o in/all.pt in");
	check_same_answers("once.pt", "in");
	assert_contains(sh("ptview report in").err, "such copies count once");
	check_same_answers("once.pt", "once.pt in/d.pt");
}

Test(merge, can_add_to_its_output)
{
	sh_ok("ptview merge -o all.pt in/a.json in/b.txt && "
	      "ptview merge -o all.pt all.pt in/c.txt.gz in/d.pt");
	check_same_answers("in", "all.pt");
}

Test(merge, keeps_runs_apart)
{
	fixture_file("runs.pt", "unit a.c run=0\n  parse e=10\nunit a.c run=1\n  parse e=20\n");

	json_t *report =
		sh_json("ptview merge -o m.pt runs.pt && ptview report --format json m.pt");

	cr_assert_eq(json_figure(report, "traces.0.runs"), 2);
	cr_assert_eq(json_figure(report, "total.elapsed_ns"), 15 * MS);
}

Test(merge, a_loss_stays_with_the_trace)
{
	const struct outcome outcome =
		sh("head -c 20000 in/a.json >cut.json && ptview merge -o m.pt cut.json");

	cr_assert_eq(outcome.status, 0);
	assert_contains(outcome.err, "warning: cut.json");
	assert_contains(json_text(sh_json("ptview report --format json m.pt"), "warnings.0"),
			"cut.json");
}

Test(merge, a_failure_leaves_the_old_file_and_nothing_else)
{
	sh_ok("mkdir out && echo precious >out/all.pt");

	const struct outcome limited = sh("ulimit -f 1; ptview merge -o out/all.pt in");

	cr_assert_eq(limited.status, 2);
	assert_contains(limited.err, "out/all.pt: File too large");
	cr_assert_eq(sh("ptview merge -o out/all.pt in absent").status, 2);
	cr_assert_str_eq(sh_ok("ls -A out; cat out/all.pt"), "all.pt\nprecious\n");
	assert_contains(sh("ptview merge -o absent/all.pt in").err, "absent/all.pt: No such file");
}

Test(merge, a_forgotten_output_costs_no_input)
{
	const struct outcome outcome = sh("ptview merge -o in/*");

	cr_assert_eq(outcome.status, 2);
	assert_contains(outcome.err, "in/a.json: not a .pt trace");
	sh_ok("cmp in/a.json $DATA/real/clang19-O2-shapes.time-trace.json");
	sh_ok("ptview merge -o plain in/a.json && ptview merge -o plain in");
	check_same_answers("in", "plain");
}
