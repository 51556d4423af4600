/* Writes text along one line of a canvas, and drops whatever does not fit. */
#ifndef TERMINAL_PEN_H
#define TERMINAL_PEN_H

#include "tui/terminal/canvas.h"
#include "tui/text/printable.h"

struct pen {
	struct canvas *canvas;
	int x, y;
	int limit; /* the first column that it may not write in */
};

/* A pen at the start of a line of the area, counted from 0. Outside the area it has no room. */
struct pen pen_at(struct canvas *canvas, struct area area, int line);
/* The columns that are left. */
int pen_room(const struct pen *pen);
/* `text` must be printable. */
void pen_write(struct pen *pen, enum style style, const char *text);
/* The same, but frees `text`. */
void pen_take(struct pen *pen, enum style style, char *text);
/* Ends with an ellipsis if it does not fit. */
void pen_write_fitted(struct pen *pen, enum style style, const char *text);
/* Makes any text printable, and cuts it to `width` columns. */
void pen_write_raw(struct pen *pen, enum style style, const char *raw, int width, enum cut cut);
/* Aligned to the right of `width` columns. */
void pen_write_right(struct pen *pen, enum style style, const char *text, int width);
void pen_space(struct pen *pen, enum style style, int count);
/* Repeats `text`, which is one column wide, to the end of the line. */
void pen_fill(struct pen pen, enum style style, const char *text);
/* Writes at the right end of the line, which leaves less room. False if the text does not fit. */
bool pen_write_last(struct pen *pen, enum style style, const char *text);

/* In columns. */
int pen_text_width(const char *printable_text);

#endif
