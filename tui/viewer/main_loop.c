#include "tui/viewer/main_loop.h"

#include <stdlib.h>
#include <time.h>

#include "tui/terminal/terminal.h"
#include "tui/text/message.h"
#include "tui/viewer/viewer.h"

#define REFRESH_MS 500
#define STATUS_TROUBLE 2

struct viewer {
	struct terminal *terminal;
	struct canvas canvas;
	struct session *session;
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
	struct viewer *viewer = context;

	terminal_show(viewer->terminal, &viewer->canvas);
	terminal_fit(&viewer->canvas);
}

static bool cancels(void *context)
{
	return terminal_take_escape(((struct viewer *)context)->terminal);
}

static bool key_waiting(void *context)
{
	return terminal_key_waiting(((struct viewer *)context)->terminal);
}

static bool ended(void *context)
{
	return terminal_ended(((struct viewer *)context)->terminal);
}

/* Returns when the next one is due. A slow refresh leaves the user at least as long again. */
static int64_t refresh(struct viewer *viewer)
{
	const int64_t start = now_ms();

	browser_refresh(viewer->browser);

	const int64_t spent = now_ms() - start;

	return start + (2 * spent > REFRESH_MS ? 2 * spent : REFRESH_MS);
}

static int time_to_wait(const struct viewer *viewer, int64_t due)
{
	const int64_t left = due - now_ms();

	return !session_follows(viewer->session) ? TERMINAL_FOR_EVER : left > 0 ? (int)left : 0;
}

/* Every key is drawn, as the next may depend on the layout, but only the last of a burst is sent.
 */
static void browse(struct viewer *viewer)
{
	int64_t due = now_ms() + REFRESH_MS;
	struct event event;

	while (!browser_has_quit(viewer->browser) && !ended(viewer)) {
		if (!key_waiting(viewer))
			browser_settle(viewer->browser);

		const bool idle = !key_waiting(viewer);

		terminal_fit(&viewer->canvas);
		browser_draw(viewer->browser);
		if (idle)
			show(viewer);
		if (terminal_read(viewer->terminal, &event, time_to_wait(viewer, due))) {
			if (keys_request(event.key).action == ACTION_REDRAW)
				terminal_distrust();
			browser_press(viewer->browser, event);
		}
		if (time_to_wait(viewer, due) == 0 && !ended(viewer))
			due = refresh(viewer);
	}
}

static void run_in_terminal(struct viewer *viewer, const struct viewer_options *options,
			    char **error)
{
	const struct host host = { &viewer->canvas, show, cancels, key_waiting, ended, viewer };

	viewer->browser = browser_new(options, viewer->session, &host);
	terminal_fit(&viewer->canvas);
	if (browser_start(viewer->browser, error))
		browse(viewer);
	terminal_close(viewer->terminal);
	browser_free(viewer->browser);
	canvas_free(&viewer->canvas);
}

int viewer_run(const struct viewer_options *options)
{
	const struct viewpoint viewpoint = browser_first_viewpoint(options);
	struct viewer viewer = {
		.session = session_new(options->paths, options->path_count, options->follow),
	};
	char *error = NULL;
	const bool loaded =
		session_provide(viewer.session, &viewpoint, message_progress("Reading"), &error);

	message_progress_end();
	if (loaded && (viewer.terminal = terminal_open(&error)) != NULL)
		run_in_terminal(&viewer, options, &error);
	session_free(viewer.session);
	if (error == NULL)
		return 0;
	message("%s", error);
	free(error);
	return STATUS_TROUBLE;
}
