/* The timeline, and the table of steps. */
#include <locale.h>

#include "common/base/string_builder.h"
#include "tests/screen/ui.h"

/* A generator holds up one core of two; then two compiles run side by side; then the link. */
static const char build_text_a[] =
	"unit src/table.c\n  parse e=2900 #ptview.peak_bytes=1048576\n"
	"unit src/vm/run.c\n  ira e=3900\n"
	"build wall=10000 u=13000 s=0 status=0 cores=2\n"
	"  python3 gen.py from=0 to=4000 u=4000 s=0 peak=4096 out=table.c\n"
	"  cc1 src/vm/run.c from=4000 to=8000 u=4000 s=0 kind=compile unit=src/vm/run.c "
	"peak=9437184 in=table.c out=run.o\n"
	"  cc1 src/table.c from=4000 to=7000 u=3000 s=0 kind=compile unit=src/table.c "
	"peak=1048576\n"
	"  ld app from=8000 to=10000 u=2000 s=0 kind=link peak=2048 in=run.o out=app\n";

/* The compilers are faster, and the link much slower. */
static const char build_text_b[] =
	"unit src/table.c\n  parse e=1900\n"
	"unit src/vm/run.c\n  ira e=2900\n"
	"build wall=15000 u=17000 s=0 status=0 cores=2\n"
	"  python3 gen.py from=0 to=4000 u=4000 s=0\n"
	"  cc1 src/vm/run.c from=4000 to=7000 u=3000 s=0 kind=compile unit=src/vm/run.c\n"
	"  cc1 src/table.c from=4000 to=6000 u=2000 s=0 kind=compile unit=src/table.c\n"
	"  ld app from=7000 to=15000 u=8000 s=0 kind=link\n";

static struct ui *timeline(void)
{
	struct ui *ui = ui_of(build_text_a);

	press(ui, "0");
	return ui;
}

/* Each of `jobs` lanes has two steps of a second. */
static const char *wide_build(int jobs)
{
	struct string_builder text = { 0 };

	string_builder_add(&text, "build wall=2000\n");
	for (int i = 0; i < 2 * jobs; i++)
		string_builder_add(&text, "  cc f%d.c from=%d to=%d\n", i, i / jobs * 1000,
				   i / jobs * 1000 + 1000);
	return keep(string_builder_finish(&text));
}

Test(build_view, draws_a_lane_for_each_job_and_the_cores_below)
{
	struct ui *ui = timeline();

	cr_assert_not_null(setlocale(LC_CTYPE, "C"));
	ui_resize(ui, 68, 14);
	assert_contains(screen_exact(ui),
			"       |0 s        |2 s        |4 s        |6 s        |8 s\n"
			" job 1 =python3 gen.py========]=cc1 src/vm/run.c======]=ld app====]\n"
			" job 2                         [cc1 src/table.c.]\n"
			"     2                         ##################\n"
			" busy  ############################################################\n"
			" idle  [python3 gen.py        ]                  [run.][ld app    ]\n");
	assert_shows(ui, "= inferred critical path");
	assert_shows(ui, "35% of 2 cores unused, most of all during python3 gen.py");
}

Test(build_view, the_title_gives_the_whole_build_at_80_columns)
{
	assert_shows(ui_of(build_text_a),
		     "a.pt 10.0 s wall, 13.0 s CPU, 1.3/2 cores, 54% compilers");
}

Test(build_view, keys_and_clicks_select_a_step_which_a_line_describes)
{
	struct ui *ui = timeline();

	assert_shows(ui, "> python3 gen.py 4.00 s 4.00 KiB on the critical path");
	press(ui, "lj");
	assert_selected(ui, "src/table.c");
	assert_shows(ui, "> cc1 src/table.c 3.00 s 1.00 MiB 3.00 s CPU from 4.00 s");
	press(ui, "kG");
	assert_selected(ui, "ld app");
	click(ui, "src/table.c");
	assert_shows(ui, "> cc1 src/table.c");
	press(ui, "/run<Enter>");
	assert_shows(ui, "> cc1 src/vm/run.c");
}

Test(build_view, zooms_about_the_selection_and_scrolls)
{
	struct ui *ui = timeline();

	press(ui, "G+++");
	assert_selected(ui, "ld app");
	assert_hides(ui, "table.c");
	assert_shows(ui, "9.0 s");
	press(ui, "<<<<<<<<<<<<<<<<");
	assert_selected(ui, "gen.py");
	assert_hides(ui, "ld app");
	press(ui, "<Esc>");
	assert_shows(ui, "ld app");
	assert_hides(ui, "zoomed");
}

Test(build_view, enter_opens_the_tree_of_a_compile_and_the_details_of_another_step)
{
	struct ui *ui = timeline();

	press(ui, "l<Enter>");
	assert_shows(ui, "all > src/vm/run.c");
	assert_shows(ui, "ira");
	assert_hides(ui, "parse");
	press(ui, "<Esc>l<Enter>");
	assert_shows(ui, "ran for 2.00 s, from 8.00 s to 10.0 s");
	assert_shows(ui, "peak 2.00 KiB");
	assert_shows(ui, "outputs app\n inputs run.o");
	press(ui, "i");
	assert_selected(ui, "ld app");
}

Test(build_view, keys_walk_the_critical_path_and_the_idle_cores)
{
	struct ui *ui = timeline();

	press(ui, "w");
	assert_selected(ui, "run.c");
	press(ui, "w");
	assert_selected(ui, "ld app");
	press(ui, "v");
	assert_selected(ui, "gen.py");
	assert_shows(ui, "4.00 s of core time went unused");
	press(ui, "v");
	assert_selected(ui, "ld app");
}

Test(build_view, the_walk_of_the_critical_path_passes_over_slivers)
{
	struct ui *ui = ui_of("build wall=3000\n  gen from=0 to=2000\n  sh from=2000 to=2005\n"
			      "  ld from=2005 to=3000\n");

	press(ui, "w");
	assert_selected(ui, "ld");
}

Test(build_view, opens_first_where_there_are_no_units_and_scrolls_its_lanes)
{
	struct ui *ui = ui_of(wide_build(64));

	assert_shows(ui, "job 1 of 64");
	assert_shows(ui, " jobs █");
	assert_hides(ui, "job 64");
	press(ui, "<PgDn><PgDn><PgDn><PgDn><PgDn>");
	assert_shows(ui, "job 64 of 64");
	assert_selected(ui, "f63.c");
}

Test(build_view, every_key_works_on_every_size_of_screen)
{
	static const char keys[] = "0jl+++>kEh-wvG<CiIq]x[Lj0";
	struct ui *uis[] = { ui_of_pair(build_text_a, wide_build(5)), ui_of("build wall=0\n") };

	for (size_t i = 0; i < COUNT_OF(uis); i++) {
		for (int height = 1; height < 26; height++) {
			ui_resize(uis[i], 1 + height * 7 % 60, height);
			for (const char *key = keys; *key != '\0'; key++)
				press_event(uis[i], (struct key_event){ .key = *key });
		}
	}
	ui_resize(uis[0], 20, 5);
	assert_shows(uis[0], " > ");
}

Test(build_view, steps_through_runs)
{
	struct ui *ui = ui_of("build run=0 wall=10\n  cc first.c from=0 to=10\n"
			      "build run=1 wall=30\n  cc second.c from=0 to=30\n");

	assert_shows(ui, "20.0 ms wall mean of 2 runs");
	assert_shows(ui, "build 1 of 2: 10.0 ms wall");
	assert_selected(ui, "first.c");
	assert_hides(ui, "═cc second.c");
	press(ui, "]");
	assert_shows(ui, "build 2 of 2: 30.0 ms wall");
	assert_selected(ui, "second.c");
}

Test(build_view, a_comparison_has_both_builds_on_one_axis_and_says_where_they_diverge)
{
	struct ui *ui = ui_of_pair(build_text_a, build_text_b);

	assert_shows(ui, "The build got slower (wall +50%), but its compilers faster (-29%)");
	press(ui, "0");
	assert_above(ui, "A: 10.0 s wall", "B: 15.0 s wall");
	assert_shows(ui, "> ld app 8.00 s");
	press(ui, "hkk<Enter>");
	assert_shows(ui, "all > src/vm/run.c");
	assert_shows(ui, "-1.00 s");
}

Test(build_view, fills_while_following_and_keeps_the_selection)
{
	const char *path = scratch_path("a.pt");
	struct ui *ui = ui_open((struct viewer_options){ .paths = &path,
							 .path_count = 1,
							 .follow = true,
							 .query = { LABEL_TIMER, true } },
				80, 24);

	fixture_file("a.pt", "build wall=10\n  cc a.c from=0 to=10\n  cc b.c from=0 to=5\n");
	viewer_refresh(ui->browser);
	press(ui, "j");
	assert_selected(ui, "b.c");
	fixture_file("a.pt", "build wall=30\n  cc a.c from=0 to=10\n  cc b.c from=0 to=9\n"
			     "  ld app from=10 to=30\n");
	viewer_refresh(ui->browser);
	viewer_draw(ui->browser);
	assert_shows(ui, "ld app");
	assert_shows(ui, "> cc b.c 9.00 ms");
}

Test(build_view, is_saved_as_a_picture_or_as_trace_events)
{
	press(timeline(), "opicture<Enter>oevents.json<Enter>");
	assert_contains(read_file(scratch_path("picture"), NULL), "job 2");
	assert_contains(read_file(scratch_path("events.json"), NULL), "\"traceEvents\"");
}

Test(steps_view, one_key_finds_what_needed_the_most_memory)
{
	struct ui *ui = ui_of(build_text_a);

	press(ui, "K");
	assert_selected(ui, "cc1 src/vm/run.c");
	assert_selected(ui, "9.00 MiB");
	ui = ui_of("unit a.c\n  parse e=9\nunit b.c\n  #ptview.peak_bytes=2048\n  parse e=1\n");
	press(ui, "K");
	assert_selected(ui, "b.c");
}

Test(steps_view, is_sorted_by_wall_share_and_leads_to_the_timeline)
{
	struct ui *ui = ui_of(build_text_a);

	press(ui, "0<Tab><Tab>");
	assert_above(ui, "ld app", "cc1 src/table.c");
	press(ui, "e");
	assert_above(ui, "cc1 src/table.c", "ld app");
	press(ui, "Gi");
	assert_shows(ui, "inputs run.o");
	press(ui, "i<Enter>");
	assert_shows(ui, "> ld app");
}

Test(steps_view, no_other_warning_hides_a_failed_build)
{
	struct ui *ui = ui_of("unit a.c\n  parse e=1\nbuild wall=9 status=2\n"
			      "  !lost b.c reason=out of reach\n  !failed c.c reason=killed\n");

	assert_shows(ui, "! build failed with status 2; 1 unit failed; 1 compile not recorded");
	assert_shows(ui, "b.c was not recorded: out of reach");
}

Test(directories_view, nests_and_leads_to_the_units)
{
	struct ui *ui = ui_of(build_text_a);

	press(ui, "D");
	assert_selected(ui, "6.80 s");
	press(ui, "j");
	assert_selected(ui, "src/vm");
	press(ui, "<Enter>");
	assert_selected(ui, "src/vm/run.c");
	assert_hides(ui, "table.c");
}
