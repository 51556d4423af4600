/* The inside of a browser, and what views and actions can ask of it. */
#ifndef VIEWER_BROWSER_H
#define VIEWER_BROWSER_H

#include "tui/data/query_cache.h"
#include "tui/viewer/view.h"
#include "tui/viewer/viewer.h"
#include "tui/widgets/prompt.h"

/* What the user has chosen for all views. */
struct view_settings {
	struct compare_mode compare_mode;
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
	struct traces *traces;
	const struct viewer_host *host;
	struct query_cache cache;
	struct drill_path *root;

	struct pane **panes; /* all that are remembered, the least recently shown first */
	size_t pane_count, pane_capacity;
	struct pane **stack; /* the way back; the last is on the screen */
	size_t depth, stack_capacity;

	struct view_settings settings;
	uint32_t stamp;	      /* changes with the settings and the traces */
	struct row_mark mark; /* waiting for a second, if it has a place */
	struct pattern *search_pattern;
	struct prompt prompt;
	struct task task;
	char *notice; /* printable; until the next key */
	bool quit;
};

struct pane *browser_pane(const struct browser *browser);
struct dataset browser_dataset(const struct browser *browser, const struct drill_path *drill);
/* Arguments may be raw. */
void browser_say(struct browser *browser, const char *format, ...) PRINTF_LIKE(2, 3);
/* Shows "ACTIVITY 12 of 340" once the work has lasted, and lets Esc cancel it. */
const struct progress *browser_progress(struct browser *browser, const char *activity);

/* These change nothing, and return false, if the work for the new screen is cancelled. */
bool panes_apply_settings(struct browser *browser, const struct view_settings *settings);
bool panes_reload(struct browser *browser);

#endif
