/* Text that wraps and scrolls, for help and details. */
#ifndef WIDGETS_TEXT_BOX_H
#define WIDGETS_TEXT_BOX_H

#include "common/base/alloc.h"
#include "tui/viewer/view.h"
#include "tui/widgets/scroll.h"

/* A zeroed struct is an empty document. */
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
/* Arguments may be raw. Labels stand in a column to the left; `label` may be NULL. */
void text_box_add(struct text_box *box, enum style style, const char *label, const char *format,
		  ...) PRINTF_LIKE(4, 5);
/* After an empty line, unless it is the first thing. */
void text_box_add_heading(struct text_box *box, const char *text);
void text_box_draw(struct text_box *box, struct canvas *canvas, struct area area);

/* The rest serves a view whose state is a document. */

/* Takes over `fresh`, and keeps the place that the pane was scrolled to. */
void text_view_set(struct pane *pane, struct text_box *fresh);
void text_view_draw(struct browser *browser, struct pane *pane, struct area area);
bool text_view_act(struct browser *browser, struct pane *pane, struct action_request request);
char *text_view_status(const struct pane *pane);
int text_view_save(struct browser *browser, struct pane *pane, const char *path);
void text_view_release(struct pane *pane);

#define TEXT_VIEW_HINTS "j/k scroll  Esc back"
#define TEXT_VIEW_OPS(prepare)                                                                     \
	{                                                                                          \
		prepare, text_view_draw, text_view_act, text_view_status, text_view_save,          \
			text_view_release                                                          \
	}

#endif
