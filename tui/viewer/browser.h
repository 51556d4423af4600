/* The inside of a browser, and what views and actions can ask of it. */
#ifndef VIEWER_BROWSER_H
#define VIEWER_BROWSER_H

#include "tui/data/query_cache.h"
#include "tui/viewer/view.h"
#include "tui/viewer/viewer.h"
#include "tui/widgets/prompt.h"

/* What the user has chosen for all views. */
struct settings {
	struct viewpoint viewpoint;
	struct sort sort;
	bool by_exponent; /* where there is such a column */
	bool families;
	bool hide_small;
	bool whole_names;
};

/* The long work in hand. */
struct task {
	struct progress progress;
	const char *activity;
	unsigned quiet_ticks; /* left before it shows, or can be cancelled */
	bool yields;	      /* it gives way to any key */
	bool cancelled;	      /* by Esc */
};

struct browser {
	const struct viewer_options *options;
	struct session *session;
	const struct host *host;
	struct cache cache;
	struct place *root;

	struct pane **panes; /* all that are remembered, the least recently shown first */
	size_t pane_count, pane_capacity;
	struct pane **stack; /* the way back; the last is on the screen */
	size_t depth, stack_capacity;

	struct settings settings;
	uint32_t stamp;	  /* changes with the settings and the traces */
	struct mark mark; /* waiting for a second, if it has a place */
	struct pattern *sought;
	struct prompt prompt;
	struct task task;
	char *notice; /* printable; until the next key */
	bool quit;
};

struct pane *browser_pane(const struct browser *browser);
struct origin browser_origin(const struct browser *browser, const struct place *place);
/* Arguments may be raw. */
void browser_say(struct browser *browser, const char *format, ...) PRINTF_LIKE(2, 3);
/* Shows "ACTIVITY 12 of 340" once the work has lasted, and lets Esc cancel it. */
const struct progress *browser_progress(struct browser *browser, const char *activity);

/* These change nothing, and return false, if the work for the new screen is cancelled. */
bool browser_apply(struct browser *browser, const struct settings *settings);
bool browser_reload(struct browser *browser);

#endif
