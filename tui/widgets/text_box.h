/* Text that wraps and scrolls, for help and details. */
#ifndef WIDGETS_TEXT_BOX_H
#define WIDGETS_TEXT_BOX_H

#include "common/base/alloc.h"
#include "tui/viewer/view.h"
#include "tui/widgets/scroll.h"

/* A zeroed struct is an empty document. */
struct document {
	struct paragraph *paragraphs;
	size_t count, capacity;
	struct piece *lines;
	size_t line_capacity;
	int width; /* that the lines were wrapped for; 0 if they are out of date */
	int label_width;
	struct scroll scroll;
};

void document_free(struct document *document);
/* Arguments may be raw. Labels stand in a column to the left; `label` may be NULL. */
void document_add(struct document *document, enum style style, const char *label,
		  const char *format, ...) PRINTF_LIKE(4, 5);
/* After an empty line, unless it is the first thing. */
void document_add_heading(struct document *document, const char *text);
void document_draw(struct document *document, struct canvas *canvas, struct area area);

/* The rest serves a view whose state is a document. */

/* Takes over `fresh`, and keeps the place that the pane was scrolled to. */
void document_publish(struct pane *pane, struct document *fresh);
void document_show(struct browser *browser, struct pane *pane, struct area area);
bool document_act(struct browser *browser, struct pane *pane, struct request request);
char *document_status(const struct pane *pane);
int document_save(struct browser *browser, struct pane *pane, const char *path);
void document_release(struct pane *pane);

#define DOCUMENT_HINTS "j/k scroll  Esc back"
#define DOCUMENT_OPS(prepare)                                                                      \
	{                                                                                          \
		prepare, document_show, document_act, document_status, document_save,              \
			document_release                                                           \
	}

#endif
