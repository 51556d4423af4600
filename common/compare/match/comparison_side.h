/* What one side of a comparison stands for: a trace, or a part of one. */
#ifndef MATCH_COMPARISON_SIDE_H
#define MATCH_COMPARISON_SIDE_H

#include "common/query/scope.h"

/* All that it points to is borrowed, and must outlive the comparison. */
struct comparison_side {
	struct trace *trace; /* both sides may have the same */
	struct scope base;   /* the unit, file or function that this side stands for; or zeroed */
	const char *name;    /* for titles; NULL gives the trace's */
};

#endif
