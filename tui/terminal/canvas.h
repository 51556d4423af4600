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
	/* A character and its combining marks, terminated. Empty in the right half of a wide one.
	 */
	wchar_t text[CELL_CHARACTERS + 1];
	enum style style;
};

struct area {
	int x, y, width, height;
};

/* What a click somewhere means. */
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

/* Writes along one line, and drops whatever would reach column `limit`. */
struct pen {
	struct canvas *canvas;
	int x, y, limit;
};

/* Also clears it. */
void canvas_resize(struct canvas *canvas, int width, int height);
void canvas_clear(struct canvas *canvas);
void canvas_free(struct canvas *canvas);

const struct cell *canvas_cell(const struct canvas *canvas, int x, int y);
/* Without trailing spaces, for the caller to free. */
char *canvas_line(const struct canvas *canvas, int y);

void canvas_add_zone(struct canvas *canvas, struct area area, struct action_request request);
/* Of the last zone added there; ACTION_NONE if there is none. */
struct action_request canvas_request_at(const struct canvas *canvas, int x, int y);

/* At the start of a line of the area, counted from its top. */
struct pen pen_at(struct canvas *canvas, struct area area, int line);
int pen_room(const struct pen *pen);
/* `text` must be printable. */
void pen_write(struct pen *pen, enum style style, const char *text);
/* The same, but frees `text`. */
void pen_take(struct pen *pen, enum style style, char *text);
/* Ends with an ellipsis if it does not fit. */
void pen_write_fitted(struct pen *pen, enum style style, const char *text);
void pen_write_right(struct pen *pen, enum style style, const char *text, int width);
void pen_space(struct pen *pen, enum style style, int count);
/* Writes at the far end of the pen's room, and takes that from the room. False if it is too long.
 */
bool pen_write_last(struct pen *pen, enum style style, const char *text);

int pen_text_width(const char *printable_text);

#endif
