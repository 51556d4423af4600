/*
 * Changes to a project that would make it build sooner, each with a predicted saving. Savings
 * overlap, so they must never be added up.
 */
#ifndef ADVICE_ADVICE_H
#define ADVICE_ADVICE_H

#include "common/trace/trace.h"
#include "common/tree/metric.h"

enum advice_kind {
	ADVICE_DROP_INCLUDE,
	ADVICE_PRECOMPILE,
	ADVICE_EXTERN_TEMPLATE,
	ADVICE_SPLIT,
	ADVICE_KIND_COUNT,
};

/* A part of a change, such as one header of a precompiled set. */
struct advice_part {
	label_id label;
	int64_t saving;
	char *code; /* the line that the user would write, or NULL */
};

/* Times are nanoseconds, and the mean of the runs. */
struct advice_item {
	enum advice_kind kind;
	int64_t saving; /* in the advice's clock; for a split, wall time */
	bool is_upper_bound;
	bool is_repeat;	     /* a larger item drops the same header from another unit's own file */
	uint32_t unit_count; /* that gain */

	/* Where the change is made: a header or a unit, or else LABEL_NONE and 0. */
	label_id file;
	uint32_t line;

	/*
	 * To drop an include: its header. To precompile: the headers, the most useful first. For
	 * extern template: instances of one template, classes or functions. To split: the function
	 * that has most of the unit's time, if one has.
	 */
	struct advice_part *parts;
	size_t part_count;

	uint32_t other_way_count; /* of units that would still get a dropped header */
	int64_t cost;		  /* of a precompiled header or explicit instantiations; deducted */
	struct map covered;	  /* the files in that header, or what those instantiations cover */
	char *settings;		  /* the compiler and flags that it is for */
	int64_t duration;	  /* of the step to split */
};

struct advice {
	struct advice_item *items; /* the largest saving first */
	size_t count, capacity;
	enum metric clock;	/* CPU time, or elapsed time if any unit has none */
	int64_t total;		/* of all units, in that clock */
	uint32_t with_headers;	/* units, of all runs together */
	uint32_t without_graph; /* those of them that have no include graph */
};

/* NULL if cancelled. */
struct advice *advice_find(struct trace *trace, const struct progress *progress);
void advice_free(struct advice *advice);
/* As JSON spells it: "drop-include". */
const char *advice_kind_name(enum advice_kind kind);
/* The LABEL_SOURCE_FILE of a header or a unit: its path from the root, if that is known. */
label_id advice_source_file(label_id file);

/* What an item means for one unit. */
struct evidence_unit {
	label_id unit;
	int64_t saving;
	bool has_other_way; /* to a dropped header, so it saves nothing */
	/* From the unit's own file to that header: through the item's line, or the other way. */
	struct pt_include *chain;
	size_t chain_length;
};

struct evidence {
	struct evidence_unit *units; /* the largest saving first; each name once */
	size_t count, capacity;
};

/* Reads the units again, for `count` items from `first` on. An array, or NULL if cancelled. */
struct evidence *advice_explain(struct trace *trace, const struct advice *advice, size_t first,
				size_t count, const struct progress *progress);
void evidence_free(struct evidence *evidence, size_t count);

#endif
