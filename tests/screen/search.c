#include "tests/screen/ui.h"

Test(search, find_reaches_into_folds_as_it_is_typed)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "C/rel");
	assert_selected(ui, "reload");
	press(ui, "x");
	assert_shows(ui, "no match");
	assert_selected(ui, "▸ backend");
	press(ui, "<Ctrl-U>^(DCE|nothing)$");
	assert_shows(ui, "no match");
	press(ui, "<Ctrl-U>^(dce|parse)$<Enter>");
	assert_selected(ui, "dce");
	press(ui, "n");
	assert_selected(ui, "parse");
	press(ui, "N");
	assert_selected(ui, "dce");
}

Test(search, an_abandoned_find_leaves_no_trace)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "Cj");

	const char *before = screen_exact(ui);

	press(ui, "/ira<Esc>");
	cr_assert_str_eq(screen_exact(ui), before);
}

Test(search, a_name_is_found_as_it_is_written)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "3/run(");
	assert_selected(ui, "run(int)");
	press(ui, "int)");
	assert_selected(ui, "run(int)");
	press(ui, "<Esc>/_Z3runi");
	assert_selected(ui, "run(int)");
}

Test(search, a_filter_reaches_into_folds_and_is_always_shown)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "C\\ir.|dc<Enter>");
	assert_above(ui, "backend", "dce");
	assert_hides(ui, "parse");
	assert_hides(ui, "reload");
	ui_resize(ui, 20, 5);
	assert_shows(ui, "filter: ir");
	press(ui, "/");
	assert_shows(ui, "filter: ir");
	ui_resize(ui, 80, 24);
	press(ui, "<Esc><Esc>");
	assert_hides(ui, "filter");
	assert_shows(ui, "parse");
	press(ui, "\\zzz");
	assert_shows(ui, "Nothing matches the filter");
}
