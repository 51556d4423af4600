/* What the viewer opens on: the headline, the clock, the folds and the selection. */
#include "tests/screen/ui.h"

static const char clang_text[] = "unit a.cc\n"
				 "  Frontend e=10\n"
				 "    Source e=10\n"
				 "      ParseClass e=5\n"
				 "        Source e=20\n"
				 "          Source e=30\n"
				 "            template:v<int> e=0\n"
				 "              InstantiateClass e=25\n"
				 "  Optimizer e=1\n"
				 "    ModuleToFunctionPassAdaptor e=2\n"
				 "      PassManager<Function> e=3\n"
				 "        fn:f e=0\n"
				 "          GVNPass e=40\n"
				 "    GVNPass e=4\n";

Test(headline, names_the_costliest_subject_of_the_costliest_phase)
{
	struct ui *ui = ui_of("unit a.c\n  phase/parse e=0\n    decl:table e=40 at=a.c:1\n"
			      "  gimple/fre e=0\n    fn:f e=35 at=src/a.c:9\n    fn:g e=15\n"
			      "  gimple/pre e=10\n");

	assert_shows(ui, "\n 60% optimiser: 35% in f (src/a.c:9); 50% in fre w follows it\n");
	press(ui, "w");
	assert_shows(ui, "all > optimiser");
	assert_selected(ui, "35.0 ms");
	assert_selected(ui, "f src/a.c:9");
	press(ui, "<Backspace>");
	assert_shows(ui, "60% optimiser");
}

Test(headline, a_header_counts_with_all_that_it_brings_in)
{
	struct ui *ui = ui_of("unit a.c\n  phase/parse e=0\n    fn:f e=40\n"
			      "    header:/usr/include/c++/12/regex e=1\n"
			      "      header:/usr/include/c++/12/bits/a.h e=30\n"
			      "      template:T<int> e=29\n");

	assert_shows(ui, "100% front end: 60% in <regex>");
	press(ui, "w");
	assert_selected(ui, "60.0 ms");
	assert_selected(ui, "<regex>");
}

Test(headline, the_instances_of_a_template_count_together)
{
	struct ui *ui = ui_of("unit a.c\n  phase/parse e=0\n    fn:f e=40\n"
			      "    template:T<1> e=20 at=t.h:4\n      template:T<2> e=20 at=t.h:4\n"
			      "    template:T<3> e=20 at=t.h:4\n");

	assert_shows(ui, "60% in T<$> (3 instances, t.h:4)");
	press(ui, "w");
	assert_selected(ui, "60.0 ms");
	assert_selected(ui, "T<$> t.h:4");
}

Test(headline, a_pass_leads_when_no_subject_stands_out)
{
	struct ui *ui = ui_of("unit a.c\n  gimple/fre e=95\n    fn:f e=5\n");

	assert_shows(ui, "100% optimiser: 100% in fre; 5.0% in f ");
	press(ui, "w");
	assert_selected(ui, "fre");
}

Test(headline, a_step_leads_when_most_of_the_build_is_no_compile)
{
	struct ui *ui = ui_of("unit a.c\n  gimple/fre e=10\n"
			      "build wall=100\n  cc1 a.c from=0 to=10 unit=a.c\n"
			      "  ld app from=10 to=90\n  ar lib.a from=90 to=100\n");

	assert_shows(ui, "90% of the wall time outside compilers: 80% in ld app");
	press(ui, "w");
	assert_selected(ui, "ld app");
}

Test(headline, a_long_name_gives_way_to_the_line)
{
	struct ui *ui = ui_of("unit a.c\n  rtl/ira e=0\n    fn:some::deeply::nested::"
			      "namespace_with_a_long_name::visitor<int,long>::run e=9 "
			      "at=lib/of/some/depth/vm.cc:120\n");

	assert_shows(ui, "::run (vm.cc:120) w follows it\n");
}

Test(headline, blames_nothing_while_the_stuck_time_is_unknown)
{
	const char *path = data_path("format-1/killed.pt");

	assert_hides(ui_open((struct viewer_options){ .paths = &path,
						      .path_count = 1,
						      .query = { .by = LABEL_TIMER } },
			     80, 24),
		     "% in ");
}

Test(trail, stops_where_the_time_is_no_longer_concentrated)
{
	struct ui *ui = ui_of("unit a.c\n  first e=200\n  top e=0\n    loop e=1\n"
			      "      a e=25\n        leaf e=0.5\n      b e=24\n      c e=24\n"
			      "      d e=24\n");

	press(ui, "jw");
	assert_selected(ui, "loop");
}

static const char busy_text[] = "unit a.c\n  gimple/fre e=0 u=0 s=0\n"
				"    fn:preempted e=700 u=1 s=0\n    fn:slow e=300 u=199 s=0\n";

Test(waiting, is_said_and_the_viewer_opens_on_cpu_time)
{
	struct ui *ui = ui_of(busy_text);

	assert_shows(ui, "waited for 80% of their elapsed time; sorted by CPU time\n");
	assert_shows(ui, " CPU 200 ms\n");
	assert_shows(ui, ">99% in slow");
	press(ui, "3");
	assert_selected(ui, "slow");
	press(ui, "e");
	assert_selected(ui, "preempted");
	assert_shows(ui, "U sorts by CPU time");
}

Test(waiting, a_chosen_order_is_kept)
{
	const char *path = fixture_file("a.pt", busy_text);
	struct ui *ui = ui_open((struct viewer_options){ .paths = &path,
							 .path_count = 1,
							 .query = { .by = LABEL_FUNCTION },
							 .sort_chosen = true },
				80, 24);

	assert_selected(ui, "preempted");
	assert_shows(ui, "waited for 80%");
}

Test(waiting, on_one_side_decides_the_clock_of_a_comparison)
{
	struct ui *ui =
		ui_of_pair("unit a.c\n  fre e=100 u=100 s=0\n", "unit a.c\n  fre e=900 u=90 s=0\n");

	assert_shows(ui, "CPU -10.0 ms -10%");
	assert_shows(ui, "A waited for 0% of its elapsed time, and B for 90%");
}

Test(scaffolding, is_folded_until_z_shows_it)
{
	struct ui *ui = ui_of(clang_text);

	press(ui, "E");
	assert_shows(ui, "90.0 ms 60.0 ms 3 60%");
	assert_shows(ui, "50.0 ms 6.00 ms 1 33%");
	assert_shows(ui, "44.0 ms 44.0 ms 2 29%");
	assert_shows(ui, "1 of 6");
	assert_hides(ui, "PassManager");
	press(ui, "Z");
	assert_shows(ui, "PassManager<Function>");
	assert_shows(ui, "80.0 ms 5.00 ms");
}

Test(scaffolding, enter_keeps_just_the_time_of_a_folded_row)
{
	static const char *const cases[][2] = {
		{ "/InstantiateClass<Enter><Enter>", " 25.0 ms\n" },
		{ "/ParseClass<Enter><Enter>", " 5.00 ms\n" },
		{ "/GVN<Enter><Enter>", " 44.0 ms\n" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct ui *ui = ui_of(clang_text);

		press(ui, cases[i][0]);
		assert_shows(ui, cases[i][1]);
		press(ui, "Z");
		assert_shows(ui, cases[i][1]);
	}
}

Test(scaffolding, asides_start_folded_and_come_last)
{
	struct ui *ui = ui_of("unit a.c\n  ~totals e=0\n    everything e=900\n"
			      "  backend e=1\n    ira e=50\n");

	assert_above(ui, " ira\n", "▸ totals");
	assert_hides(ui, "everything");
}

Test(selection, does_not_start_on_a_row_in_brackets)
{
	struct ui *ui = ui_of("unit a.c\n  parse e=90\n    fn:f e=10\n");

	press(ui, "3");
	assert_above(ui, "[outside functions]", " f\n");
	assert_selected(ui, " f ");
	press(ui, "g");
	assert_selected(ui, "[outside functions]");
}

Test(headline, a_name_that_is_a_location_gets_no_second_one)
{
	struct ui *ui = ui_of("unit a.c\n  phase/parse e=0\n    decl:src/a.c:5 e=9 at=src/a.c:5\n");

	assert_shows(ui, "100% in src/a.c:5; ");
	press(ui, "O");
	assert_shows(ui, " src/a.c:5\n");
	assert_hides(ui, "src/a.c:5 src/a.c:5");
}

Test(selection, a_partial_row_is_never_folded_away_as_small)
{
	struct ui *ui = ui_of("unit a.c\n  big e=1000\n  t1 e=1\n  t2 e=2\n  t3 e=3\n  stuck e=1\n"
			      "unit b.c\n  stuck u=1 s=0\n");

	assert_above(ui, " stuck\n", "3 smaller");
}

Test(waiting, is_not_claimed_to_be_zero_for_a_side_without_cpu_time)
{
	struct ui *ui = ui_of_pair("unit a.c\n  fre e=100\n", "unit a.c\n  fre e=900 u=90 s=0\n");

	assert_shows(ui, "B waited for 90% of its elapsed time");
	assert_hides(ui, "A waited");
}
