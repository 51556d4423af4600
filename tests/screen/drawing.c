#include <locale.h>
#include <stdio.h>

#include "tests/screen/ui.h"
#include "tests/support/random.h"

Test(drawing, control_characters_are_spelled_out)
{
	struct ui *ui = ui_of("unit a\033.c\n  evil\033[2J\a\xff e=5\n");

	assert_shows(ui, "evil\\x1b[2J");
	for (const char *keys = "245iI"; *keys != '\0'; keys++) {
		press(ui, (const char[]){ *keys, '\0' });
		cr_assert_null(strpbrk(screen(ui), "\033\a\xff"));
	}
}

Test(drawing, wide_and_combining_characters_keep_columns_aligned)
{
	struct ui *ui = ui_of("unit a.c\n  ~解析解析解析解析解析解析解析解析解析解析解析 e=5\n"
			      "  ~cafe\xcc\x81 e=4\n  ~plain e=3\n");
	int asides = 0;

	assert_shows(ui, "cafe\xcc\x81 ");
	for (int y = 0; y < ui->canvas.height; y++) {
		const char *line = keep(canvas_line(&ui->canvas, y));

		if (ends_with(line, " aside")) {
			cr_assert_eq(pen_text_width(line), 79, "%s", line);
			asides++;
		}
	}
	cr_assert_eq(asides, 3);
	press(ui, "/析x<Backspace>解");
	assert_selected(ui, "5.00 ms");
}

Test(drawing, a_long_name_loses_its_arguments_until_it_is_asked_for)
{
	struct ui *ui = ui_of(
		"unit a.cc\n  opt e=0\n"
		"    fn:std::vector<std::pair<first_long_type,second_long_type>>::push_back e=5\n");

	press(ui, "3");
	assert_selected(ui, "::push_back");
	assert_hides(ui, "second_long_type");
	press(ui, "W");
	assert_shows(ui, "std::vector<std::pair<first_long_type,second_long_type>>::push_back");
}

Test(drawing, without_utf8_all_is_ascii)
{
	struct ui *ui = ui_of_pair(before_text, keep(xasprintf("%s  naïve e=500\n", after_text)));

	setlocale(LC_CTYPE, "C");
	ui_resize(ui, 120, 30);
	assert_shows(ui, "- backend");
	for (const char *keys = "12345W1i?"; *keys != '\0'; keys++) {
		press(ui, (const char[]){ *keys, '\0' });
		for (int i = 0; i < 120 * 30; i++)
			cr_assert_lt(ui->canvas.cells[i].text[0], 0x7f);
	}
}

Test(drawing, the_smallest_screen_still_has_figures_and_names)
{
	struct ui *ui = ui_of(before_text);

	ui_resize(ui, 20, 5);
	cr_assert_str_eq(screen_exact(ui), " a.pt        1.00 s\n"
					   "Elapsed▼ Timer\n"
					   "  660 ms ▾backend\n"
					   "  520 ms   ira\n"
					   " 1 of 5   ? help\n");
}

Test(drawing, a_deep_tree_leaves_room_for_names)
{
	char *text = NULL;
	size_t size;
	FILE *file = open_memstream(&text, &size);

	fprintf(file, "unit a.c\n");
	for (int depth = 1; depth <= 60; depth++)
		fprintf(file, "%*slevel%d e=1\n", 2 * depth, "", depth);
	fclose(file);

	struct ui *ui = ui_of(keep(text));

	press(ui, "EG");
	assert_selected(ui, "level60");
	press(ui, "5/level60<Enter>");
	assert_shows(ui, "level60 1.00 ms");
}

static struct key_event random_event(uint64_t *seed, const struct canvas *canvas)
{
	const struct binding *binding =
		&keys_bindings[random_below(seed, (uint32_t)keys_binding_count)];
	const int key = binding->keys[binding->keys[0] == '1' ? random_below(seed, 9) : 0];

	switch (random_below(seed, 8)) {
	case 0:
		return (struct key_event){ PRESS_CLICK,
					   (int)random_below(seed, (uint32_t)canvas->width),
					   (int)random_below(seed, (uint32_t)canvas->height) };
	case 1:
		return (struct key_event){ .key = PRESS_ENTER };
	case 2:
		return (struct key_event){ .key = '1' + (int)random_below(seed, 9) };
	default:
		return (struct key_event){ .key = key == 'o' || key == 'q' ? PRESS_ESCAPE : key };
	}
}

/* Whatever was pressed on the way, the whole tree must still give the same figures. */
Test(drawing, any_keys_at_any_size_leave_the_viewer_sound)
{
	const char *more = "unit c.cc\n  g/Source e=1 mem=9\n    header:a.h e=5 #size=3\n"
			   "      template:v<int> e=4\n  ~aside e=3\n    fn:main e=1\n";
	const char *a = keep(xasprintf("%s%s", before_text, more));
	const char *b = keep(xasprintf("%s%s", after_text, more));

	for (uint64_t round = 0; round < 12; round++) {
		struct ui *ui = ui_of_pair(a, b);
		uint64_t seed = round;

		for (int i = 0; i < 500; i++) {
			if (random_below(&seed, 20) == 0)
				ui_resize(ui, 1 + (int)random_below(&seed, 180),
					  1 + (int)random_below(&seed, 30));
			if (random_below(&seed, 50) == 0)
				viewer_refresh(ui->browser);
			press_event(ui, random_event(&seed, &ui->canvas));
		}
		ui_resize(ui, 80, 24);
		for (int i = 0; i < 300; i++)
			press(ui, "<Esc>");
		press(ui, "1<Esc>e");
		cr_assert(strstr(screen(ui), "2.01 s") != NULL ||
				  strstr(screen(ui), " 3.02 s\n") != NULL,
			  "round %d:\n%s", (int)round, screen(ui));
		viewer_free(ui->browser);
		traces_free(ui->traces);
	}
}
