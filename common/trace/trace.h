/*
 * A trace: the units of any number of files, in runs. It holds where the figures are, and decodes
 * them when a query asks. It does not change once loaded, but for warnings about late finds.
 */
#ifndef TRACE_TRACE_H
#define TRACE_TRACE_H

#include "common/base/parallel.h"
#include "common/base/strings.h"
#include "common/base/warnings.h"
#include "common/trace/attributes.h"
#include "common/tree/tree.h"

struct trace;

struct unit {
	label_id name;	  /* a LABEL_UNIT; several units may share it */
	uint32_t run;	  /* as recorded: see trace_run */
	const char *file; /* the path it was read from */
	bool finished;
	struct figures whole; /* wall time, and the process's CPU time where its nodes have none */
	struct strings meta;  /* key, value, key, value... with the PT_META keys */
	int64_t settled_ns; /* if it was read with its side file: CLOCK_MONOTONIC where its figures
			       end */
};

/* What one thread of an unfinished unit was in. */
struct open_work {
	label_id unit;
	label_id function;     /* or LABEL_NONE */
	struct strings timers; /* outermost first */
	int64_t for_ns;	       /* since its last start or stop; -1 if unknown */
	int32_t pid;	       /* of the process while it lives; else 0 */
	/* From a side file, else 0: CLOCK_MONOTONIC of its last start or stop. */
	int64_t moved_ns;
};

void trace_free(struct trace *trace);

/* The first path given, for titles. */
const char *trace_name(const struct trace *trace);

size_t trace_unit_count(const struct trace *trace);
const struct unit *trace_unit(const struct trace *trace, size_t index);
/* NULL if the unit lacks the key. */
const char *unit_meta(const struct unit *unit, const char *key);

/* The size of all its full trees as stored, about 5 bytes a node: what a costly query must read. */
uint64_t trace_byte_count(const struct trace *trace);

/* At least 1. */
uint32_t trace_run_count(const struct trace *trace);
/* The `run` of the units of the index-th run, in rising order. There may be gaps. */
uint32_t trace_run(const struct trace *trace, uint32_t index);

/* Does it name any label of this kind? LABEL_GROUP: any timer with a group? */
bool trace_has(const struct trace *trace, enum label_kind kind);

size_t trace_open_count(const struct trace *trace);
const struct open_work *trace_open(const struct trace *trace, size_t index);

/* Of all its subjects, sorted. The first call reads them, and returns NULL if it is cancelled. */
const struct attributes *trace_attributes(struct trace *trace, const struct progress *progress);

/* The caller frees the list. A query may add to the warnings: look again after one. */
struct warnings trace_list_warnings(const struct trace *trace);
/* Only those that a saved copy must be given: it makes the others again, or has no need of them. */
struct warnings trace_list_losses(const struct trace *trace);
/* All of them as lines to show, in raw bytes. */
const struct strings *trace_warnings(const struct trace *trace);

struct unit_visitor {
	enum pt_detail detail; /* the least that is needed; the full tree may come instead */
	/* NULL wants every unit. Called on the workers. */
	bool (*wants)(void *context, unsigned worker, const struct unit *unit);
	/*
	 * A unit comes as one or more pieces that add up, all to one worker, each in preorder.
	 * Paths repeat between pieces. Where one is lost, a root with all figures missing comes.
	 */
	void (*visit)(void *context, unsigned worker, const struct unit *unit,
		      const struct tree *piece);
	/* After a unit's last piece. May be NULL. */
	void (*leave)(void *context, unsigned worker, const struct unit *unit);
	void *context;
};

/* Decodes the units on all cores. Returns false if cancelled. One call on a trace at a time. */
bool trace_visit_units(struct trace *trace, const struct unit_visitor *visitor,
		       const struct progress *progress);

/* Makes `tree` the whole of one unit. */
void trace_read_unit(struct trace *trace, size_t index, struct tree *tree);

#endif
