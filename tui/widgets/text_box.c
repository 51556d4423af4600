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

struct piece {
	const struct paragraph *paragraph;
	bool labelled;
	int indent;
	const char *text;
	size_t length;
};

void document_free(struct document *document)
{
	for (size_t i = 0; i < document->count; i++) {
		free(document->paragraphs[i].label);
		free(document->paragraphs[i].text);
	}
	free(document->paragraphs);
	free(document->lines);
	*document = (struct document){ 0 };
}

void document_add(struct document *document, enum style style, const char *label,
		  const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *raw = xvasprintf(format, arguments);
	va_end(arguments);

	const struct paragraph paragraph = { style, label != NULL ? printable(label) : NULL,
					     printable(raw) };
	const int width = label != NULL ? text_width(paragraph.label) : 0;

	free(raw);
	RESERVE(document->paragraphs, document->capacity, document->count + 1);
	document->paragraphs[document->count++] = paragraph;
	if (width > document->label_width && width <= MOST_LABEL_WIDTH)
		document->label_width = width;
	document->width = 0;
}

void document_add_heading(struct document *document, const char *text)
{
	if (document->count > 0)
		document_add(document, STYLE_PLAIN, NULL, "%s", "");
	document_add(document, STYLE_STRONG, NULL, "%s", text);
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

static void add_line(struct document *document, struct piece piece)
{
	RESERVE(document->lines, document->line_capacity, document->scroll.count + 1);
	document->lines[document->scroll.count++] = piece;
}

static void wrap_paragraph(struct document *document, const struct paragraph *paragraph)
{
	const int beside = document->label_width + 3;
	const bool fits = document->width - beside >= LEAST_TEXT_WIDTH;
	struct piece piece = { paragraph, paragraph->label != NULL, 1, paragraph->text, 0 };

	if (piece.labelled) {
		piece.indent = fits ? beside : 2;
		if (paragraph->label[0] != '\0' &&
		    (!fits || text_width(paragraph->label) > document->label_width)) {
			add_line(document, piece);
			piece.labelled = false;
		}
	}
	do {
		piece.length = line_length(piece.text, document->width - piece.indent - 1);
		add_line(document, piece);
		piece.labelled = false;
		piece.text += piece.length;
		piece.text += strspn(piece.text, " ");
	} while (*piece.text != '\0');
}

static void wrap(struct document *document, int width)
{
	if (document->width == width)
		return;
	document->width = width;
	document->scroll.count = 0;
	for (size_t i = 0; i < document->count; i++)
		wrap_paragraph(document, &document->paragraphs[i]);
}

static void draw_line(const struct piece *piece, struct pen pen)
{
	const int text_x = pen.x + piece->indent;

	pen_space(&pen, STYLE_PLAIN, 1);
	if (piece->labelled)
		pen_write_fitted(&pen, STYLE_FAINT, piece->paragraph->label);
	pen_space(&pen, STYLE_PLAIN, text_x - pen.x);
	pen_take(&pen, piece->paragraph->style, xstrndup(piece->text, piece->length));
}

void document_draw(struct document *document, struct canvas *canvas, struct area area)
{
	struct scroll *scroll = &document->scroll;

	wrap(document, area.width);
	scroll->cursor = scroll->top;
	scroll_fit(scroll, (size_t)area.height);
	for (int y = 0; y < area.height && scroll->top + (size_t)y < scroll->count; y++)
		draw_line(&document->lines[scroll->top + (size_t)y], pen_at(canvas, area, y));
}

void document_publish(struct pane *pane, struct document *fresh)
{
	struct document *document = pane->state;

	if (document == NULL)
		pane->state = document = xcalloc(1, sizeof(*document));
	fresh->scroll.top = document->scroll.top;
	document_free(document);
	*document = *fresh;
}

void document_show(struct browser *browser, struct pane *pane, struct area area)
{
	document_draw(pane->state, browser->host->canvas, area);
}

/* There is no cursor to be seen, so it is put at the edge that makes a step scroll. */
bool document_act(struct browser *browser, struct pane *pane, struct request request)
{
	struct scroll *scroll = &((struct document *)pane->state)->scroll;

	(void)browser;
	scroll->cursor = scroll->top + (request.action == ACTION_DOWN ? scroll->height - 1 : 0);
	return scroll_act(scroll, request.action);
}

char *document_status(const struct pane *pane)
{
	const struct scroll *scroll = &((const struct document *)pane->state)->scroll;
	const size_t end = scroll->top + scroll->height;

	if (scroll->count <= scroll->height)
		return xstrdup("");
	return xasprintf("%zu-%zu of %zu", scroll->top + 1, end, scroll->count);
}

int document_save(struct browser *browser, struct pane *pane, const char *path)
{
	struct document *document = pane->state;
	struct canvas canvas = { 0 };
	struct strings lines = { 0 };

	(void)browser;
	wrap(document, SAVED_WIDTH);
	for (size_t i = 0; i < document->scroll.count; i++) {
		canvas_resize(&canvas, SAVED_WIDTH, 1);
		draw_line(&document->lines[i], (struct pen){ &canvas, 0, 0, SAVED_WIDTH });
		strings_take(&lines, canvas_line(&canvas, 0));
	}
	canvas_free(&canvas);
	return saving_write_lines(&lines, path);
}

void document_release(struct pane *pane)
{
	if (pane->state != NULL)
		document_free(pane->state);
	free(pane->state);
}
