#include <stdio.h>

#include "tests/screen/ui.h"

/* `count` functions in one timer, the first of `first` ms and each of the others of 1 ms. */
static const char *many_functions(int count, int first)
{
	char *text = NULL;
	size_t size;
	FILE *file = open_memstream(&text, &size);

	fprintf(file, "unit a.c\n  opt e=0\n");
	for (int i = 0; i < count; i++)
		fprintf(file, "    fn:f%03d e=%d\n", i, i == 0 ? first : 1);
	fclose(file);
	return keep(text);
}

Test(browsing, the_first_screen_is_the_tree)
{
	struct ui *ui = ui_of(before_text);

	ui_resize(ui, 80, 10);
	cr_assert_str_eq(
		screen_exact(ui),
		" ptview  a.pt   2 units  3 functions                                     1.00 s\n"
		" 30% in run(int); 52% in ira                                       w follows it\n"
		" 1 Tree  2 Timers  3 Functions  4 Units  5 Flame  O Source  H Phases\n"
		"Elapsed▼     User   System      %         Timer\n"
		"  660 ms   620 ms  30.0 ms    66% █████ ▾ backend\n"
		"  520 ms   510 ms        0    52% ████      ira\n"
		" 80.0 ms  80.0 ms        0   8.0% ▋         dce\n"
		" 50.0 ms  20.0 ms  30.0 ms   5.0% ▍         reload\n"
		"  340 ms   270 ms  60.0 ms    34% ██▋     parse\n"
		" 1 of 5   Enter drill in  e/u/s sort  / find  i details  ? help  q quit\n");
}

Test(browsing, the_first_screen_unfolds_no_large_row_out_of_sight)
{
	char *text = NULL;
	size_t size;
	FILE *file = open_memstream(&text, &size);

	fprintf(file, "unit a.c\n  parse e=400\n    lex e=300\n  backend e=0\n    rtl e=0\n      "
		      "ira e=300\n");
	for (int pass = 0; pass < 30; pass++)
		fprintf(file, "      pass%d e=40\n", pass);
	fclose(file);

	struct ui *ui = ui_of(keep(text));

	assert_above(ui, "▾ rtl", "880 ms 880 ms 22 40% ██▉ ▸ 22 smaller");
	assert_above(ui, "22 smaller", "lex");
}

Test(browsing, folding_hides_and_shows_children)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "jh");
	assert_selected(ui, "▾ backend");
	press(ui, "<Left>");
	assert_selected(ui, "▸ backend");
	assert_hides(ui, "dce");
	press(ui, "ll");
	assert_selected(ui, "ira");
	press(ui, "C");
	assert_selected(ui, "▸ backend");
	press(ui, "EG");
	assert_shows(ui, "5 of 5");
}

Test(browsing, drilling_in_and_back_restores_the_selection)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "j<Enter>");
	assert_shows(ui, "all > ira");
	assert_shows(ui, " 520 ms\n");
	assert_selected(ui, "300 ms 290 ms 0 58% run(int)");
	press(ui, "jj<Enter>");
	assert_shows(ui, "all > ira > main");
	assert_hides(ui, "reload");
	press(ui, "<Backspace>");
	assert_selected(ui, "main");
	press(ui, "<Esc>");
	assert_selected(ui, "ira");
	assert_hides(ui, "all >");
}

Test(browsing, a_tree_row_scopes_by_its_path_and_a_timer_by_its_name)
{
	struct ui *ui = ui_of("unit a.c\n  early e=1\n    dce e=0\n      fn:f e=30\n"
			      "  late e=1\n    dce e=0\n      fn:f e=12\n");

	press(ui, "j<Enter>");
	assert_selected(ui, "30.0 ms");
	press(ui, "<Esc>2<Enter>");
	assert_selected(ui, "42.0 ms");
}

Test(browsing, a_unit_opens_its_tree)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "4j<Enter>");
	assert_shows(ui, "all > util.c");
	assert_selected(ui, "200 ms 200 ms 0 83% ▾ backend");
}

Test(browsing, each_view_remembers_its_selection)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "jj<Tab><Tab>");
	assert_shows(ui, "helper");
	press(ui, "<Shift-Tab>1");
	assert_selected(ui, "dce");
	press(ui, "6");
	assert_shows(ui, "No header was recorded");
}

Test(browsing, the_command_line_chooses_the_first_view)
{
	const char *path = fixture_file("a.pt", before_text);
	struct ui *ui = ui_open(
		(struct viewer_options){
			.paths = &path,
			.path_count = 1,
			.query = { .by = LABEL_FUNCTION,
				   .scope = { { { .kind = LABEL_TIMER, .text = "reload" } }, 1 } },
			.sort = { .measure = { .metric = METRIC_SYSTEM } } },
		80, 24);

	assert_shows(ui, "all > timer reload");
	assert_shows(ui, "System▼");
	assert_hides(ui, "helper");
	press(ui, "<Backspace>");
	assert_shows(ui, "helper");
}

Test(browsing, w_follows_the_headline_to_a_unit)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "Cw");
	assert_selected(ui, "run(int)");
	press(ui, "w");
	assert_selected(ui, "ira");
	press(ui, "w");
	assert_selected(ui, "main.c");
	press(ui, "w");
	assert_shows(ui, "The trail ends here");
}

Test(browsing, tiny_rows_are_grouped_with_their_sum)
{
	struct ui *ui = ui_of("unit a.c\n  big e=1000\n  t1 e=1\n  t2 e=2\n  t3 e=3\n");

	press(ui, "j");
	assert_selected(ui, "6.00 ms");
	assert_selected(ui, "▸ 3 smaller");
	assert_hides(ui, "t1");
	press(ui, "<Enter>");
	assert_above(ui, "t3", "t1");
}

Test(browsing, a_group_of_small_rows_never_adds_up_totals_that_overlap)
{
	struct ui *ui = ui_of(keep(xasprintf("%s    fn:outer e=0.25\n      fn:inner e=0.25\n",
					     many_functions(61, 1000))));

	press(ui, "3G");
	assert_selected(ui, "smaller");
	assert_lacks(selected(ui), "1.75 ms");
	assert_selected(ui, "1.50 ms");
}

Test(browsing, a_long_list_pages_and_scrolls)
{
	struct ui *ui = ui_of(many_functions(200, 2));

	press(ui, "3a<PgDn>");
	assert_shows(ui, " 20 of 20");
	press_event(ui, (struct key_event){ .key = PRESS_WHEEL_DOWN });
	assert_shows(ui, " 23 of 20");
	press(ui, "<End>");
	assert_selected(ui, "f199");
	press(ui, "<PgUp><Home>");
	assert_shows(ui, " 1 of 20");
}

Test(browsing, clicks_select_fold_sort_and_switch)
{
	struct ui *ui = ui_of(before_text);

	click(ui, "reload");
	assert_selected(ui, "reload");
	click(ui, "▾");
	assert_hides(ui, "reload");
	click(ui, "System");
	assert_above(ui, "parse", "backend");
	click(ui, "4 Units");
	assert_shows(ui, "util.c");
}

Test(browsing, q_closes_help_before_it_quits)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "?q");
	cr_assert_not(viewer_has_quit(ui->browser));
	press(ui, "q");
	cr_assert(viewer_has_quit(ui->browser));
}
