#include "tui/terminal/canvas.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "tui/text/printable.h"

static struct cell *cell_at(const struct canvas *canvas, int x, int y)
{
	return &canvas->cells[(size_t)y * (size_t)canvas->width + (size_t)x];
}

void canvas_resize(struct canvas *canvas, int width, int height)
{
	canvas->width = width > 0 ? width : 1;
	canvas->height = height > 0 ? height : 1;
	canvas->cells = xreallocarray(canvas->cells, (size_t)canvas->width * (size_t)canvas->height,
				      sizeof(*canvas->cells));
	canvas_clear(canvas);
}

void canvas_clear(struct canvas *canvas)
{
	const size_t count = (size_t)canvas->width * (size_t)canvas->height;

	for (size_t i = 0; i < count; i++)
		canvas->cells[i] = (struct cell){ .text = L" " };
	canvas->zone_count = 0;
}

void canvas_free(struct canvas *canvas)
{
	free(canvas->cells);
	free(canvas->zones);
	*canvas = (struct canvas){ 0 };
}

const struct cell *canvas_cell(const struct canvas *canvas, int x, int y)
{
	return cell_at(canvas, x, y);
}

char *canvas_line(const struct canvas *canvas, int y)
{
	char *line = xcalloc((size_t)canvas->width * CELL_CHARACTERS + 1, MB_LEN_MAX);
	size_t length = 0;
	mbstate_t state = { 0 };

	for (int x = 0; x < canvas->width; x++) {
		for (const wchar_t *at = cell_at(canvas, x, y)->text; *at != L'\0'; at++) {
			const size_t size = wcrtomb(line + length, *at, &state);

			if (size != (size_t)-1)
				length += size;
		}
	}
	while (length > 0 && line[length - 1] == ' ')
		length--;
	line[length] = '\0';
	return line;
}

void canvas_add_zone(struct canvas *canvas, struct area area, struct action_request request)
{
	RESERVE(canvas->zones, canvas->zone_capacity, canvas->zone_count + 1);
	canvas->zones[canvas->zone_count++] = (struct zone){ area, request };
}

struct action_request canvas_request_at(const struct canvas *canvas, int x, int y)
{
	for (size_t i = canvas->zone_count; i-- > 0;) {
		const struct area *area = &canvas->zones[i].area;

		if (x >= area->x && x < area->x + area->width && y >= area->y &&
		    y < area->y + area->height)
			return canvas->zones[i].request;
	}
	return (struct action_request){ .action = ACTION_NONE };
}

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
	struct cell *cell = cell_at(pen->canvas, pen->x, pen->y);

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
