#include "tests/screen/ui.h"

Test(sort_keys, sorting_keeps_the_selection_and_reverses)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "js");
	assert_shows(ui, "System▼");
	assert_above(ui, "parse", "backend");
	assert_above(ui, "reload", " ira\n");
	assert_selected(ui, "ira");
	press(ui, "s");
	assert_shows(ui, "System▲");
	assert_above(ui, "backend", " parse\n");
	press(ui, "a");
	assert_above(ui, "dce", "ira");
}

Test(sort_keys, an_untouched_selection_stays_on_the_first_row)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "s");
	assert_selected(ui, "parse");
}

Test(sort_keys, timers_open_on_self_time_and_keep_that_choice_to_themselves)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "2");
	assert_shows(ui, "Self▼");
	assert_selected(ui, "ira");
	assert_shows(ui, "10.0 ms 10.0 ms 0 660 ms 1.0%");
	press(ui, "u1");
	assert_shows(ui, "Elapsed User▼");
	press(ui, "2S");
	assert_selected(ui, "backend");
	press(ui, "1S");
	assert_shows(ui, "Self usr▼");
	press(ui, "2");
	assert_selected(ui, "backend");
}

Test(sort_keys, stepping_reaches_columns_that_do_not_fit)
{
	struct ui *ui = ui_of("unit a.c\n  slow e=9 u=9 s=0 mem=100 #spills=1\n"
			      "  fat e=2 u=2 s=0 mem=4096 #spills=2\n"
			      "  spilling e=1 u=1 s=0 mem=0 #spills=70\n");

	assert_hides(ui, "Memory");
	press(ui, ">>>>");
	assert_shows(ui, "Memory▼");
	assert_selected(ui, "4.00 KiB");
	press(ui, ">");
	assert_shows(ui, "spills▼");
	assert_selected(ui, "spilling");
	press(ui, "<<<<<<<");
	assert_shows(ui, "Elapsed▼");
}

Test(sort_keys, a_clock_that_was_not_measured_is_refused)
{
	struct ui *ui = ui_of("unit a.c\n  parse e=5\n");

	press(ui, "u");
	assert_shows(ui, "User time was not measured here");
	assert_shows(ui, "Elapsed▼");
}

Test(sort_keys, an_order_from_the_command_line_that_cannot_be_had_is_explained)
{
	const char *path = fixture_file("a.pt", "unit a.c\n  parse e=5\n");
	struct ui *ui =
		ui_open((struct viewer_options){ .paths = &path,
						 .path_count = 1,
						 .query = { .by = LABEL_TIMER },
						 .sort = { .measure = { .metric = METRIC_USER } } },
			80, 24);

	assert_shows(ui, "Sorted by elapsed, as user was not measured");
}

Test(sort_keys, stepping_reaches_the_peak_memory_of_units)
{
	struct ui *ui = ui_of("unit slow.c\n  #ptview.peak_bytes=1048576\n  parse e=90 calls=-\n"
			      "unit big.c\n  #ptview.peak_bytes=4194304\n  parse e=10 calls=-\n");

	press(ui, "4");
	assert_shows(ui, "Peak");
	assert_above(ui, "slow.c", "big.c");
	press(ui, ">>");
	assert_shows(ui, "peak 4.00 MiB");
	assert_above(ui, "big.c", "slow.c");
}
