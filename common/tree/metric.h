/*
 * Every figure that a row can have: its names, its unit, and how two amounts of it combine.
 * A new figure is one line in this enum and one entry in metric_table.
 */
#ifndef TREE_METRIC_H
#define TREE_METRIC_H

#include "common/names/label.h"

enum metric {
	/* The members of struct figures, which every node has room for. The clocks come first. */
	METRIC_ELAPSED,
	METRIC_USER,
	METRIC_SYSTEM,
	METRIC_CPU,
	METRIC_CALLS,
	METRIC_MEMORY,
	/* Stored as counters with reserved names, so that a node without them costs nothing. */
	METRIC_PEAK,
	METRIC_WALL_SHARE,
	METRIC_START,
	/* Any other counter. This stays last. */
	METRIC_COUNTER,
};

#define METRIC_FIRST_RESERVED (METRIC_MEMORY + 1)

enum metric_unit {
	METRIC_IN_NANOSECONDS,
	METRIC_IN_BYTES,
	METRIC_IN_ITEMS,
};

/* How the amounts of the nodes and units of one run combine. Several runs give their mean. */
enum metric_rule {
	METRIC_SUM,
	METRIC_MAXIMUM,
	METRIC_MINIMUM,
};

struct metric_definition {
	const char *name;		    /* as --sort spells it */
	const char *noun;		    /* in a sentence */
	const char *heading, *self_heading; /* of its columns */
	const char *field, *self_field;	    /* in JSON and CSV */
	enum metric_unit unit;
	enum metric_rule rule;
	const char *counter; /* the reserved name, if it has one. Files hold it. */
	unsigned row_kinds;  /* a bit for each kind of row that has the field even if it is null */
	uint8_t bit;	     /* for a member of struct figures: its HAS_ bit */
};

extern const struct metric_definition metric_table[METRIC_COUNTER + 1];

static inline bool metric_is_clock(enum metric metric)
{
	return metric <= METRIC_CPU;
}

static inline bool metric_is_reserved(enum metric metric)
{
	return metric >= METRIC_FIRST_RESERVED && metric < METRIC_COUNTER;
}

static inline bool metric_adds_up(enum metric metric)
{
	return metric_table[metric].rule == METRIC_SUM;
}

/* The metric that a counter with a reserved name stores. METRIC_COUNTER for any other counter. */
enum metric metric_of_counter(label_id counter);

/* No amount at all: combining with it changes nothing. A saturating sum never gives this value. */
#define METRIC_NO_AMOUNT INT64_MIN

int64_t metric_combine(enum metric_rule rule, int64_t left, int64_t right);

#endif
