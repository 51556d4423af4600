/*
 * The other threads of a compile or a link, such as ThinLTO's. Their work is put inside the span
 * in which the main thread waited for them, and takes the place of that wait.
 */
#ifndef CHROME_WORKERS_H
#define CHROME_WORKERS_H

#include "common/import/chrome/span_set.h"

struct workers {
	struct lane path; /* the main thread's spans that hold all their work, outermost first */
	int64_t waited;	  /* for how long the last of those had nothing inside but their work */
};

/* Also gives each module of a worker a span. The caller frees the path's spans. */
struct workers workers_prepare(struct span_set *set, const struct chrome_process *process);

static inline bool workers_include(const struct chrome_process *process, const struct lane *lane)
{
	return process->root_count == 1 && lane->is_thread && !lane->has_root;
}

#endif
