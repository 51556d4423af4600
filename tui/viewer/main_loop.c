#include "tui/viewer/main_loop.h"

#include <stdlib.h>
#include <time.h>

#include "tui/browser/browser.h"
#include "tui/terminal/terminal.h"
#include "tui/text/message.h"
#include "tui/viewer/viewer.h"

#define REFRESH_MS 500
#define STATUS_TROUBLE 2

struct main_loop {
	struct terminal *terminal;
	struct canvas canvas;
	struct traces *traces;
	struct browser *browser;
};

static int64_t now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void show(void *context)
{
	struct main_loop *loop = context;

	terminal_show(loop->terminal, &loop->canvas);
	terminal_fit(&loop->canvas);
}

static bool cancels(void *context)
{
	return terminal_take_escape(((struct main_loop *)context)->terminal);
}

static bool key_waiting(void *context)
{
	return terminal_key_waiting(((struct main_loop *)context)->terminal);
}

static bool ended(void *context)
{
	return terminal_ended(((struct main_loop *)context)->terminal);
}

static int run(void *context, const char *const argv[])
{
	return terminal_run(((struct main_loop *)context)->terminal, argv);
}

/* Returns when the next refresh is due. Refreshing never takes more than half the time. */
static int64_t refresh(struct main_loop *loop)
{
	const int64_t start = now_ms();

	viewer_refresh(loop->browser);

	const int64_t spent = now_ms() - start;

	return start + (2 * spent > REFRESH_MS ? 2 * spent : REFRESH_MS);
}

static int time_to_wait(const struct main_loop *loop, int64_t due)
{
	const int64_t left = due - now_ms();

	return !traces_follows(viewer_shown(loop->browser)->traces) ? TERMINAL_FOR_EVER
	       : left > 0					    ? (int)left
								    : 0;
}

/*
 * The canvas is redrawn after every key, as the next may depend on the layout. It is sent to the
 * terminal only when no more keys are waiting.
 */
static void browse(struct main_loop *loop)
{
	int64_t due = now_ms() + REFRESH_MS;
	struct key_event event;

	while (!viewer_has_quit(loop->browser) && !ended(loop)) {
		if (!key_waiting(loop))
			viewer_settle(loop->browser);

		const bool idle = !key_waiting(loop);

		terminal_fit(&loop->canvas);
		viewer_draw(loop->browser);
		if (idle)
			show(loop);
		if (idle && viewer_idle(loop->browser))
			continue;
		if (terminal_read(loop->terminal, &event, time_to_wait(loop, due))) {
			if (keys_request(event.key).action == ACTION_REDRAW)
				terminal_repaint();
			viewer_press(loop->browser, event);
		}
		if (time_to_wait(loop, due) == 0 && !ended(loop))
			due = refresh(loop);
	}
}

static void run_in_terminal(struct main_loop *loop, const struct viewer_options *options,
			    const struct view_set *views, char **error)
{
	const struct viewer_host host = { &loop->canvas, show, cancels, key_waiting,
					  ended,	 loop, run };

	loop->browser = viewer_new(options, views, loop->traces, &host);
	terminal_fit(&loop->canvas);
	if (viewer_start(loop->browser, error))
		browse(loop);
	terminal_close(loop->terminal);
	viewer_free(loop->browser);
	canvas_free(&loop->canvas);
}

int main_loop_run(const struct viewer_options *options, const struct view_set *views)
{
	const struct compare_mode compare_mode = viewer_first_compare_mode(options);
	struct main_loop loop = {
		.traces = traces_new(options->paths, options->path_count, options->follow),
	};
	char *error = NULL;
	const bool loaded =
		traces_load(loop.traces, &compare_mode, message_progress("Reading"), &error);

	message_progress_end();
	if (loaded && (loop.terminal = terminal_open(&error)) != NULL)
		run_in_terminal(&loop, options, views, &error);
	traces_free(loop.traces);
	if (error == NULL)
		return 0;
	message("%s", error);
	free(error);
	return STATUS_TROUBLE;
}
