#include "tui/viewer/frame.h"

#include <stdlib.h>
#include <string.h>

#include "tui/browser/search.h"
#include "tui/text/printable.h"
#include "tui/viewer/header.h"

#define HINT_GAP "  "

/* An active filter is always shown, as it hides rows. */
static void write_restrictions(const struct browser *browser, struct pen *pen)
{
	const struct table_widget *widget = browser_pane(browser)->table_widget;

	if (widget == NULL || widget->filter == NULL ||
	    browser->prompt.ops == &search_filter_prompt)
		return;

	pen_write(pen, STYLE_WARNING, " filter: ");
	pen_write_raw(pen, STYLE_WARNING, pattern_text(widget->filter), pen_room(pen) / 2, CUT_END);
	pen_space(pen, STYLE_PLAIN, 1);
}

/* Writes as many hints as fit. */
static void write_hints(struct pen *pen, const char *hints)
{
	while (*hints != '\0') {
		const char *gap = strstr(hints, HINT_GAP);
		const size_t length = gap != NULL ? (size_t)(gap - hints) : strlen(hints);
		const size_t key = strcspn(hints, " ");

		if ((int)(length + strlen(HINT_GAP)) > pen_room(pen))
			return;
		pen_write(pen, STYLE_PLAIN, HINT_GAP);
		pen_take(pen, STYLE_STRONG, xstrndup(hints, key));
		pen_take(pen, STYLE_PLAIN, xstrndup(hints + key, length - key));
		hints += length + (gap != NULL ? strlen(HINT_GAP) : 0);
	}
}

static void write_guidance(const struct browser *browser, struct pen *pen)
{
	const struct pane *pane = browser_pane(browser);
	const char *always = pane->view->is_overlay ? "? help" : "? help" HINT_GAP "q quit";
	const int reserved = pen_text_width(always) + (int)strlen(HINT_GAP);
	const bool compares = pane->table_widget != NULL &&
			      table_compares(table_widget_table(pane->table_widget));

	char *status = pane->view->ops->status(pane);

	if (*status != '\0')
		pen_take(pen, STYLE_PLAIN, xasprintf(" %s ", status));
	free(status);
	pen->limit -= reserved;
	if (browser->mark.drill != NULL && pane->table_widget != NULL)
		write_hints(pen, "m compare with the marked row" HINT_GAP "Esc unmark");
	else if ((browser->depth > 1 || browser->is_inner) && !pane->view->is_overlay)
		write_hints(pen, "Esc back");
	if (compares && browser->settings.compare_mode.common)
		write_hints(pen, "& all units");
	if (compares)
		write_hints(pen, browser->settings.hide_small ? "z show small" : "z hide small");
	write_hints(pen, pane->view->hints);
	if (compares)
		write_hints(pen, "x swap");
	pen->limit += reserved;
	write_hints(pen, always);
}

static void draw_footer(const struct browser *browser)
{
	struct pen pen = browser_clear_footer(browser);

	write_restrictions(browser, &pen);
	if (browser->prompt.ops != NULL) {
		prompt_draw(&browser->prompt, pen);
	} else if (browser->notice != NULL) {
		pen_space(&pen, STYLE_PLAIN, 1);
		pen_take(&pen, STYLE_WARNING,
			 printable_fit(browser->notice, (size_t)pen_room(&pen), CUT_MIDDLE));
	} else {
		write_guidance(browser, &pen);
	}
}

void frame_draw(struct browser *browser)
{
	struct canvas *canvas = browser->host->canvas;
	struct pane *pane = browser_pane(browser);

	canvas_clear(canvas);

	const int top = header_draw(browser);

	if (canvas->height > top + 1)
		pane->view->ops->draw(
			browser, pane,
			(struct area){ 0, top, canvas->width, canvas->height - top - 1 });
	draw_footer(browser);
}
