/* A screenful of cells. Everything draws here, and only the terminal copies it to curses. */
#ifndef TERMINAL_CANVAS_H
#define TERMINAL_CANVAS_H

#include <stdbool.h>
#include <stddef.h>
#include <wchar.h>

#include "tui/terminal/keys.h"

/* What a cell means. The palette decides how that looks. */
enum style {
	STYLE_PLAIN,
	STYLE_STRONG,
	STYLE_FAINT,
	STYLE_BANNER,
	STYLE_CURRENT, /* the open tab, the sorted column */
	STYLE_SELECTED,
	STYLE_SELECTED_BAR,
	STYLE_BAR,
	STYLE_WORSE,
	STYLE_BETTER,
	STYLE_WARNING,
	STYLE_FLAME_1,
	STYLE_FLAME_2,
	STYLE_FLAME_3,
	STYLE_FLAME_SAME,
	STYLE_FLAME_WORSE,
	STYLE_FLAME_MUCH_WORSE,
	STYLE_FLAME_BETTER,
	STYLE_FLAME_MUCH_BETTER,
	STYLE_COUNT,
};

#define CELL_CHARACTERS 5

struct cell {
	/* A character and its combining marks; empty in the right half of a wide one. */
	wchar_t text[CELL_CHARACTERS + 1];
	enum style style;
};

struct area {
	int x, y, width, height;
};

/* A part of the screen, and what a click on it asks for. */
struct zone {
	struct area area;
	struct action_request request;
};

/* A zeroed struct is an empty canvas. */
struct canvas {
	int width, height;
	struct cell *cells;
	struct zone *zones;
	size_t zone_count, zone_capacity;
};

/* Also clears it. */
void canvas_resize(struct canvas *canvas, int width, int height);
void canvas_clear(struct canvas *canvas);
void canvas_free(struct canvas *canvas);

struct cell *canvas_cell(const struct canvas *canvas, int x, int y);
/* The text of a line without trailing spaces, for the caller to free. */
char *canvas_line(const struct canvas *canvas, int y);

void canvas_add_zone(struct canvas *canvas, struct area area, struct action_request request);
/* The request of the last zone added at this cell; ACTION_NONE if there is none. */
struct action_request canvas_request_at(const struct canvas *canvas, int x, int y);

#endif
