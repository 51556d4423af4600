#include "tui/widgets/text_box.h"

#include <stdlib.h>
#include <string.h>

#include "tui/text/printable.h"
#include "tui/viewer/browser.h"
#include "tui/viewer/save_view.h"

#define MOST_LABEL_WIDTH 22
/* With less room than this beside the labels, each gets a line of its own. */
#define LEAST_TEXT_WIDTH 24
#define SAVED_WIDTH 100

struct paragraph {
	enum style style;
	char *label, *text; /* printable; the label may be NULL */
};

struct wrapped_line {
	const struct paragraph *paragraph;
	bool labelled;
	int indent;
	const char *text;
	size_t length;
};

void text_box_free(struct text_box *box)
{
	for (size_t i = 0; i < box->count; i++) {
		free(box->paragraphs[i].label);
		free(box->paragraphs[i].text);
	}
	free(box->paragraphs);
	free(box->lines);
	*box = (struct text_box){ 0 };
}

void text_box_add(struct text_box *box, enum style style, const char *label, const char *format,
		  ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *raw = xvasprintf(format, arguments);
	va_end(arguments);

	const struct paragraph paragraph = { style, label != NULL ? printable(label) : NULL,
					     printable(raw) };
	const int width = label != NULL ? pen_text_width(paragraph.label) : 0;

	free(raw);
	RESERVE(box->paragraphs, box->capacity, box->count + 1);
	box->paragraphs[box->count++] = paragraph;
	if (width > box->label_width && width <= MOST_LABEL_WIDTH)
		box->label_width = width;
	box->width = 0;
}

void text_box_add_heading(struct text_box *box, const char *text)
{
	if (box->count > 0)
		text_box_add(box, STYLE_PLAIN, NULL, "%s", "");
	text_box_add(box, STYLE_STRONG, NULL, "%s", text);
}

/* The bytes of one line. It ends at a space if that wastes less than half of it. */
static size_t line_length(const char *text, int width)
{
	size_t length = printable_prefix(text, width > 2 ? (size_t)width : 2);

	if (text[length] == '\0' || text[length] == ' ')
		return length;

	const char *space = memrchr(text, ' ', length);

	return space != NULL && (size_t)(space - text) > length / 2 ? (size_t)(space - text)
								    : length;
}

static void add_line(struct text_box *box, struct wrapped_line line)
{
	RESERVE(box->lines, box->line_capacity, box->scroll.count + 1);
	box->lines[box->scroll.count++] = line;
}

static void wrap_paragraph(struct text_box *box, const struct paragraph *paragraph)
{
	const int beside = box->label_width + 3;
	const bool fits = box->width - beside >= LEAST_TEXT_WIDTH;
	struct wrapped_line line = { paragraph, paragraph->label != NULL, 1, paragraph->text, 0 };

	if (line.labelled) {
		line.indent = fits ? beside : 2;
		if (paragraph->label[0] != '\0' &&
		    (!fits || pen_text_width(paragraph->label) > box->label_width)) {
			add_line(box, line);
			line.labelled = false;
		}
	}
	do {
		line.length = line_length(line.text, box->width - line.indent - 1);
		add_line(box, line);
		line.labelled = false;
		line.text += line.length;
		line.text += strspn(line.text, " ");
	} while (*line.text != '\0');
}

static void wrap(struct text_box *box, int width)
{
	if (box->width == width)
		return;
	box->width = width;
	box->scroll.count = 0;
	for (size_t i = 0; i < box->count; i++)
		wrap_paragraph(box, &box->paragraphs[i]);
}

static void draw_line(const struct wrapped_line *line, struct pen pen)
{
	const int text_x = pen.x + line->indent;

	pen_space(&pen, STYLE_PLAIN, 1);
	if (line->labelled)
		pen_write_fitted(&pen, STYLE_FAINT, line->paragraph->label);
	pen_space(&pen, STYLE_PLAIN, text_x - pen.x);
	pen_take(&pen, line->paragraph->style, xstrndup(line->text, line->length));
}

void text_box_draw(struct text_box *box, struct canvas *canvas, struct area area)
{
	struct scroll *scroll = &box->scroll;

	wrap(box, area.width);
	scroll->cursor = scroll->top;
	scroll_fit(scroll, (size_t)area.height);
	for (int y = 0; y < area.height && scroll->top + (size_t)y < scroll->count; y++)
		draw_line(&box->lines[scroll->top + (size_t)y], pen_at(canvas, area, y));
}

void text_view_set(struct pane *pane, struct text_box *fresh)
{
	struct text_box *box = pane->state;

	if (box == NULL)
		pane->state = box = xcalloc(1, sizeof(*box));
	fresh->scroll.top = box->scroll.top;
	text_box_free(box);
	*box = *fresh;
}

void text_view_draw(struct browser *browser, struct pane *pane, struct area area)
{
	text_box_draw(pane->state, browser->host->canvas, area);
}

/* There is no cursor to be seen, so it is put at the edge that makes a step scroll. */
bool text_view_act(struct browser *browser, struct pane *pane, struct action_request request)
{
	struct scroll *scroll = &((struct text_box *)pane->state)->scroll;

	(void)browser;
	scroll->cursor = scroll->top + (request.action == ACTION_DOWN ? scroll->height - 1 : 0);
	return scroll_act(scroll, request.action);
}

char *text_view_status(const struct pane *pane)
{
	const struct scroll *scroll = &((const struct text_box *)pane->state)->scroll;
	const size_t end = scroll->top + scroll->height;

	if (scroll->count <= scroll->height)
		return xstrdup("");
	return xasprintf("%zu-%zu of %zu", scroll->top + 1, end, scroll->count);
}

int text_view_save(struct browser *browser, struct pane *pane, const char *path)
{
	struct text_box *box = pane->state;
	struct canvas canvas = { 0 };
	struct strings lines = { 0 };

	(void)browser;
	wrap(box, SAVED_WIDTH);
	for (size_t i = 0; i < box->scroll.count; i++) {
		canvas_resize(&canvas, SAVED_WIDTH, 1);
		draw_line(&box->lines[i], (struct pen){ &canvas, 0, 0, SAVED_WIDTH });
		strings_take(&lines, canvas_line(&canvas, 0));
	}
	canvas_free(&canvas);
	return saving_write_lines(&lines, path);
}

void text_view_release(struct pane *pane)
{
	if (pane->state != NULL)
		text_box_free(pane->state);
	free(pane->state);
}
