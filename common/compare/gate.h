/* The gate of --fail-over: has B grown past a limit? ptview-diff(1) gives the rules. */
#ifndef COMPARE_GATE_H
#define COMPARE_GATE_H

#include "common/compare/comparison.h"

/* While the gate is unsure, ptview bench adds this many runs a side, up to the most. */
#define GATE_RUNS_STEP 6
#define GATE_MOST_RUNS 30

struct gate {
	double limit; /* in percent */
	struct scope scope;
	struct measure measure;
	bool any_clock; /* another clock will do if a side lacks that one */
};

/* In rising order of precedence, when several figures are judged. */
enum gate_outcome {
	GATE_PASSED,
	GATE_CANNOT_JUDGE,
	GATE_OVER_LIMIT,
};

struct gate_result {
	enum gate_outcome outcome;
	bool unsure;  /* more runs could change the outcome */
	char *reason; /* a raw line for the caller to free; NULL for a pass that needs no word */
};

struct gate_result gate_judge(const struct gate *gate, struct comparison *comparison);

#endif
