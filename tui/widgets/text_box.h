/* Paragraphs of text that wrap and scroll, for help and details. */
#ifndef WIDGETS_TEXT_BOX_H
#define WIDGETS_TEXT_BOX_H

#include "common/base/alloc.h"
#include "tui/terminal/pen.h"
#include "tui/widgets/scroll.h"

/* A zeroed struct is an empty box. */
struct text_box {
	struct paragraph *paragraphs;
	size_t count, capacity;
	struct wrapped_line *lines;
	size_t line_capacity;
	int width; /* that the lines were wrapped for; 0 if they are out of date */
	int label_width;
	struct scroll scroll;
};

void text_box_free(struct text_box *box);
/* Adds a paragraph, and makes it printable. `label` stands to its left, and may be NULL. */
void text_box_add(struct text_box *box, enum style style, const char *label, const char *format,
		  ...) PRINTF_LIKE(4, 5);
/* Puts an empty line before the heading, unless the box is empty. */
void text_box_add_heading(struct text_box *box, const char *text);
void text_box_draw(struct text_box *box, struct canvas *canvas, struct area area);
/* Resizes the canvas to hold every line. */
void text_box_draw_whole(struct text_box *box, struct canvas *canvas, int width);
/* False if the action is not a movement. */
bool text_box_scroll(struct text_box *box, enum action action);

#endif
