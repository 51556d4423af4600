/*
 * How a viewer finds the recording that will replace a trace. The recording leaves a link to its
 * temporary directory in /tmp, named after the trace's path. Nothing is put beside the trace,
 * where the build might see it.
 */
#ifndef LOAD_RECORDING_LINK_H
#define LOAD_RECORDING_LINK_H

/* In that directory: the compilers' traces, and the build so far. */
#define RECORDING_TRACES "traces"
#define RECORDING_STEPS "steps.pt"

struct recording_link {
	char *path; /* NULL if there is none */
	int lock;
};

/* The link holds while this process lives. Without it the trace just cannot be followed. */
struct recording_link recording_link_make(const char *trace, const char *directory);
void recording_link_remove(struct recording_link *link);

/* The directory of a running recording of this user's, for the caller to free; or NULL. */
char *recording_link_find(const char *trace);

#endif
