#include "tui/terminal/canvas.h"

#include <limits.h>
#include <stdlib.h>

#include "common/base/alloc.h"

struct cell *canvas_cell(const struct canvas *canvas, int x, int y)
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

char *canvas_line(const struct canvas *canvas, int y)
{
	char *line = xcalloc((size_t)canvas->width * CELL_CHARACTERS + 1, MB_LEN_MAX);
	size_t length = 0;
	mbstate_t state = { 0 };

	for (int x = 0; x < canvas->width; x++) {
		for (const wchar_t *at = canvas_cell(canvas, x, y)->text; *at != L'\0'; at++) {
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
