#include <stdio.h>

#include "tests/screen/ui.h"

Test(comparing, both_sides_stand_on_one_tree_under_a_headline)
{
	struct ui *ui = ui_of_pair(before_text, after_text);

	assert_shows(ui, "A a.pt 1.00 s B b.pt 2.00 s +1.00 s +100%");
	assert_shows(ui, "90% in ira");
	assert_shows(ui, "run(int)");
	assert_shows(ui, "untested: 1 run a side, 4 needed");
	assert_shows(ui, "% matched; flags changed");
	assert_shows(ui, "520 ms 1.42 s +900 ms +173%");
	assert_shows(ui, "- 229 ms +229 ms new");
	assert_shows(ui, "80.0 ms - -80.0 ms gone");
	cr_assert_eq(style_at(ui, "+900 ms"), STYLE_WORSE);
	cr_assert_eq(style_at(ui, "-80.0 ms"), STYLE_BETTER);
}

Test(comparing, every_view_compares)
{
	struct ui *ui = ui_of_pair(before_text, after_text);

	press(ui, "3");
	assert_selected(ui, "300 ms 1.43 s +1.13 s +376% run(int)");
	press(ui, "4j");
	assert_selected(ui, "240 ms 160 ms -80.0 ms -33% util.c");
}

Test(comparing, a_wide_screen_has_three_clocks_and_three_bars)
{
	struct ui *ui = ui_of_pair(before_text, after_text);

	ui_resize(ui, 200, 50);
	assert_shows(ui, "Change▼ % A B User A User B User +/- System A System B System +/-");
	press(ui, "3");
	assert_shows(ui, "System +/-");
	ui_resize(ui, 100, 24);
	assert_shows(ui, "A/B");
}

Test(comparing, w_follows_the_change_to_the_function_and_the_unit)
{
	struct ui *ui = ui_of_pair(before_text, after_text);

	press(ui, "w");
	assert_selected(ui, "ira");
	press(ui, "w");
	assert_selected(ui, "+900 ms +300% run(int)");
	press(ui, "w");
	assert_selected(ui, "+900 ms +300% main.c");
}

Test(comparing, details_split_a_change_into_calls_and_cost)
{
	struct ui *ui =
		ui_of_pair("unit a.c\n  ira e=100 calls=10\n", "unit a.c\n  ira e=300 calls=30\n");

	press(ui, "i");
	assert_shows(ui, "ran more often +200 ms");
	assert_shows(ui, "slower each time 0");
	assert_shows(ui, "per call 10.0 ms 10.0 ms");
}

Test(comparing, sorting_by_percent_and_by_either_side)
{
	struct ui *ui = ui_of_pair("unit a.c\n  large e=1000\n  grown e=500\n  doubled e=20\n",
				   "unit a.c\n  large e=1000\n  grown e=1200\n  doubled e=90\n");

	assert_selected(ui, "grown");
	press(ui, "%");
	assert_selected(ui, "doubled");
	press(ui, "A");
	assert_selected(ui, "large");
	press(ui, "B");
	assert_selected(ui, "grown");
	assert_shows(ui, "B▼");
	press(ui, "dd");
	assert_selected(ui, "large");
}

Test(comparing, swapping_negates_every_change)
{
	struct ui *ui = ui_of_pair(before_text, after_text);
	const char *first = screen_exact(ui);

	press(ui, "x");
	assert_shows(ui, "A b.pt 2.00 s B a.pt 1.00 s -1.00 s -50%");
	assert_shows(ui, "229 ms - -229 ms gone");
	press(ui, "x");
	cr_assert_str_eq(screen_exact(ui), first);
}

Test(comparing, changes_that_cancel_are_marked_and_never_hidden)
{
	struct ui *ui =
		ui_of_pair("unit a.c\n  opt e=0\n    up e=100\n    down e=400\n  calm e=300\n",
			   "unit a.c\n  opt e=0\n    up e=400\n    down e=100\n  calm e=301\n");

	assert_shows(ui, "opt ± +300 ms -300 ms");
	press(ui, "z");
	assert_shows(ui, "down\n");
	assert_hides(ui, "calm");
	assert_shows(ui, "300 ms 301 ms +1.00 ms ▸ 1 small change\n");
	press(ui, "z");
	assert_shows(ui, "calm");
}

Test(comparing, c_combines_the_sides_and_back)
{
	struct ui *ui = ui_of_pair(before_text, after_text);

	press(ui, "c");
	assert_shows(ui, "a.pt +1 4 units");
	assert_shows(ui, " 3.00 s\n");
	press(ui, "c");
	assert_shows(ui, "+1.00 s +100%");
}

Test(comparing, two_marked_functions_are_compared)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "3/helper<Enter>m");
	assert_shows(ui, "● helper");
	press(ui, "/run<Enter>m");
	assert_shows(ui, "A helper 200 ms B run(int) 300 ms +100 ms +50%");
	assert_shows(ui, "120 ms 300 ms +180 ms");
	press(ui, "<Esc>");
	assert_selected(ui, "run(int)");
	assert_hides(ui, "●");
}

Test(comparing, a_mark_in_a_comparison_takes_the_side_that_has_the_row)
{
	struct ui *ui = ui_of_pair("unit a.c\n  opt e=9\n    fn:old_name e=100\n",
				   "unit a.c\n  opt e=9\n    fn:new_name e=130\n");

	press(ui, "3/old<Enter>m/new<Enter>m");
	assert_shows(ui, "+30.0 ms +30%");
}

Test(comparing, marks_work_on_rows_that_the_sides_spell_differently)
{
	struct ui *ui = ui_of_pair("unit /old/x.c\n  opt e=0\n    fn:f.isra.0 e=10\n"
				   "unit /old/y.c\n  opt e=0\n    fn:g.llvm.11 e=20\n",
				   "unit /new/x.c\n  opt e=0\n    fn:f.isra.1 e=100\n"
				   "unit /new/y.c\n  opt e=0\n    fn:g.llvm.22 e=150\n");

	press(ui, "4/x.c<Enter>m/y.c<Enter>m");
	assert_shows(ui, "+50.0 ms +50%");
	press(ui, "<Esc>3Gmgm");
	assert_shows(ui, "+50.0 ms +50%");
}

Test(comparing, a_row_that_joins_clones_is_not_marked_as_one_of_them)
{
	struct ui *ui = ui_of_pair("unit a.c\n  opt e=0\n    fn:f e=10\n",
				   "unit a.c\n  opt e=0\n    fn:f e=10\n    fn:f.part.0 e=30\n");

	press(ui, "3");
	assert_selected(ui, "10.0 ms 40.0 ms");
	press(ui, "m");
	assert_shows(ui, "This row joins several");
}

static struct ui *three_traces(bool compare)
{
	const char *paths[] = { fixture_file("a.pt", "unit a.c\n  opt e=100\n"),
				fixture_file("b.pt", "unit a.c\n  opt e=110\n"),
				fixture_file("c.pt", "unit a.c\n  opt e=150\n") };

	return ui_open((struct viewer_options){ .paths = paths,
						.path_count = 3,
						.compare = compare,
						.query = { .by = LABEL_TIMER, .nested = true } },
		       80, 24);
}

Test(comparing, two_marked_files_are_compared)
{
	struct ui *ui = three_traces(false);

	press(ui, "9Gmgm");
	assert_shows(ui, "A a.pt 100 ms B c.pt 150 ms +50.0 ms +50%");
}

Test(comparing, t_steps_through_the_other_traces)
{
	struct ui *ui = three_traces(true);

	assert_shows(ui, "B b.pt 110 ms 1 of 2 +10.0 ms");
	press(ui, "t");
	assert_shows(ui, "B c.pt 150 ms 2 of 2 +50.0 ms");
	press(ui, "tT");
	assert_shows(ui, "B c.pt");
}

static const char *six_runs(double slow)
{
	char *text = NULL;
	size_t size;
	FILE *file = open_memstream(&text, &size);

	for (int run = 0; run < 6; run++) {
		fprintf(file, "unit a.c run=%d\n  slow e=%f\n", run, slow + run % 3);
		for (int pass = 0; pass < 6; pass++)
			fprintf(file, "  pass%d e=%d\n", pass, 100 + (run + pass) % 3);
	}
	fclose(file);
	return keep(text);
}

Test(comparing, a_verdict_on_time_is_not_shown_beside_calls)
{
	struct ui *ui = ui_of_pair(six_runs(100), six_runs(200));

	assert_shows(ui, "slow slower");
	press(ui, "#");
	assert_shows(ui, "Calls A");
	assert_hides(ui, "slow slower");
	press(ui, "i");
	assert_shows(ui, " in time");
}

Test(comparing, runs_give_verdicts_and_spreads)
{
	struct ui *ui = ui_of_pair(six_runs(100), six_runs(200));

	assert_shows(ui, "slower beyond noise: 6 runs a side");
	assert_selected(ui, "slow slower");
	ui_resize(ui, 120, 24);
	assert_shows(ui, "Verdict");
	assert_shows(ui, "same");
	press(ui, "i");
	assert_shows(ui, "verdict slower");
	assert_shows(ui, "interval between +");
	assert_shows(ui, "spread ");
}

Test(comparing, a_row_under_the_granularity_is_not_new)
{
	struct ui *ui = ui_of_pair("unit a.c granularity_ns=500000\n  opt e=10\n",
				   "unit a.c granularity_ns=500000\n  opt e=10\n  brief e=0.6\n");

	assert_selected(ui, "below brief");
}

Test(comparing, odd_sides_get_words_rather_than_numbers)
{
	struct ui *ui = ui_of_pair("unit a.c\n  one e=0\n", "unit a.c\n  other u=5 s=1\n");

	for (const char *keys = "12345i"; *keys != '\0'; keys++) {
		press(ui, (const char[]){ *keys, '\0' });
		assert_hides(ui, "nan");
		assert_hides(ui, "inf");
	}
	press(ui, "<Esc>1");
	assert_shows(ui, " ! ");
}

Test(comparing, the_flame_is_coloured_by_change)
{
	struct ui *ui = ui_of_pair(before_text, after_text);

	press(ui, "5");
	cr_assert_eq(style_at(ui, "+ira"), STYLE_FLAME_MUCH_WORSE);
	cr_assert_eq(style_at(ui, "-parse"), STYLE_FLAME_BETTER);
}

Test(comparing, an_incremental_build_gets_a_warning_and_a_key_for_the_common_units)
{
	struct ui *ui = ui_of_pair("unit a.c flags=-DA\n  opt e=100\nunit b.c flags=-DB\n  opt "
				   "e=300\nunit c.c flags=-DC\n  opt e=600\n",
				   "unit a.c flags=-DA\n  opt e=150\n");

	assert_shows(ui, "! the sides hold different work");
	assert_shows(ui, "& compares the common units");
	assert_hides(ui, "matched");
	assert_hides(ui, "flags changed");
	press(ui, "&");
	assert_shows(ui, "A a.pt 100 ms B b.pt 150 ms +50.0 ms +50%");
	assert_shows(ui, "1 unit in common");
	assert_hides(ui, "different work");
	press(ui, "x4");
	assert_shows(ui, "150 ms 100 ms -50.0 ms");
	assert_hides(ui, "b.c");
	press(ui, "&");
	assert_shows(ui, "b.c");
}

Test(comparing, the_compilers_are_named_where_they_differ)
{
	struct ui *ui = ui_of_pair("unit a.c compiler=GCC-11.3\n  opt e=100\n",
				   "unit a.c compiler=GCC-12.2\n  opt e=150\n");

	assert_shows(ui, "GCC-11 to 12; untested");
}

Test(comparing, p_plots_a_timer_inside_two_units_of_different_names)
{
	struct ui *ui =
		ui_of_pair("unit a.c\n  ira\n    fn:f e=10 #size=40\n    fn:g e=30 #size=90\n",
			   "unit b.c\n  ira\n    fn:f e=20 #size=40\n    fn:g e=70 #size=90\n");

	press(ui, "4<Enter>p");
	assert_shows(ui, "a.c vs b.c");
	assert_hides(ui, "no function of known size");
	assert_shows(ui, "2 functions");
}

Test(comparing, a_units_details_have_its_own_flags)
{
	struct ui *ui = ui_of_pair(
		"unit util.c flags=-DTOP\n  t e=10\nunit x/util.c flags=-DINNER\n  t e=10\n",
		"unit util.c flags=-DTOP\n  t e=90\nunit x/util.c flags=-DINNER\n  t e=11\n");

	ui_resize(ui, 80, 50);
	press(ui, "4i");
	assert_shows(ui, "flags -DTOP");
	assert_hides(ui, "-DINNER");
	ui = ui_of_pair("unit a.c flags=-DOLD\n  t e=10\n", "unit b.c flags=-DNEW\n  t e=20\n");
	ui_resize(ui, 80, 50);
	press(ui, "4i");
	assert_above(ui, "flags -DOLD", "flags -DNEW");
}
