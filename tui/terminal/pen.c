#include "tui/terminal/pen.h"

#include <limits.h>
#include <stdlib.h>

struct pen pen_at(struct canvas *canvas, struct area area, int line)
{
	struct pen pen = { canvas, area.x, area.y + line, area.x + area.width };

	if (pen.limit > canvas->width)
		pen.limit = canvas->width;
	if (line < 0 || line >= area.height || pen.x < 0 || pen.y < 0 || pen.y >= canvas->height)
		pen.limit = pen.x;
	return pen;
}

int pen_room(const struct pen *pen)
{
	return pen->limit > pen->x ? pen->limit - pen->x : 0;
}

/* Overwriting half of a wide character blanks its other half. */
static struct cell *put(struct pen *pen, enum style style, wchar_t character, int width)
{
	struct cell *cell = canvas_cell(pen->canvas, pen->x, pen->y);

	if (cell->text[0] == L'\0' && pen->x > 0)
		wcscpy(cell[-1].text, L" ");
	pen->x += width;
	if (pen->x < pen->canvas->width && cell[width].text[0] == L'\0')
		wcscpy(cell[width].text, L" ");
	cell[0] = (struct cell){ .text = { character }, .style = style };
	if (width == 2)
		cell[1] = (struct cell){ .style = style };
	return cell;
}

static void combine(struct cell *base, wchar_t mark)
{
	const size_t length = wcslen(base->text);

	if (length < CELL_CHARACTERS)
		base->text[length] = mark;
}

void pen_write(struct pen *pen, enum style style, const char *text)
{
	struct cell *base = NULL;
	mbstate_t state = { 0 };

	while (*text != '\0') {
		wchar_t character = (unsigned char)*text;
		size_t size = 1;

		if (character >= 0x80)
			size = mbrtowc(&character, text, MB_LEN_MAX, &state);
		if (size > MB_LEN_MAX)
			return;
		text += size;

		const int width = wcwidth(character);

		if (width > pen_room(pen))
			return;
		if (width > 0)
			base = put(pen, style, character, width);
		else if (width == 0 && base != NULL)
			combine(base, character);
	}
}

void pen_take(struct pen *pen, enum style style, char *text)
{
	pen_write(pen, style, text);
	free(text);
}

void pen_write_fitted(struct pen *pen, enum style style, const char *text)
{
	pen_take(pen, style, printable_fit(text, (size_t)pen_room(pen), CUT_END));
}

void pen_write_raw(struct pen *pen, enum style style, const char *raw, int width, enum cut cut)
{
	char *text = printable(raw);

	pen_take(pen, style, printable_fit(text, width > 0 ? (size_t)width : 0, cut));
	free(text);
}

void pen_write_right(struct pen *pen, enum style style, const char *text, int width)
{
	pen_space(pen, style, width - pen_text_width(text));
	pen_write(pen, style, text);
}

void pen_space(struct pen *pen, enum style style, int count)
{
	for (; count > 0 && pen_room(pen) > 0; count--)
		put(pen, style, L' ', 1);
}

void pen_fill(struct pen pen, enum style style, const char *text)
{
	for (int room = pen_room(&pen); room > 0; room--)
		pen_write(&pen, style, text);
}

bool pen_write_last(struct pen *pen, enum style style, const char *text)
{
	struct pen last = *pen;
	const int width = pen_text_width(text);

	if (width > pen_room(pen))
		return false;
	pen->limit -= width;
	last.x = pen->limit;
	pen_write(&last, style, text);
	return true;
}

int pen_text_width(const char *printable_text)
{
	return (int)printable_width(printable_text);
}
