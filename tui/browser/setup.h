/* What the viewer is given by whoever runs it: what to open, and a screen to draw on. */
#ifndef BROWSER_SETUP_H
#define BROWSER_SETUP_H

#include "common/query/query.h"
#include "common/query/table.h"
#include "tui/terminal/canvas.h"

struct viewer_options {
	const char *const *paths;
	size_t path_count;
	bool compare; /* the first path is the baseline of each other one; else all are one build */
	bool common;  /* compare only the units that both sides have */
	bool follow;
	struct query query; /* of the first view; any `relabel` turns families on */
	bool view_chosen;   /* else the viewer may open on a view that suits the traces better */
	struct sort sort;
	bool sort_chosen;
	bool scaffolding;
};

/* The terminal, or a test's stand-in for it. The functions are called during long work. */
struct viewer_host {
	struct canvas *canvas;
	void (*show)(void *context);
	/* Has the user pressed Esc? The key is used up. */
	bool (*cancels)(void *context);
	bool (*key_waiting)(void *context);
	/* Must the program end, after a signal or a hang-up? */
	bool (*ended)(void *context);
	void *context;
	/* Lends the terminal to a program. Returns its wait status, or -1. */
	int (*run)(void *context, const char *const argv[]);
};

#endif
