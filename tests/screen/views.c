#include <stdio.h>

#include "tests/screen/ui.h"

static const char cxx_text[] = "unit a.cc\n"
			       "  Source e=0\n"
			       "    header:app.h e=10\n"
			       "      header:vector e=100\n"
			       "  Instantiate e=0\n"
			       "    template:std::vector<int> e=30 calls=3\n"
			       "    template:std::vector<char> e=20\n"
			       "    template:std::map<int,int> e=40\n"
			       "unit b.cc\n"
			       "  Source e=0\n"
			       "    header:vector e=60\n";

Test(views, headers_have_total_self_count_and_average)
{
	struct ui *ui = ui_of(cxx_text);

	press(ui, "6");
	assert_shows(ui, "Elapsed▼ Self Count Average");
	assert_selected(ui, "160 ms 160 ms 2 80.0 ms vector");
	assert_shows(ui, "110 ms 10.0 ms 1 110 ms");
}

Test(views, a_header_leads_to_its_units_and_include_chains)
{
	struct ui *ui = ui_of(cxx_text);

	press(ui, "6<Enter>");
	assert_selected(ui, "100 ms");
	assert_above(ui, "a.cc", "b.cc");
	press(ui, "<Esc>b");
	assert_shows(ui, "Include chains");
	assert_shows(ui, "▾ app.h");
	assert_selected(ui, "100 ms 100 ms 1 100 ms vector");
	assert_shows(ui, "60.0 ms 60.0 ms 1");
}

Test(views, a_timer_without_functions_leads_to_what_it_has)
{
	struct ui *ui = ui_of(cxx_text);

	press(ui, "<Enter>");
	assert_selected(ui, "vector");
	press(ui, "<Esc>j<Enter>");
	assert_selected(ui, "std::map<int,int>");
}

Test(views, a_family_adds_up_its_members_and_opens)
{
	struct ui *ui = ui_of(cxx_text);

	press(ui, "7f/vector<Enter>");
	assert_selected(ui, "50.0 ms 50.0 ms 4 12.5 ms std::vector<$>");
	press(ui, "<Enter>");
	assert_above(ui, "std::vector<int>", "std::vector<char>");
	assert_hides(ui, "map");
	press(ui, "4");
	assert_selected(ui, "50.0 ms");
}

Test(views, groups_lead_to_their_timers)
{
	struct ui *ui = ui_of("unit a.c\n  rtl/ira e=5\n  rtl/dce e=2\n  tree/dce e=4\n");

	press(ui, "3");
	assert_shows(ui, "No function was recorded");
	press(ui, "8");
	assert_selected(ui, "7.00 ms");
	press(ui, "<Enter>");
	assert_above(ui, "ira rtl", "dce rtl");
	assert_hides(ui, "dce tree");
}

Test(views, callers_unfold_every_path_to_a_timer)
{
	struct ui *ui = ui_of("unit a.c\n  early e=500\n    dce e=3\n  late e=1\n    loop e=1\n"
			      "      dce e=2\n    other e=100\n");

	press(ui, "2/dce<Enter>b");
	assert_shows(ui, "Callers all > dce");
	assert_above(ui, "▾ early", "▾ loop");
	assert_selected(ui, "3.00 ms");
	assert_hides(ui, "other");
}

Test(views, flame_boxes_are_as_wide_as_their_time)
{
	struct ui *ui =
		ui_of("unit a.c\n  first e=0\n    inner e=50\n    second e=25\n  last e=25\n");

	press(ui, "5");
	cr_assert_eq(column_of(ui, "▏second"), 40);
	cr_assert_eq(column_of(ui, "▏last"), 60);
	press(ui, "jl");
	assert_selected(ui, "second 25.0 ms");
	press(ui, "k<Enter>");
	cr_assert_eq(column_of(ui, "▏second"), 53);
	assert_hides(ui, "last");
	press(ui, "<Backspace>");
	click(ui, "last");
	assert_shows(ui, "last 25.0 ms 25% self 25.0 ms");
}

Test(views, flame_shades_boxes_too_narrow_for_a_name_until_they_are_selected)
{
	struct ui *ui = ui_of("unit a.c\n  large e=76\n  one e=2\n  two e=2\n");

	press(ui, "5");
	assert_shows(ui, " ░░░░\n");
	press(ui, "l<Enter>");
	assert_selected(ui, "one 2.00 ms");
}

Test(views, details_give_the_symbol_the_waiting_and_the_units)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "3/run<Enter>i");
	assert_shows(ui, "function run(int)\n symbol _Z3runi\n");
	assert_shows(ui, "waiting 10.0 ms");
	assert_shows(ui, "Units\n 300 ms main.c\n");
	press(ui, "i2/ira<Enter>i");
	assert_shows(ui, "elapsed 520 ms 520 ms 130 ms 52%");
	assert_shows(ui, "400 ms main.c\n 120 ms util.c\n");
}

Test(views, trace_details_give_the_command_the_compiler_and_the_overhead)
{
	struct ui *ui =
		ui_of("unit a.c compiler=GCC command=cc1 overhead_ns=2000000\n  opt e=90\n");

	assert_shows(ui, "overhead 2.00 ms");
	press(ui, "I");
	assert_shows(ui, "compiler GCC\n");
	assert_shows(ui, "command cc1\n");
}

Test(views, an_aside_is_marked_and_in_no_total)
{
	struct ui *ui = ui_of("unit a.c\n  parse e=10\n  ~lookup e=4\n");

	assert_shows(ui, "lookup aside");
	assert_shows(ui, " 10.0 ms\n");
}

static const char *growing_work(void)
{
	char *text = NULL;
	size_t size;
	FILE *file = open_memstream(&text, &size);

	fprintf(file, "unit a.c\n");
	for (int n = 10; n <= 200; n += 10)
		fprintf(file, "  fn:f%d e=0 #size=%d\n    linear e=%d\n    square e=%f\n", n, n,
			n == 50 ? 2000 : n, n * n / 1000.0);
	fclose(file);
	return keep(text);
}

Test(views, the_exponent_finds_the_quadratic_pass)
{
	struct ui *ui = ui_of(growing_work());

	press(ui, "2");
	assert_selected(ui, "1.0 linear");
	press(ui, "P");
	assert_shows(ui, "Exp▼");
	assert_selected(ui, "2.0 square");
	press(ui, "p");
	assert_shows(ui, "square: elapsed time grows as size^2.00, about quadratic");
	assert_shows(ui, "20 functions, 0 outliers");
	assert_shows(ui, "40.0 ms │");
}

Test(views, growth_names_its_outliers)
{
	struct ui *ui = ui_of(growing_work());

	press(ui, "2p");
	assert_shows(ui, "about linear");
	assert_selected(ui, "50 2.00 s x40.0 f50 a.c outlier");
	press(ui, "<Enter>");
	assert_shows(ui, "all > f50");
}

Test(views, growth_says_when_there_are_no_sizes)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "p");
	assert_shows(ui, "it ran in no function of known size");
	press(ui, "<Esc>2P");
	assert_shows(ui, "No timer here ran in enough functions");
}

Test(views, help_lists_every_binding)
{
	struct ui *ui = ui_of(before_text);

	ui_resize(ui, 80, 100);
	press(ui, "?");
	for (size_t i = 0; i < keys_binding_count; i++)
		assert_shows(ui, keys_bindings[i].help);
	assert_shows(ui, "Down j down\n");
}

Test(views, no_key_is_bound_twice_and_the_manual_lists_each)
{
	const char *manual =
		sh_ok("sed -n '/^.Sh KEYS/,/^.Sh MOUSE/s/^.It Ic\\(.*\\)/\\1 /p' "
		      "\"$ROOT/man/ptview-viewer.7\" | sed 's/\\\\&//g; s/\\\\e/\\\\/g'");

	for (size_t i = 0; i < keys_binding_count; i++) {
		const struct binding *binding = &keys_bindings[i];

		for (size_t k = 0; k < BINDING_MAX_KEYS && binding->keys[k] != 0; k++) {
			const struct action_request request = keys_request(binding->keys[k]);
			const char *word =
				keep(xasprintf(" %s ", keys_name(binding->keys[k]).text));

			cr_assert_eq(request.action, binding->request.action, "%s", word);
			cr_assert_eq(request.argument, request.action == ACTION_TAB
							       ? (uint32_t)binding->keys[k]
							       : binding->request.argument);
			assert_contains(manual, word);
		}
	}
}
