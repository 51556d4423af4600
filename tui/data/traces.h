/* The traces that the viewer has open. Loads and reloads them, and keeps their comparisons. */
#ifndef DATA_TRACES_H
#define DATA_TRACES_H

#include "tui/data/dataset.h"
#include "tui/data/drill_path.h"

struct traces;

struct compare_mode {
	bool compare; /* else all paths are added up as one build */
	size_t other; /* the index of the path that is compared with the first */
	bool swapped;
	bool common; /* only the units that both sides have */
};

/* Borrows the paths, and reads nothing yet. */
struct traces *traces_new(const char *const *paths, size_t count, bool follow);
void traces_free(struct traces *traces);

size_t traces_path_count(const struct traces *traces);
bool traces_follows(const struct traces *traces);
void traces_follow(struct traces *traces, bool follow);

/*
 * traces_load reads what the mode needs and is not yet loaded; traces_reload reads all loaded
 * traces again. On failure, what was loaded stays as it was, and `*error` is a line for the caller
 * to free, or NULL if the user cancelled.
 */
bool traces_load(struct traces *traces, const struct compare_mode *compare_mode,
		 const struct progress *progress, char **error);
bool traces_reload(struct traces *traces, const struct progress *progress, char **error);

/* traces_load must have succeeded for this mode. */
struct dataset traces_dataset(struct traces *traces, const struct compare_mode *compare_mode,
			      const struct drill_path *drill);

#endif
