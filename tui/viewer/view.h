/* A view is a table of functions. A pane is a view of one place, with all that the user did there.
 */
#ifndef VIEWER_VIEW_H
#define VIEWER_VIEW_H

#include "tui/data/drill_path.h"
#include "tui/terminal/canvas.h"

struct browser;
struct table_widget;
struct pane;

struct view_ops {
	/* Brings the pane up to date. If cancelled, returns false and leaves it fit to draw. */
	bool (*prepare)(struct browser *browser, struct pane *pane);
	void (*draw)(struct browser *browser, struct pane *pane, struct area area);
	/* False leaves the request to the browser. */
	bool (*act)(struct browser *browser, struct pane *pane, struct action_request request);
	/* For the footer, such as "3 of 41". The caller frees it. */
	char *(*status)(const struct pane *pane);
	/* 0, or -1 and errno. */
	int (*save)(struct browser *browser, struct pane *pane, const char *path);
	/* Frees `state`. NULL if there is none. */
	void (*release)(struct pane *pane);
};

struct view {
	const char *title;
	const struct view_ops *ops;
	const char *hints; /* for the footer, two spaces between each */
	bool is_overlay;   /* it tells of the pane below it, and is forgotten when closed */

	/* The rest is for views of a table. */
	enum label_kind by;
	bool nested;
	bool has_families;
	bool has_exponents;
	bool shows_callers; /* only the paths to the last step of its place */
	bool spares_tiny;
	/* What Enter does with a row. */
	void (*enter)(struct browser *browser, struct pane *pane, uint32_t row);
};

struct pane {
	const struct view *view;
	struct drill_path *drill;
	struct pane *below;		   /* of an overlay */
	uint32_t stamp;			   /* the browser's, when it was last prepared */
	struct table_widget *table_widget; /* of a view of a table */
	void *state;			   /* the view's own */
};

#endif
