/* ptview history, printed; and the recipes of its manual on a real repository. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "tests/support/commits.h"
#include "tests/support/fixture.h"
#include "tests/support/json.h"
#include "tests/support/need.h"

#define HISTORY "ptview history --format json "
#define COMMITS 12
#define STEP 7

/* From STEP on, <regex> adds 150 ms. */
static struct commit *stepping(void)
{
	struct commit *commits = keep(xcalloc(COMMITS, sizeof(*commits)));

	for (size_t i = STEP; i < COMMITS; i++)
		commits[i].regex = 150;
	return commits;
}

static size_t length_of(json_t *report, const char *path)
{
	return json_array_size(json_at(report, path));
}

Test(history, a_shift_has_its_commit_its_size_and_its_cause)
{
	commits_write(stepping(), COMMITS);

	json_t *report = sh_json(HISTORY "traces");

	cr_assert_eq(length_of(report, "points"), COMMITS);
	cr_assert_str_eq(json_text(report, "points.7.name"), "07.pt");
	cr_assert_str_eq(json_text(report, "points.7.commit"), "c070000ffff");
	cr_assert_eq(json_figure(report, "points.7.total.elapsed_ns"),
		     json_figure(sh_json("ptview report --format json traces/07.pt"),
				 "total.elapsed_ns"));
	cr_assert_eq(length_of(report, "changes"), 1);
	cr_assert_eq(length_of(report, "creep"), 0);
	cr_assert_str_eq(json_text(report, "changes.0.at"), "07.pt");
	cr_assert_lt(llabs(json_figure(report, "changes.0.change_ns") - 150 * MS), 10 * MS);
	assert_contains(json_text(report, "changes.0.headline"), "c070000: +1");
	assert_contains(json_text(report, "changes.0.headline"),
			" in regex, through util/codecs.h");
	cr_assert_str_eq(json_text(report, "changes.0.compare.0"), "traces/06.pt");
	cr_assert_str_eq(json_text(report, "changes.0.causes.0.through"), "util/codecs.h");
	cr_assert_str_eq(json_text(report, "rows.0.name"), "parse");
	cr_assert_str_eq(json_text(report, "rows.0.changes.0.at"), "07.pt");
	cr_assert_eq(length_of(report, "rows.1.changes"), 0);
}

Test(history, a_shift_says_that_the_compiler_changed)
{
	sh_ok("mkdir traces");
	for (int i = 0; i < COMMITS; i++)
		fixture_file(
			keep(xasprintf("traces/%02d.pt", i)),
			keep(xasprintf("unit a.c compiler=GCC%d.1\n  parse e=%d\n  ira e=%d\n",
				       i < STEP ? 12 : 14, 100 + i % 3, i < STEP ? 100 : 160)));
	assert_contains(sh_ok("ptview history traces/*"), "%), GCC12 to 14, ");
}

Test(history, paths_keep_their_order_and_a_directory_that_of_recording)
{
	commits_write(stepping(), COMMITS);
	cr_assert_lt(json_figure(sh_json(HISTORY "$(ls -r traces/*)"), "changes.0.change_ns"), 0);
	sh_ok("mkdir timed && echo notes >timed/README");
	fixture_file("timed/a.pt", "unit a.c start=2026-03-02T00:00:00Z\n  parse e=1\n");
	fixture_file("timed/b.pt", "unit a.c start=2026-03-01T00:00:00.5Z\n  parse e=1\n");
	fixture_file("timed/c.pt", "unit a.c start=2026-03-01T00:00:00Z\n  parse e=1\n");

	json_t *report = sh_json(HISTORY "timed traces/00.pt");

	cr_assert_eq(length_of(report, "points"), 4);
	cr_assert_str_eq(json_text(report, "points.0.name"), "c.pt");
	cr_assert_str_eq(json_text(report, "points.1.name"), "b.pt");
	cr_assert_str_eq(json_text(report, "points.3.name"), "00.pt");
	assert_contains(json_text(report, "warnings.0"), "timed: skipped 1 unrelated file");
	cr_assert_eq(json_figure(sh_json(HISTORY "timed traces"), "points.0.units"), 3);
}

Test(history, bad_points_are_marked_and_skipped)
{
	struct commit *commits = stepping();

	commits[STEP - 1] = (struct commit){ .slower = -0.8, .status = 2 };
	commits_write(commits, COMMITS);
	sh_ok("cd traces && truncate -s -20 01.pt && echo junk >02.pt && "
	      "printf XXXX | dd of=09.pt bs=1 seek=150 conv=notrunc 2>&1");

	const struct outcome outcome = sh("ptview history traces/* traces/12.pt");
	json_t *report = sh_json(HISTORY "traces/* traces/12.pt");

	cr_assert_eq(outcome.status, 0);
	assert_contains(outcome.out, "13 points, 5 skipped");
	assert_contains(outcome.out, "somewhere in c060000..c070000");
	assert_contains(outcome.err, "c060000 (06.pt) is skipped: the build failed with status 2");
	assert_contains(outcome.err, "12.pt is skipped: No such file or directory");
	assert_contains(json_text(report, "points.1.skipped"), "cut short");
	assert_contains(json_text(report, "points.9.skipped"), "damaged");
	cr_assert(json_is_null(json_at(report, "points.2.total")));
	cr_assert(json_is_null(json_at(report, "rows.0.values.6")));
	cr_assert_eq(length_of(report, "changes"), 1);
	cr_assert_str_eq(json_text(report, "changes.0.from"), "05.pt");
	cr_assert_eq(length_of(sh_json(HISTORY "traces"), "points"), COMMITS);
}

Test(history, an_incremental_build_is_skipped)
{
	const char *unit = "  parse e=100\n";
	const char *full =
		keep(xasprintf("unit a.c\n%sunit b.c\n%sunit c.c\n%s", unit, unit, unit));

	for (int i = 0; i < 5; i++)
		fixture_file(keep(xasprintf("%d.pt", i)),
			     i == 3 ? "unit a.c\n  parse e=100\n" : full);
	assert_contains(json_text(sh_json(HISTORY "*.pt"), "points.3.skipped"),
			"it has 1 unit, where the points around it have 3");
}

Test(history, waiting_and_one_slow_run_are_no_shift)
{
	struct commit commits[COMMITS] = { [4].slower = 1, [COMMITS - 1].ira = 300 };

	for (size_t i = STEP; i < COMMITS; i++)
		commits[i].waiting = 2;
	commits_write(commits, COMMITS);

	const char *text = sh_ok("ptview history traces");

	assert_contains(text, "no change found");
	assert_contains(text, "CPU time");
	assert_contains(text, "c110000, the last point, is +3");
	assert_contains(sh_ok("ptview history --sort elapsed traces"), "it may be the machine");
}

Test(history, creep_is_reported_with_its_cause)
{
	struct commit commits[20] = { 0 };

	for (size_t i = 0; i < COUNT_OF(commits); i++)
		commits[i].ira = 8.0 * (double)i;
	commits_write(commits, COUNT_OF(commits));

	json_t *report = sh_json(HISTORY "traces");

	cr_assert_eq(length_of(report, "changes"), 0);
	cr_assert_lt(llabs(json_figure(report, "creep.0.change_ns") - 152 * MS), 15 * MS);
	assert_contains(json_text(report, "creep.0.headline"),
			"c000000 to c190000: slow creep of +1");
	assert_contains(json_text(report, "creep.0.headline"), " in ira");
}

Test(history, every_grouping_and_a_scope_give_rows)
{
	static const char *const groupings[] = { "tree",  "phase",     "source", "function", "unit",
						 "group", "directory", "file",	 "template" };

	commits_write(stepping(), COMMITS);
	for (size_t i = 0; i < COUNT_OF(groupings); i++)
		cr_assert_str_eq(
			json_text(sh_json(HISTORY "--by %s traces", groupings[i]), "changes.0.at"),
			"07.pt");

	json_t *chains = sh_json(HISTORY "--by header --chains --top 2 traces");

	cr_assert_str_eq(json_text(chains, "rows.1.path.0"), "util/codecs.h");
	cr_assert_eq(json_figure(chains, "rows.1.values.0"), 0);
	cr_assert_eq(length_of(sh_json(HISTORY "--unit b.cc traces"), "changes"), 0);
	assert_contains(sh_ok("ptview history --header regex traces"), "ms (new)");
}

Test(history, a_slower_step_is_named)
{
	for (int i = 0; i < 8; i++)
		fixture_file(keep(xasprintf("%d.pt", i)),
			     keep(xasprintf("unit a.c\n  parse e=90 u=90 s=0\n"
					    "build wall=%d u=%d s=0 status=0\n"
					    "  cc1 a.c from=0 to=100 u=100 s=0 kind=compile\n"
					    "  ld app from=100 to=%d u=%d s=0 kind=link\n",
					    i < 4 ? 150 : 250, i < 4 ? 150 : 250, i < 4 ? 150 : 250,
					    i < 4 ? 50 : 150)));
	assert_contains(sh_ok("ptview history *.pt"), "no change found");
	assert_contains(sh_ok("ptview history --by step *.pt"),
			"4.pt: +100 ms (+67%), all in ld app");
}

Test(history, text_suits_the_locale_and_markdown_quotes_names)
{
	commits_write(stepping(), COMMITS);
	assert_contains(sh_ok("LC_ALL=C ptview history --by header traces"),
			"new  c070000  _______#####  regex\n");
	assert_contains(sh_ok("LC_ALL=C.UTF-8 ptview history --by header traces"), "▁▁▁▁▁▁▁█████");
	sh_ok("mv traces '@a|b'");

	const char *markdown = sh_ok("ptview history --by header --top 1 --format markdown @*");

	assert_contains(markdown, "**History of `@a|b:` 12 points");
	assert_contains(markdown, "\n- c070000: +1");
	assert_contains(markdown, "| `▁▁▁▁▁▁▁█████` | `c070000` | ");
	assert_contains(markdown, "2 more rows left out");
}

Test(history, trouble_is_named)
{
	static const char *const cases[][2] = {
		{ "nowhere", "nowhere: No such file or directory" },
		{ "empty", "empty: the directory holds no traces" },
		{ "a b", "none of the 2 points can be used; a: No such file" },
		{ "-", "a pipe" },
		{ "--format csv traces", "text, json or markdown" },
		{ "--order a traces", "--order" },
		{ "--timer nope traces", "nothing matches timer nope" },
		{ "--sort memory traces", "no point has a total of 'memory'" },
	};

	commits_write(stepping(), 3);
	sh_ok("mkdir empty");
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct outcome outcome = sh("ptview history %s", cases[i][0]);

		cr_assert_eq(outcome.status, 2, "%s", cases[i][0]);
		assert_contains(outcome.err, cases[i][1]);
	}
	assert_contains(sh_ok("ptview history traces"), "too few points to find a change: 3 of");
}

/* Eight commits, of which the third does not compile and the sixth adds a large header. */
static void make_repository(void)
{
	need_plugin();
	need_program("git");
	write_file("make.sh",
		   "set -e\n"
		   "mkdir bin project\n"
		   "awk '/^.Ed/ { file = \"\" } /^# [a-z-]*\\.sh/ { file = \"bin/\" $2; "
		   "print \"#!/bin/sh\" >file } file { sub(/\\\\e$/, \"\\\\\"); print >file }' "
		   "\"$ROOT/man/ptview-history.1\"\n"
		   "chmod +x bin/*\n"
		   "cd project && git init -q && echo '#include \"api.h\"' >a.c && : >api.h\n"
		   "printf 'a.o: a.c\\n\\tgcc -c a.c\\nclean:\\n\\trm -f a.o\\n' >Makefile\n"
		   "seq 4000 | sed 's/.*/static inline int f&(int x) { return x * &; }/' >big.h\n"
		   "for i in 1 2 3 4 5 6 7 8; do\n"
		   "  sed -i /error/d a.c && echo \"int v$i;\" >>a.c\n"
		   "  [ $i != 3 ] || echo '#error' >>a.c\n"
		   "  [ $i != 6 ] || echo '#include \"big.h\"' >api.h\n"
		   "  git add . && git -c user.name=a -c user.email=a@b commit -qm \"change $i\"\n"
		   "done\n");
	sh_ok("sh make.sh");
}

Test(history, the_manuals_ci_recipe_names_the_commit)
{
	make_repository();
	sh_ok("PATH=$PWD/bin:$PATH && cd project && backfill.sh ../traces 2>&1");

	const char *summary = sh_ok("cat project/history.md");

	assert_contains(summary, "8 points, 1 skipped");
	assert_contains(summary,
			keep(xasprintf("\n- %.7s: +", sh_ok("git -C project rev-parse @~2"))));
	assert_contains(summary, "is skipped: the build failed");
	assert_contains(summary, "| `big.h` |");
}

Test(history, the_manuals_bisect_recipe_names_the_commit)
{
	make_repository();
	/* Half of this shift, as the manual advises. */
	sh_ok("sed -i 's/good 10$/good 100/' bin/find-slow-commit.sh");

	const char *log = sh_ok("PATH=$PWD/bin:$PATH && cd project && "
				"find-slow-commit.sh $(git rev-parse @~6 @~1) 2>&1");

	assert_contains(log, keep(xasprintf("%.40s is the first bad commit",
					    sh_ok("git -C project rev-parse @~2"))));
}
