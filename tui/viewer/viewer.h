/*
 * The viewer without its terminal: key events go in, and a canvas comes out. The main loop and the
 * screen tests use only this.
 */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "tui/browser/setup.h"
#include "tui/browser/view.h"
#include "tui/data/traces.h"

/* The mode that the traces must be loaded for before viewer_new. */
struct compare_mode viewer_first_compare_mode(const struct viewer_options *options);
/* Borrows all four. */
struct browser *viewer_new(const struct viewer_options *options, const struct view_set *views,
			   struct traces *traces, const struct viewer_host *host);
void viewer_free(struct browser *browser);

/*
 * Opens the first view. On failure `*error` is a line for the caller to free, or NULL if the user
 * cancelled it.
 */
bool viewer_start(struct browser *browser, char **error);

/*
 * Shows other traces in place of this viewer, until Esc goes back from their first view. Borrows
 * the options for that long. If they cannot be opened, says why.
 */
void viewer_open_inner(struct browser *browser, const struct viewer_options *options,
		       const struct view_set *views);
/* The viewer itself, or the inner one that is shown in its place. */
struct browser *viewer_shown(struct browser *browser);

/* Gives the key to the open prompt; else to the view on the screen; else to actions.c. */
void viewer_press(struct browser *browser, struct key_event event);
/* Does the searching that was put off while more keys were waiting. */
void viewer_settle(struct browser *browser);
/* Does work that can wait, until a key is pressed. True if the screen must be drawn again. */
bool viewer_idle(struct browser *browser);
/* Reloads the traces for --follow. Says nothing unless that fails or takes long. */
void viewer_refresh(struct browser *browser);
void viewer_draw(struct browser *browser);
bool viewer_has_quit(const struct browser *browser);

#endif
