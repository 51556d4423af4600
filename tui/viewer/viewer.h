/*
 * The viewer without its terminal: events go in, and a canvas comes out. This is all that the main
 * loop and the tests see of it.
 */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "tui/data/traces.h"
#include "tui/terminal/canvas.h"
#include "tui/viewer/main_loop.h"

struct browser;

/* What the browser asks of its terminal during long work. */
struct host {
	struct canvas *canvas;
	void (*show)(void *context);
	/* Has the user pressed Esc? The key is used up. */
	bool (*cancels)(void *context);
	bool (*key_waiting)(void *context);
	bool (*ended)(void *context);
	void *context;
};

/* Borrows all three. The session must have provided browser_first_viewpoint. */
struct browser *browser_new(const struct viewer_options *options, struct session *session,
			    const struct host *host);
void browser_free(struct browser *browser);
struct viewpoint browser_first_viewpoint(const struct viewer_options *options);

/*
 * Opens the first view. On failure `*error` is a line for the caller to free, or NULL if the user
 * cancelled it.
 */
bool browser_start(struct browser *browser, char **error);

void browser_press(struct browser *browser, struct event event);
/* Does the work that was put off while more keys were waiting. */
void browser_settle(struct browser *browser);
/* Reads the traces again, with no word unless that fails or takes long. */
void browser_refresh(struct browser *browser);
void browser_draw(struct browser *browser);
bool browser_has_quit(const struct browser *browser);

#endif
