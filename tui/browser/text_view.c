#include "tui/browser/text_view.h"

#include "tui/browser/save_view.h"
#include <stdlib.h>

void text_view_set(struct pane *pane, struct text_box *fresh)
{
	struct text_box *box = pane->state;

	if (box == NULL)
		pane->state = box = xcalloc(1, sizeof(*box));
	fresh->scroll.top = box->scroll.top;
	text_box_free(box);
	*box = *fresh;
}

void text_view_draw(struct browser *browser, struct pane *pane, struct area area)
{
	text_box_draw(pane->state, browser->host->canvas, area);
}

char *text_view_status(const struct pane *pane)
{
	const struct scroll *scroll = &((const struct text_box *)pane->state)->scroll;
	const size_t end = scroll->top + scroll->height;

	if (scroll->count <= scroll->height)
		return xstrdup("");
	return xasprintf("%zu-%zu of %zu", scroll->top + 1, end, scroll->count);
}

void text_view_release(struct pane *pane)
{
	if (pane->state != NULL)
		text_box_free(pane->state);
	free(pane->state);
}

bool text_view_act(struct browser *browser, struct pane *pane, struct action_request request)
{
	(void)browser;
	return text_box_scroll(pane->state, request.action);
}

int text_view_save(struct browser *browser, struct pane *pane, const char *path)
{
	struct canvas canvas = { 0 };

	(void)browser;
	text_box_draw_whole(pane->state, &canvas, SAVE_VIEW_WIDTH);
	return save_view_canvas(&canvas, path);
}
