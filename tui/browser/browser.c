#include "tui/browser/browser.h"

#include "tui/terminal/glyph.h"
#include "tui/text/printable.h"
#include <stdlib.h>

#define PROGRESS_BAR_WIDTH 20

struct pane *browser_pane(const struct browser *browser)
{
	return browser->depth > 0 ? browser->stack[browser->depth - 1] : NULL;
}

const struct pane *browser_base_pane(const struct pane *pane)
{
	while (pane->below != NULL)
		pane = pane->below;
	return pane;
}

struct dataset browser_dataset(const struct browser *browser, const struct drill_path *drill)
{
	return traces_dataset(browser->traces, &browser->settings.compare_mode, drill);
}

void browser_say(struct browser *browser, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *raw = xvasprintf(format, arguments);
	va_end(arguments);
	free(browser->notice);
	browser->notice = printable(raw);
	free(raw);
}

struct pen browser_clear_footer(const struct browser *browser)
{
	struct canvas *canvas = browser->host->canvas;
	const struct pen pen = { canvas, 0, canvas->height - 1, canvas->width };

	pen_fill(pen, STYLE_PLAIN, " ");
	return pen;
}

static void draw_progress(const struct browser *browser, size_t done, size_t total)
{
	struct pen pen = browser_clear_footer(browser);
	const double fraction = total > 0 ? (double)done / (double)total : 0;

	pen_take(&pen, STYLE_STRONG,
		 xasprintf(" %s %3d%% ", browser->task.activity, (int)(fraction * 100)));
	pen_write_last(&pen, STYLE_PLAIN, " Esc cancels ");
	glyph_bar(&pen, STYLE_BAR, fraction,
		  pen_room(&pen) < PROGRESS_BAR_WIDTH ? pen_room(&pen) : PROGRESS_BAR_WIDTH);
}

static void draw_typing(const struct browser *browser)
{
	struct pen pen = browser_clear_footer(browser);

	pen_write_last(&pen, STYLE_FAINT, "searching ");
	prompt_draw(&browser->prompt, pen);
}

/* Only the footer is redrawn, as the panes may be half way through an update. */
static bool tick(void *context, size_t done, size_t total)
{
	struct browser *browser = context;
	const struct viewer_host *host = browser->host;
	struct task *task = &browser->task;

	if (host->ended(host->context) || (task->yields && host->key_waiting(host->context)))
		return false;
	if (task->quiet_ticks > 0) {
		task->quiet_ticks--;
		return true;
	}
	if (task->yields)
		draw_typing(browser);
	else
		draw_progress(browser, done, total);
	host->show(host->context);
	task->cancelled |= !task->yields && host->cancels(host->context);
	return !task->cancelled;
}

const struct progress *browser_progress(struct browser *browser, const char *activity)
{
	browser->task.activity = activity;
	browser->task.progress = (struct progress){ tick, browser };
	return &browser->task.progress;
}
