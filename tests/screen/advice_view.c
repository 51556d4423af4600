/* The Advice view, an item's evidence, and the cost of touching a header. */
#include <unistd.h>

#include "tests/screen/ui.h"
#include "tests/support/graph_fixture.h"
#include "tests/support/json.h"

static const char *paths[2];
static const char *edited;

static struct ui *project(size_t path_count, int width, int height)
{
	paths[0] = paths[1] = scratch_path("a.pt");
	cr_assert(graph_fixture_write_project(paths[0]));
	cr_assert_eq(chdir(scratch_path(".")), 0);
	sh_ok("mkdir util && (seq 17; echo '#include <regex>') >util/codecs.h");
	return ui_open((struct viewer_options){ .paths = paths,
						.path_count = path_count,
						.compare = path_count > 1 },
		       width, height);
}

static int note_editor(void *context, const char *const argv[])
{
	(void)context;
	edited = keep(xasprintf("%s %s", argv[4], argv[5]));
	return 0;
}

Test(advice_view, lists_the_largest_saving_first_and_never_a_sum)
{
	struct ui *ui = project(1, 80, 24);

	press(ui, "X");
	assert_selected(ui, "1.80 s 3 util/codecs.h:18: drop <regex> if it can go");
	assert_shows(ui, "do not add them up");
	assert_shows(ui, "There are no steps");
	ui_resize(ui, 160, 45);
	assert_selected(ui, "drop #include <regex> if it can go (1 unit gets it another way)");
	ui_resize(ui, 40, 10);
	assert_selected(ui, "it can go");
}

Test(advice_view, the_same_line_in_other_sources_is_shown_on_request)
{
	struct ui *ui = project(1, 80, 24);

	press(ui, "Xj");
	assert_selected(ui, "a.cc:2");
	assert_hides(ui, "c.cc:2");
	assert_shows(ui, "E shows 3 alike");
	press(ui, "E");
	assert_selected(ui, "a.cc:2");
	press(ui, "/c.cc<Enter>");
	assert_selected(ui, "c.cc:2");
	press(ui, "C");
	assert_hides(ui, "c.cc:2");
}

Test(advice_view, enter_opens_the_line_the_units_and_their_chains)
{
	struct ui *ui = project(1, 80, 45);

	press(ui, "X<Enter>");
	assert_shows(ui, "saves 1.80 s of CPU time in 3 units, or 45% of all compiling");
	assert_shows(ui, "> 18 #include <regex>\n");
	assert_above(ui, "c.cc:2 > util/codecs.h:18 > <regex>", "get the header another way");
	assert_above(ui, "get the header another way", "d.cc:3 > <regex>");
	press(ui, "<Esc>");
	assert_selected(ui, "util/codecs.h:18");
}

Test(advice_view, the_editor_opens_at_the_line_from_the_list_and_the_evidence)
{
	struct ui *ui = project(1, 80, 24);

	ui->host.run = note_editor;
	press(ui, "XV");
	cr_assert_str_eq(edited, "+18 ./util/codecs.h");
	edited = "";
	press(ui, "<Enter>V");
	cr_assert_str_eq(edited, "+18 ./util/codecs.h");
	press(ui, "<Esc>jV");
	assert_shows(ui, "a.cc: No such file");
}

Test(advice_view, a_reload_keeps_the_selection_and_the_list_can_be_saved)
{
	struct ui *ui = project(1, 80, 24);

	press(ui, "XEjj<Enter>r<Esc>");
	assert_selected(ui, "b.cc:2");
	press(ui, "o<Ctrl-U>saved.json<Enter>");
	cr_assert_eq(json_figure(sh_json("cat saved.json"), "advice.0.line"), 18);
}

Test(advice_view, says_which_side_it_is_for_and_why_a_trace_has_none)
{
	struct ui *pair = project(2, 80, 24), *report = ui_of(before_text);

	press(pair, "X");
	assert_shows(pair, "This is for all of side B");
	press(report, "X");
	assert_shows(report, "Advice needs headers or steps; ptview record");
}

Test(advice_view, a_headers_details_give_the_cost_of_touching_it)
{
	struct ui *ui = project(1, 80, 45);

	press(ui, "6i");
	assert_shows(ui, "rebuilds 4 units, 4.00 s of CPU time, 100% of all compiling");
}
