/* CSV, Markdown and folded stacks, and names that must stay text in every format. */
#include <criterion/criterion.h>

#include "common/trace/datafile.h"
#include "common/trace/save.h"
#include "tests/support/fixture.h"
#include "tests/support/json.h"

static void write_sides(void)
{
	fixture_file("a.pt", "unit a.c compiler=GCC-12\n"
			     "  backend e=1\n"
			     "    rtl/ira e=30 calls=3 #spills=7\n"
			     "    old e=2\n"
			     "  parse e=10\n"
			     "  ~lookup e=50\n");
	fixture_file("b.pt", "unit a.c compiler=GCC-13\n"
			     "  backend e=1\n"
			     "    rtl/ira e=60 calls=3 #spills=9\n"
			     "    sched e=5\n"
			     "  parse e=10\n");
}

TestSuite(formats, .init = write_sides);

/* Of a trace with one timer of 1 ms. A fixture's text cannot hold every name. */
static const char *printed_with_name(const char *format, const char *name)
{
	struct datafile *source = datafile_new("n.pt");
	struct tree tree = { 0 };
	struct figures figures = figures_measured(HAS_ELAPSED);

	figures.elapsed = MS;
	tree_reset(&tree);
	tree_add(&tree, tree_child(&tree, TREE_ROOT, label_timer(NULL, name)), &figures);
	datafile_add_unit(source, "n.c", &tree);
	tree_free(&tree);

	struct trace *trace = trace_from_datafiles("n.pt", &source, 1);
	struct save *save = save_begin(scratch_path("n.pt"));

	save_trace(save, trace, NULL);
	cr_assert_eq(save_commit(save), 0);
	trace_free(trace);
	return sh_ok("LC_ALL=C.UTF-8 ptview report --by timer --format %s n.pt", format);
}

static void check_name(const char *format, const char *name, const char *expected)
{
	const char *printed = printed_with_name(format, name);

	assert_contains(printed, expected);
}

Test(formats, csv_leaves_unknown_figures_empty)
{
	cr_assert_str_eq(sh_ok("ptview report --format csv --top 2 a.pt"),
			 "name,path,group,symbol,calls,elapsed_ns,cpu_ns,user_ns,system_ns,"
			 "self_elapsed_ns,self_cpu_ns,self_user_ns,self_system_ns,memory_bytes,"
			 "self_memory_bytes,aside,partial,counter:spills\n"
			 "backend,backend,,,1,33000000,,,,1000000,,,,,,false,false,7\n"
			 "ira,backend > ira,rtl,,3,30000000,,,,30000000,,,,,,false,false,7\n");
}

Test(formats, csv_of_a_comparison_has_both_sides_and_the_change)
{
	cr_assert_str_eq(sh_ok("ptview diff --format csv a.pt b.pt | cut -d, -f1,6,17,28,40,44- | "
			       "grep -e ^name -e ^ira -e ^old"),
			 "name,a_elapsed_ns,b_elapsed_ns,delta_elapsed_ns,verdict,"
			 "a_counter:spills,b_counter:spills,delta_counter:spills,"
			 "unsure,change_low_ns,change_high_ns\n"
			 "ira,30000000,60000000,30000000,untested,7,9,2,false,,\n"
			 "old,2000000,,-2000000,untested,,,,false,,\n");
}

Test(formats, csv_quotes_names_and_holds_no_formula)
{
	check_name("csv", "f(a, \"b\")", "\n\"f(a, \"\"b\"\")\",");
	check_name("csv", "=1+1", "\n'=1+1,");
	check_name("csv", " @SUM(A1)", "\n\"' @SUM(A1)\",");
	check_name("csv", "-O2", "\n'-O2,");
	check_name("csv", "+x;y", "\n\"'+x;y\",");
	check_name("csv", "\t=1\n", "\n\\t=1\\n,");
}

Test(formats, json_gives_back_any_valid_name_and_spells_out_other_bytes)
{
	const char *name = "\"\\\x1b\n\x7f\xc2\x9b\xe2\x80\xae\xf3\xa0\x80\x81 関数";

	cr_assert_str_eq(json_text(parse_json(printed_with_name("json", name)), "rows.0.name"),
			 name);
	cr_assert_str_eq(
		json_text(parse_json(printed_with_name("json", "a\xff\xc3")), "rows.0.name"),
		"a\\xff\\xc3");
}

Test(formats, no_format_passes_on_a_control_character)
{
	static const char *const formats[] = { "text", "json", "csv", "markdown", "folded" };

	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		const char *printed =
			printed_with_name(formats[i], "x\x1b]0;\a\r\xc2\x9b\xe2\x80\xae\x9b");

		assert_contains(printed, "\\u202e");
		cr_assert_null(strpbrk(printed, "\x1b\a\r\x9b\xae"), "%s", formats[i]);
	}
}

Test(formats, text_is_ascii_outside_a_utf8_locale)
{
	check_name("text", "größe", "größe\n");
	assert_contains(sh_ok("LC_ALL=C ptview report n.pt"), "gr\\u00f6\\u00dfe\n");
	assert_contains(sh_ok("LC_ALL=C ptview report --format csv n.pt"), "größe");
}

Test(formats, markdown_keeps_names_in_code_spans)
{
	check_name("markdown", "<b>*x*</b> @all #1", "\n| `<b>*x*</b> @all #1` |");
	check_name("markdown", "operator||", "\n| `operator\\|\\|` |");
	check_name("markdown", "a\\|b", "\n| `a\\\\x7cb` |");
	check_name("markdown", "`a``", "\n| ``` `a`` ``` |");
}

Test(formats, markdown_keeps_names_in_sentences_from_being_markup)
{
	fixture_file("x.pt", "unit a.c flags=[a](b)\n  <i>@all e=1\n");
	fixture_file("y.pt", "unit a.c flags=www.example.org\n  <i>@all e=9\n");

	const char *outside_code =
		sh_ok("cp x.pt '*x*'; ptview diff --format markdown '*x*' y.pt | "
		      "sed 's/`[^`]*`/CODE/g; s/[*][*]//g'");

	assert_contains(outside_code, "in CODE");
	cr_assert_null(strpbrk(outside_code, "<@[*"), "%s", outside_code);
	assert_lacks(outside_code, "www.");
}

Test(formats, markdown_of_a_comparison_is_short_and_shows_only_changes)
{
	const char *before = "unit a.c\n  steady e=500", *after = before;

	for (int i = 1; i <= 30; i++) {
		before = keep(xasprintf("%s\n  pass%d e=1", before, i));
		after = keep(xasprintf("%s\n  pass%d e=%d", after, i, 1 + i));
	}
	fixture_file("x.pt", before);
	fixture_file("y.pt", after);

	const char *table = sh_ok("ptview diff --format markdown x.pt y.pt");

	cr_assert(starts_with(table, "**+465 ms (+88%)"), "%s", table);
	assert_contains(table, "\n| `pass30` | 1.00 ms | 31.0 ms | +30.0 ms | +3000% |");
	assert_contains(table, "`pass16`");
	assert_lacks(table, "`pass15`");
	assert_contains(table, "- 16 more rows left out, with a net change of +120 ms");
	assert_lacks(sh_ok("ptview diff --format markdown --top 99 x.pt y.pt"), "steady");
}

Test(formats, markdown_of_a_comparison_reaches_a_cause_below_many_wrappers)
{
	const char *wrappers = "unit a.c";

	for (int depth = 1; depth <= 20; depth++)
		wrappers = keep(xasprintf("%s\n%*swrapper e=1", wrappers, 2 * depth, ""));
	fixture_file("x.pt", keep(xasprintf("%s\n%42sculprit e=1", wrappers, "")));
	fixture_file("y.pt", keep(xasprintf("%s\n%42sculprit e=9", wrappers, "")));
	assert_contains(sh_ok("ptview diff --format markdown x.pt y.pt"), "`culprit` |");
}

Test(formats, text_of_a_comparison_opens_with_the_headline_and_marks_rows)
{
	const char *text = sh_ok("ptview diff a.pt b.pt | tr -s ' '");

	cr_assert(starts_with(text, "+33.0 ms (+77%)"), "%s", text);
	assert_contains(text, "untested");
	assert_contains(text, "matched");
	assert_contains(text, "differs in compiler: A has GCC-12; B has GCC-13\n");
	assert_contains(text, "\n - 5.00 ms +5.00 ms new ");
	assert_contains(text, "\n2.00 ms - -2.00 ms gone ");
}

Test(formats, json_of_a_comparison_has_null_for_a_side_that_lacks_the_row)
{
	json_t *report = sh_json("ptview diff --format json a.pt b.pt");
	json_t *sched = json_row(report, "sched"), *ira = json_row(report, "ira");

	cr_assert_eq(json_figure(report, "total.delta.elapsed_ns"), 33 * MS);
	cr_assert_eq(json_sum_rows(report, "delta.self_elapsed_ns"), 33 * MS);
	cr_assert(json_is_null(json_at(sched, "a")) && json_is_null(json_at(sched, "percent")));
	cr_assert_eq(json_figure(sched, "b.elapsed_ns"), 5 * MS);
	cr_assert_float_eq(json_real_value(json_at(ira, "percent")), 100, 1e-9);
	cr_assert(json_is_null(json_at(ira, "delta.user_ns")));
	cr_assert_str_eq(json_text(ira, "verdict"), "untested");
	cr_assert_str_eq(json_text(report, "causes.0.name"), "ira");
	cr_assert_str_eq(json_text(report, "differences.0.b"), "GCC-13");
}

Test(formats, folded_stacks_add_up_and_leave_asides_out)
{
	cr_assert_str_eq(sh_ok("ptview report --format folded a.pt"),
			 "backend 1000000\nbackend;ira 30000000\nbackend;old 2000000\n"
			 "parse 10000000\n");
	cr_assert_str_eq(sh_ok("ptview report --format folded --top 2 a.pt"),
			 "backend 1000000\nbackend;[left out] 2000000\nbackend;ira 30000000\n"
			 "[left out] 10000000\n");
	cr_assert_str_eq(sh_ok("ptview diff --format folded a.pt b.pt"),
			 "backend 1000000 1000000\nbackend;ira 30000000 60000000\n"
			 "backend;sched 0 5000000\nbackend;old 2000000 0\n"
			 "parse 10000000 10000000\n");
}

Test(formats, a_folded_name_is_one_frame_and_no_figure)
{
	cr_assert_str_eq(printed_with_name("folded", "[u8; 4] pass 2"), "[u8: 4] pass_2 1000000\n");
}

Test(formats, a_negative_self_time_is_dropped_from_folded_stacks_with_a_warning)
{
	fixture_file("r.pt", "unit a.c\n  outer e=-1\n    inner e=5\n");

	const struct outcome outcome = sh("ptview report --format folded r.pt");

	cr_assert_str_eq(outcome.out, "outer;inner 5000000\n");
	assert_contains(outcome.err, "negative self figures are left out");
}

Test(formats, a_comparison_of_enough_runs_has_verdicts_and_spreads)
{
	const char *before = "", *after = "";

	for (int run = 0; run < 6; run++) {
		const char *same = keep(xasprintf("unit a.c run=%d\n  parse e=100.%d\n", run, run));

		before = keep(xasprintf("%s%s  ira e=10.%d\n", before, same, run));
		after = keep(xasprintf("%s%s  ira e=30.%d\n", after, same, run));
	}
	fixture_file("x.pt", before);
	fixture_file("y.pt", after);

	const char *text = sh_ok("ptview diff x.pt y.pt | tr -s ' '");
	json_t *ira = json_row(sh_json("ptview diff --format json x.pt y.pt"), "ira");

	assert_contains(text, "6 units in 6 runs (figures are means)");
	assert_contains(text, " Verdict At least At most ");
	assert_contains(text, "+20.0 ms +195% slower ");
	cr_assert_str_eq(json_text(ira, "verdict"), "slower");
	cr_assert_gt(json_figure(ira, "a.spread_ns"), 0);
	cr_assert(json_is_false(json_at(ira, "unsure")));
	cr_assert(json_figure(ira, "change_low_ns") > 15 * MS &&
		  json_figure(ira, "change_low_ns") < 20 * MS);
	cr_assert(json_figure(ira, "change_high_ns") > 20 * MS &&
		  json_figure(ira, "change_high_ns") < 25 * MS);
	assert_contains(sh_ok("ptview diff --format csv x.pt y.pt"), ",slower,false,");
}

Test(formats, a_row_that_one_side_may_have_dropped_is_not_new)
{
	fixture_file("x.pt", "unit a.c granularity_ns=500000\n  parse e=10\n");
	fixture_file("y.pt", "unit a.c granularity_ns=500000\n  parse e=10\n  brief e=0.6\n");

	const char *text = sh_ok("ptview diff x.pt y.pt | tr -s ' '");

	assert_contains(text, "+600 us below ");
	assert_contains(text, "\nbelow threshold: ");
	assert_lacks(text, " new ");
}

Test(formats, changes_that_cancel_inside_a_row_are_shown_beside_it)
{
	fixture_file("x.pt", "unit a.c\n  backend e=1\n    ira e=10\n    sched e=50\n");
	fixture_file("y.pt", "unit a.c\n  backend e=1\n    ira e=50\n    sched e=11\n");
	assert_contains(sh_ok("ptview diff x.pt y.pt"), "backend (+40.0 ms and -39.0 ms inside)\n");
}

Test(formats, a_comparison_can_be_ordered_by_percentage_or_by_a_side)
{
	const char *first = "ptview diff --by timer --self --format json --top 1 --order";

	fixture_file("x.pt", "unit a.c\n  shrinks e=90\n  grows e=50\n  triples e=1\n");
	fixture_file("y.pt", "unit a.c\n  shrinks e=60\n  grows e=70\n  triples e=3\n");
	json_row(sh_json("%s change x.pt y.pt", first), "shrinks");
	json_row(sh_json("%s percent x.pt y.pt", first), "triples");
	json_row(sh_json("%s a x.pt y.pt", first), "shrinks");
	json_row(sh_json("%s b x.pt y.pt", first), "grows");
}
