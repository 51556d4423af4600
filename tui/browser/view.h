/* What a view must provide, and the table in which all views are handed to the viewer. */
#ifndef BROWSER_VIEW_H
#define BROWSER_VIEW_H

#include "tui/data/dataset.h"
#include "tui/data/drill_path.h"
#include "tui/terminal/pen.h"

struct browser;
struct pane;
struct table_widget;

struct view_ops {
	/*
	 * Brings the pane up to date. It is called before the pane is first shown, and again after
	 * the settings change or the traces are reloaded. If cancelled, it returns false, and the
	 * pane must still be able to draw. So `state` must not point into a trace, which a reload
	 * frees.
	 */
	bool (*prepare)(struct browser *browser, struct pane *pane);
	void (*draw)(struct browser *browser, struct pane *pane, struct area area);
	/* Sees each request first. Returns false to pass it on. */
	bool (*act)(struct browser *browser, struct pane *pane, struct action_request request);
	/* For the footer, such as "3 of 41". The caller frees it. */
	char *(*status)(const struct pane *pane);
	/* 0, or -1 and errno. */
	int (*save)(struct browser *browser, struct pane *pane, const char *path);
	/* Frees `state`. May be NULL. */
	void (*release)(struct pane *pane);
};

struct view {
	const char *title;
	const struct view_ops *ops;
	const char *hints; /* for the footer, with two spaces between one and the next */
	/* For a tab: do these traces have anything for it to show? NULL means always. */
	bool (*applies)(const struct view *view, const struct dataset *dataset);
	bool is_overlay; /* it describes the pane below it, and is forgotten when closed */

	/* The rest is only for views of a table. */
	enum label_kind by; /* what a row is */
	bool nested;
	bool self_first; /* it opens on self time, whatever the other views show */
	bool has_families;
	bool has_exponents;
	bool shows_callers; /* only the paths that reach the label that was drilled into */
	bool spares_tiny;   /* small rows are never grouped into one line */
	/* What Enter does with a row. */
	void (*enter)(struct browser *browser, struct pane *pane, uint32_t row);
};

/* One view of one drill path, with all that the user did there. */
struct pane {
	const struct view *view;
	struct drill_path *drill;
	struct pane *below;		   /* what an overlay describes; else NULL */
	uint32_t stamp;			   /* the browser's, when the pane was last prepared */
	struct table_widget *table_widget; /* NULL unless it is a view of a table */
	void *state;			   /* the view's own */
};

struct view_tab {
	const struct view *view;
	char key;	     /* the same in every trace; keys_bindings must have it too */
	const char *why_not; /* what its key says if the view does not apply; may be NULL */
};

/* The viewer knows the views only through this. */
struct view_set {
	const struct view_tab *tabs;
	uint32_t tab_count;
	/* The view with such rows; the tree of timers if there is none. */
	const struct view *(*find)(enum label_kind by, bool nested);
	const struct view *of_builds; /* opens first where there are steps and no units; or NULL */
	/* If not NULL, draws the title line, and nothing else is said about the traces. */
	void (*draw_title)(const struct browser *browser, struct pen pen);
	void *context; /* for the views themselves */
	/* For the keys that open a view that is not a tab. */
	void (*open[ACTION_COUNT])(struct browser *browser);
};

#endif
