/* Work spread over all cores, with progress and cancellation. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

#define PARALLEL_MAX_WORKERS 64
#define PROGRESS_TICK_NS 50000000

/* Wherever a function takes a progress, NULL means none. */
struct progress {
	/*
	 * Called on the caller's own thread about every 50 ms, first after 50 ms, so quick work
	 * never calls it. Returns false to cancel.
	 */
	bool (*tick)(void *context, size_t done, size_t total);
	void *context;
};

/* `worker` is below PARALLEL_MAX_WORKERS, and no two calls run at once with the same one. */
typedef void parallel_job(void *context, unsigned worker, size_t index);

/* Runs `job` for each index below `count`. Returns false if it was cancelled. */
bool parallel_for(size_t count, parallel_job *job, void *context, const struct progress *progress);

/* For a long job to poll: has the parallel_for that runs this thread been cancelled? */
bool parallel_cancelled(void);

#endif
