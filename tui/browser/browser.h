/*
 * The state of a running viewer, and what every view and action may ask of it: the pane on the
 * screen, a notice in the footer, and a progress bar.
 */
#ifndef BROWSER_BROWSER_H
#define BROWSER_BROWSER_H

#include "common/compare/explain/hotspot.h"
#include "tui/browser/setup.h"
#include "tui/browser/view.h"
#include "tui/data/query_cache.h"
#include "tui/data/traces.h"
#include "tui/widgets/prompt.h"

/* What the user has chosen for all views. */
struct view_settings {
	struct compare_mode compare_mode;
	struct sort sort;
	bool sort_chosen;   /* else each view sorts by what suits it */
	bool by_exponent;   /* where there is such a column */
	bool totals_chosen; /* in a view that opens on self time */
	bool families;
	bool scaffolding; /* show pass managers, and each level of recursion */
	bool hide_small;
	bool whole_names;
};

/* The long work that is running, such as a query. */
struct task {
	struct progress progress;
	const char *activity;
	unsigned quiet_ticks; /* left before it shows progress and can be cancelled */
	bool yields;	      /* any key interrupts it, as while a search is typed */
	bool cancelled;	      /* by Esc */
};

/* The headline of one trace, and what it was found for. */
struct known_hotspot {
	struct hotspot hotspot;
	const struct drill_path *drill;
	uint32_t generation;
	enum metric clock;
	bool pending; /* it is empty, or from before a reload */
};

struct browser {
	const struct viewer_options *options;
	const struct view_set *views;
	struct traces *traces;
	const struct viewer_host *host;
	struct query_cache cache;
	struct drill_path *root;

	struct pane **panes; /* all that are remembered, the least recently shown first */
	size_t pane_count, pane_capacity;
	struct pane **stack; /* those that Esc goes back through; the last is on the screen */
	size_t depth, stack_capacity;

	struct view_settings settings;
	uint32_t stamp;	      /* rises whenever the settings or the traces change */
	struct row_mark mark; /* the first of two rows to compare; its `drill` is NULL if none */
	struct known_hotspot headline;
	struct pattern *search_pattern;
	struct prompt prompt;
	struct task task;
	char *notice; /* printable; shown in the footer until the next key */
	bool touched; /* a key has been pressed */
	bool quit;

	/* A viewer of other traces that is shown in place of this one, until Esc leaves it. */
	struct browser *inner;
	bool is_inner, left;
};

/* The pane on the screen. */
struct pane *browser_pane(const struct browser *browser);
/* The pane itself or, for an overlay, the first ordinary pane below it. */
const struct pane *browser_base_pane(const struct pane *pane);
struct dataset browser_dataset(const struct browser *browser, const struct drill_path *drill);

/* Sets the notice. The text is made printable here. */
void browser_say(struct browser *browser, const char *format, ...) PRINTF_LIKE(2, 3);
/* For long work: shows the activity and a bar in the footer, and lets Esc cancel it. */
const struct progress *browser_progress(struct browser *browser, const char *activity);
/* Blanks the last line of the screen, and returns a pen at its start. */
struct pen browser_clear_footer(const struct browser *browser);

#endif
