#include "tui/widgets/text_box.h"

#include <stdlib.h>
#include <string.h>

#include "tui/text/printable.h"

#define MOST_LABEL_WIDTH 22
/* With less room than this beside the labels, each gets a line of its own. */
#define LEAST_TEXT_WIDTH 24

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

/* How many bytes go on one line. It breaks at a space, unless that wastes half the line. */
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

void text_box_draw_whole(struct text_box *box, struct canvas *canvas, int width)
{
	wrap(box, width);
	canvas_resize(canvas, width, (int)box->scroll.count);
	for (int y = 0; y < (int)box->scroll.count; y++)
		draw_line(&box->lines[y], (struct pen){ canvas, 0, y, width });
}

/* The cursor is invisible, so it is put at the edge, where a single step scrolls. */
bool text_box_scroll(struct text_box *box, enum action action)
{
	struct scroll *scroll = &box->scroll;

	scroll->cursor = scroll->top + (action == ACTION_DOWN ? scroll->height - 1 : 0);
	return scroll_act(scroll, action);
}
