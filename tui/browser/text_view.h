/* The functions that all views of scrolling text share. The state of such a pane is a text box. */
#ifndef BROWSER_TEXT_VIEW_H
#define BROWSER_TEXT_VIEW_H

#include "tui/browser/view.h"
#include "tui/widgets/text_box.h"

#define TEXT_VIEW_HINTS "j/k scroll  Esc back"
/* The view supplies only `prepare`, which ends by calling text_view_set. */
#define TEXT_VIEW_OPS(prepare)                                                                     \
	{                                                                                          \
		prepare, text_view_draw, text_view_act, text_view_status, text_view_save,          \
			text_view_release                                                          \
	}

/* Takes over `fresh` as the pane's text, and keeps the scroll position. */
void text_view_set(struct pane *pane, struct text_box *fresh);
void text_view_draw(struct browser *browser, struct pane *pane, struct area area);
bool text_view_act(struct browser *browser, struct pane *pane, struct action_request request);
char *text_view_status(const struct pane *pane);
int text_view_save(struct browser *browser, struct pane *pane, const char *path);
void text_view_release(struct pane *pane);

#endif
