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
struct viewer_host {
	struct canvas *canvas;
	void (*show)(void *context);
	/* Has the user pressed Esc? The key is used up. */
	bool (*cancels)(void *context);
	bool (*key_waiting)(void *context);
	bool (*ended)(void *context);
	void *context;
};

/* Borrows all three. The session must have provided viewer_first_compare_mode. */
struct browser *viewer_new(const struct viewer_options *options, struct traces *traces,
			   const struct viewer_host *host);
void viewer_free(struct browser *browser);
struct compare_mode viewer_first_compare_mode(const struct viewer_options *options);

/*
 * Opens the first view. On failure `*error` is a line for the caller to free, or NULL if the user
 * cancelled it.
 */
bool viewer_start(struct browser *browser, char **error);

void viewer_press(struct browser *browser, struct key_event event);
/* Does the work that was put off while more keys were waiting. */
void viewer_settle(struct browser *browser);
/* Reads the traces again, with no word unless that fails or takes long. */
void viewer_refresh(struct browser *browser);
void viewer_draw(struct browser *browser);
bool viewer_has_quit(const struct browser *browser);

#endif
