/* Every figure that a row can have: its names, its unit, and how two amounts of it combine. */
#ifndef TRACE_METRIC_H
#define TRACE_METRIC_H

#include "common/names/label.h"

/* The clocks come first. */
enum metric {
	METRIC_ELAPSED,
	METRIC_USER,
	METRIC_SYSTEM,
	METRIC_CPU,
	METRIC_CALLS,
	METRIC_MEMORY,
	METRIC_COUNTER, /* any counter that the recorded program named; always the last */
};

enum metric_unit {
	METRIC_IN_NANOSECONDS,
	METRIC_IN_BYTES,
	METRIC_IN_ITEMS,
};

struct metric_definition {
	const char *name;		    /* as --sort spells it */
	const char *field;		    /* in JSON and CSV */
	const char *noun;		    /* in a sentence */
	const char *heading, *self_heading; /* of its columns */
	enum metric_unit unit;
	uint8_t bit; /* the HAS_ bit of a member of struct figures */
};

extern const struct metric_definition metric_table[METRIC_COUNTER + 1];

static inline bool metric_is_clock(enum metric metric)
{
	return metric <= METRIC_CPU;
}

#endif
