/* Sets up the viewer for a history: a tab for each grouping, and what those tabs share. */
#ifndef HISTORY_HISTORY_BROWSER_H
#define HISTORY_HISTORY_BROWSER_H

#include "common/history/series.h"
#include "tui/browser/browser.h"

#define HISTORY_NO_MARK SIZE_MAX

struct history_browser {
	/* For the viewer. It opens the last point, which decides what tabs there are. */
	struct viewer_options options;
	struct view_set views; /* its context is this struct */

	const char *const *paths;
	size_t path_count;
	char *last_path;
	struct history *history;
	uint32_t generation;	     /* rises with each reload */
	struct series *first_series; /* until the first view takes it */
	size_t point, mark;	     /* the cursor, and the point to compare it with */

	/* Of the comparison that Enter opens. */
	struct viewer_options compared;
	const char *compared_paths[2];
	label_id *compared_timers;
};

/* Takes over the history and its series, which is the first screen. Borrows the paths. */
struct history_browser *history_browser_new(const char *const *paths, size_t count,
					    struct history *history, struct series *series,
					    struct sort sort);
void history_browser_free(struct history_browser *shared);

static inline struct history_browser *history_browser_of(const struct browser *browser)
{
	return browser->views->context;
}

#endif
