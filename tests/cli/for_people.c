/* What text and Markdown do for their readers, and JSON and CSV leave as programs expect it. */
#include <criterion/criterion.h>

#include "common/base/string_builder.h"
#include "tests/cli/compiling.h"
#include "tests/support/json.h"

static const char busy[] = "unit a.c compiler=GCC-12.2.0 command=gcc-a.c\n"
			   "  gimple/fre e=0 u=0 s=0\n"
			   "    fn:preempted e=700 u=1 s=0 at=a.c:1\n"
			   "    fn:slow e=300 u=199 s=0 at=a.c:7\n";

static void assert_before(const char *text, const char *first, const char *second)
{
	assert_contains(text, first);
	assert_contains(text, second);
	cr_assert_lt(strstr(text, first), strstr(text, second), "%s", text);
}

Test(for_people, waiting_changes_the_order_of_text_only)
{
	fixture_file("a.pt", busy);

	const char *text = sh_ok("ptview report --by function a.pt");

	cr_assert(starts_with(text, "100% optimiser: >99% in slow (a.c:7); 100% in fre\n"), "%s",
		  text);
	assert_contains(text, "waited for 80% of their elapsed time; sorted by CPU time\n");
	assert_before(text, "  slow  ", "  preempted  ");
	assert_before(sh_ok("ptview report --by function --sort elapsed a.pt"), "  preempted  ",
		      "  slow  ");
	assert_before(sh_ok("ptview report --by function --format csv a.pt"), "preempted", "slow");
	cr_assert_str_eq(
		json_text(sh_json("ptview report --by function --format json a.pt"), "rows.0.name"),
		"preempted");
}

Test(for_people, a_comparison_of_waiting_runs_is_in_cpu_time)
{
	fixture_file("a.pt", "unit a.c\n  fre e=100 u=100 s=0\n");
	fixture_file("b.pt", "unit a.c\n  fre e=900 u=90 s=0\n");
	cr_assert(starts_with(sh_ok("ptview diff a.pt b.pt"), "-10.0 ms (-10%)"));
	assert_contains(json_text(sh_json("ptview diff --format json a.pt b.pt"), "headline"),
			"+800 ms");
}

Test(for_people, scaffolding_is_folded_in_text_only)
{
	fixture_file("a.pt", "unit a.c\n  Optimizer e=1\n    PassManager<Function> e=2\n"
			     "      GVNPass e=4\n");
	assert_lacks(sh_ok("ptview report a.pt"), "PassManager");
	assert_contains(sh_ok("ptview report --scaffolding a.pt"), "PassManager");
	assert_contains(sh_ok("ptview report --format csv a.pt"), "PassManager");
	assert_contains(sh_ok("ptview report --format folded a.pt"), "PassManager");
	json_row(sh_json("ptview report --by timer --format json a.pt"), "PassManager<Function>");
}

Test(for_people, markdown_of_one_trace_is_a_short_bug_report)
{
	struct string_builder many = { 0 };

	string_builder_add(&many, "%s", busy);
	for (int i = 0; i < 40; i++)
		string_builder_add(&many, "  gimple/p%d e=0 u=0 s=0\n    fn:f%d e=1 u=1 s=0\n", i,
				   i);
	fixture_file("a.pt", keep(string_builder_finish(&many)));

	const char *report = sh_ok("ptview report --format markdown a.pt");

	cr_assert(starts_with(report, "**100% optimiser: 83% in slow (`a.c:7`); 83% in fre**\n"),
		  "%s", report);
	assert_before(report, "- compiler: `GCC-12.2.0`\n", "- command: `gcc-a.c`\n");
	assert_before(report, "--:|\n| `fre` |", "--:|\n| `slow` at `a.c:7` |");
	cr_assert_leq(count_lines(report), 25);
	assert_contains(sh_ok("ptview report --format markdown --by tree a.pt"), "`p39`");
}

Test(for_people, the_table_for_an_added_include_leads_with_it)
{
	fixture_file("a.pt", "unit a.cc\n  parse e=50\n    header:util.h e=5\n");
	fixture_file("b.pt", "unit a.cc\n  parse e=55\n    header:util.h e=6\n"
			     "      header:/usr/include/c++/12/regex e=100\n"
			     "        header:/usr/include/c++/12/bitset e=200\n");
	assert_contains(sh_ok("ptview diff --format markdown a.pt b.pt"), "--:|\n| `<regex>` |");
	assert_contains(sh_ok("ptview diff --format markdown --by tree a.pt b.pt"),
			"--:|\n| `parse` |");
}

Test(for_people, a_hundred_counters_leave_piped_text_narrow)
{
	struct string_builder text = { 0 };

	string_builder_add(&text, "unit a.c\n");
	for (int i = 0; i < 100; i++)
		string_builder_add(&text, "  p%d e=1 #counter%d=%d\n", i, i, i + 1);
	fixture_file("a.pt", keep(string_builder_finish(&text)));
	cr_assert_str_eq(sh_ok("ptview report a.pt | awk 'length > 80'"), "");
	assert_contains(sh_ok("ptview report a.pt"), "100 counters left out");
	assert_contains(sh_ok("ptview report --sort counter:counter77 a.pt"), "  counter77  ");
}
