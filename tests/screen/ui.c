#include "tests/screen/ui.h"

#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/string_builder.h"
#include "tui/views/views.h"

const char before_text[] = "unit main.c compiler=GCC flags=-O1 command=gcc-O1-main.c\n"
			   "  parse e=200 u=150 s=40\n"
			   "    fn:main e=100 u=90 s=10\n"
			   "  backend e=10 u=10 s=0\n"
			   "    fn:main e=0 u=0 s=0\n"
			   "      ira e=100 u=100 s=0\n"
			   "      reload e=50 u=20 s=30\n"
			   "    fn:_Z3runi e=0 u=0 s=0\n"
			   "      ira e=300 u=290 s=0 calls=2\n"
			   "unit util.c compiler=GCC flags=-O1\n"
			   "  parse e=40 u=30 s=10\n"
			   "  backend e=0 u=0 s=0\n"
			   "    fn:helper e=0 u=0 s=0\n"
			   "      ira e=120 u=120 s=0\n"
			   "      dce e=80 u=80 s=0\n";

const char after_text[] = "unit main.c compiler=GCC flags=-O2\n"
			  "  parse e=150 u=100 s=40\n"
			  "    fn:main e=100 u=90 s=10\n"
			  "  backend e=10 u=10 s=0\n"
			  "    fn:main e=0 u=0 s=0\n"
			  "      ira e=100 u=100 s=0\n"
			  "      reload e=51 u=21 s=30\n"
			  "    fn:_Z3runi e=0 u=0 s=0\n"
			  "      ira e=1200 u=1190 s=0 calls=6\n"
			  "      sched2 e=229 u=229 s=0\n"
			  "unit util.c compiler=GCC flags=-O2\n"
			  "  parse e=40 u=30 s=10\n"
			  "  backend e=0 u=0 s=0\n"
			  "    fn:helper e=0 u=0 s=0\n"
			  "      ira e=120 u=120 s=0\n";

static void note_progress(void *context)
{
	struct ui *ui = context;

	ui->progress = keep(canvas_line(&ui->canvas, ui->canvas.height - 1));
}

static bool never(void *context)
{
	(void)context;
	return false;
}

struct ui *ui_open_with(const struct view_set *views, struct viewer_options options, int width,
			int height)
{
	struct ui *ui = keep(xcalloc(1, sizeof(*ui)));
	const struct compare_mode compare_mode = viewer_first_compare_mode(&options);
	const char **paths = keep(xcalloc(options.path_count, sizeof(*paths)));
	char *error = NULL;

	cr_assert_not_null(setlocale(LC_CTYPE, "C.UTF-8"));
	cr_assert_eq(chdir(scratch_path("")), 0);
	for (size_t i = 0; i < options.path_count; i++)
		paths[i] = starts_with(options.paths[i], scratch_path(""))
				   ? strrchr(options.paths[i], '/') + 1
				   : options.paths[i];
	ui->options = options;
	ui->options.paths = paths;
	ui->host =
		(struct viewer_host){ &ui->canvas, note_progress, never, never, never, ui, NULL };
	ui->traces = traces_new(paths, options.path_count, options.follow);
	cr_assert(traces_load(ui->traces, &compare_mode, NULL, &error), "%s", error);
	canvas_resize(&ui->canvas, width, height);
	ui->browser = viewer_new(&ui->options, views, ui->traces, &ui->host);
	cr_assert(viewer_start(ui->browser, &error), "%s", error);
	viewer_draw(ui->browser);
	return ui;
}

struct ui *ui_open(struct viewer_options options, int width, int height)
{
	return ui_open_with(&views_all, options, width, height);
}

struct ui *ui_of(const char *text)
{
	const char *path = fixture_file("a.pt", text);

	return ui_open((struct viewer_options){ .paths = &path,
						.path_count = 1,
						.query = { .by = LABEL_TIMER, .nested = true } },
		       80, 24);
}

struct ui *ui_of_pair(const char *a, const char *b)
{
	const char *paths[] = { fixture_file("a.pt", a), fixture_file("b.pt", b) };

	return ui_open((struct viewer_options){ .paths = paths,
						.path_count = 2,
						.compare = true,
						.query = { .by = LABEL_TIMER, .nested = true } },
		       80, 24);
}

void ui_resize(struct ui *ui, int width, int height)
{
	canvas_resize(&ui->canvas, width, height);
	viewer_draw(ui->browser);
}

void press_event(struct ui *ui, struct key_event event)
{
	viewer_press(ui->browser, event);
	viewer_settle(ui->browser);
	viewer_draw(ui->browser);
}

/* The length of "<Name>" at the start of `keys`, or 0. */
static size_t take_name(const char *keys, int *key)
{
	static const int ranges[][2] = { { 1, ' ' }, { 0x7f, 0x7f }, { PRESS_UP, PRESS_BACK_TAB } };

	for (size_t i = 0; keys[0] == '<' && i < COUNT_OF(ranges); i++) {
		for (*key = ranges[i][0]; *key <= ranges[i][1]; ++*key) {
			const struct key_name name = keys_name(*key);

			if (starts_with(keys + 1, name.text) && keys[1 + strlen(name.text)] == '>')
				return strlen(name.text) + 2;
		}
	}
	return 0;
}

void press(struct ui *ui, const char *keys)
{
	while (*keys != '\0') {
		struct key_event event = { 0 };
		size_t length = take_name(keys, &event.key);
		wchar_t character;

		if (length == 0) {
			length = (size_t)mbtowc(&character, keys, strlen(keys));
			event.key = character;
		}
		keys += length;
		press_event(ui, event);
	}
}

/* Takes over `text`. */
static const char *squeezed(char *text)
{
	char *to = text;

	for (const char *from = text; *from != '\0'; from++)
		if (*from != ' ' || to == text || to[-1] != ' ')
			*to++ = *from;
	*to = '\0';
	return keep(text);
}

const char *screen_exact(struct ui *ui)
{
	struct string_builder text = { 0 };

	for (int y = 0; y < ui->canvas.height; y++) {
		char *line = canvas_line(&ui->canvas, y);

		string_builder_add(&text, "%s\n", line);
		free(line);
	}
	return keep(string_builder_finish(&text));
}

const char *screen(struct ui *ui)
{
	return squeezed(xstrdup(screen_exact(ui)));
}

const char *selected(struct ui *ui)
{
	struct string_builder text = { 0 };

	for (int i = 0; i < ui->canvas.width * ui->canvas.height; i++)
		if (ui->canvas.cells[i].style == STYLE_SELECTED)
			string_builder_add(&text, "%ls", ui->canvas.cells[i].text);
	return squeezed(string_builder_finish(&text));
}

static struct key_event locate(struct ui *ui, const char *text)
{
	for (int y = 0; y < ui->canvas.height; y++) {
		char *line = keep(canvas_line(&ui->canvas, y)), *found = strstr(line, text);

		if (found != NULL) {
			*found = '\0';
			return (struct key_event){ PRESS_CLICK, pen_text_width(line), y };
		}
	}
	cr_assert_fail("no \"%s\" in:\n%s", text, screen_exact(ui));
	abort();
}

void click(struct ui *ui, const char *text)
{
	press_event(ui, locate(ui, text));
}

enum style style_at(struct ui *ui, const char *text)
{
	const struct key_event at = locate(ui, text);

	return canvas_cell(&ui->canvas, at.x, at.y)->style;
}

int column_of(struct ui *ui, const char *text)
{
	return locate(ui, text).x;
}

void assert_above(struct ui *ui, const char *upper, const char *lower)
{
	const char *text = screen(ui), *first = strstr(text, upper), *second = strstr(text, lower);

	cr_assert(first != NULL && second != NULL && first < second,
		  "\"%s\" is not above \"%s\" in:\n%s", upper, lower, text);
}
