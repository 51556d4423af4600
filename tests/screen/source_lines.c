/* The Source and Phases views, the lines in details, and a compile that was stuck. */
#include <stdlib.h>

#include "tests/screen/ui.h"

static struct ui *source_view(void)
{
	write_file("a.c", "\xef\xbb\xbf"
			  "one\r\ntwo\r\n\tint \x1b[2Jtable[];\r\nfour");
	struct ui *ui = ui_of(keep(xasprintf("unit a.c directory=%s start=2200-01-01T00:00:00Z\n"
					     "  phase/parse e=1\n"
					     "    header:/usr/include/stdio.h e=2\n"
					     "    decl:table e=40 at=a.c:3\n"
					     "      template:T<int> e=20 at=gone.h:7\n"
					     "  rtl/ira e=0\n"
					     "    fn:helper e=10 static=a.c:1\n",
					     scratch_path("."))));

	press(ui, "O");
	return ui;
}

Test(source, one_list_has_every_kind_with_its_line)
{
	struct ui *ui = source_view();

	assert_selected(ui, "table a.c:3");
	assert_above(ui, "T<int> gone.h:7", "helper a.c:1");
	assert_shows(ui, "<stdio.h>\n");
	press(ui, "3");
	assert_shows(ui, "helper a.c:1");
}

Test(source, enter_shows_just_the_time_of_the_row)
{
	struct ui *ui = source_view();

	press(ui, "<Enter>");
	assert_shows(ui, " 40.0 ms\n");
	press(ui, "<Backspace>jb");
	assert_above(ui, "table a.c:3", "T<int> gone.h:7");
}

Test(source, details_show_the_lines_as_text)
{
	struct ui *ui = source_view();

	press(ui, "i");
	assert_shows(ui, "declaration table");
	assert_shows(ui, " 1 one\n 2 two\n > 3 int \\x1b[2Jtable[];\n 4 four\n");
	assert_hides(ui, "changed");
}

Test(source, details_say_why_lines_are_not_shown)
{
	static const char *const cases[][2] = {
		{ "echo one > a.c", "it no longer has that line" },
		{ "touch -d 2201-01-01 a.c", "it has changed since it was compiled" },
		{ "truncate -s 1G a.c", "too large to read any further" },
		{ "rm a.c", "No such file" },
		{ "mkfifo a.c", "not a regular file" },
	};
	struct ui *ui = source_view();

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		sh_ok("%s", cases[i][0]);
		press(ui, "i");
		assert_shows(ui, cases[i][1]);
		press(ui, "i");
	}
	press(ui, "V");
	assert_shows(ui, "a.c: not a regular file");
	press(ui, "GV");
	assert_shows(ui, "No line of source is known");
}

Test(phases, enter_shows_the_source_of_one)
{
	struct ui *ui = source_view();

	press(ui, "H");
	assert_selected(ui, "front end");
	press(ui, "j<Enter>");
	assert_shows(ui, "all > code generator");
	assert_selected(ui, "helper a.c:1");
	assert_hides(ui, "table");
}

Test(phases, two_compilers_open_on_them)
{
	struct ui *ui =
		ui_of_pair("unit a.c\n  phase/parse e=10\n  gimple/fre e=0\n    fn:f e=20\n",
			   "unit a.c\n  Frontend e=10\n  Optimizer e=0\n    fn:f e=90\n");

	assert_shows(ui, "100% in optimiser, all of that in f");
	assert_shows(ui, "few timers in common");
	assert_selected(ui, "optimiser");
	press(ui, "ww");
	assert_selected(ui, " f");
}

Test(stuck, the_viewer_opens_on_the_open_path_and_says_that_its_time_is_unknown)
{
	const char *path = data_path("format-1/killed.pt");
	struct ui *ui =
		ui_open((struct viewer_options){ .paths = &path,
						 .path_count = 1,
						 .query = { .by = LABEL_TIMER, .nested = true } },
			80, 24);

	assert_selected(ui, "spill");
	assert_shows(ui, "allocate > spill time unknown");
	for (const char *key = "34HO"; *key != '\0'; key++) {
		press(ui, (char[]){ *key, '\0' });
		assert_shows(ui, "~2.16 ms\n");
		assert_selected(ui, "~");
	}
}
