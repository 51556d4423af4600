/* --fail-over: has a comparison's total grown by more than a limit? */
#ifndef COMMANDS_FAIL_OVER_H
#define COMMANDS_FAIL_OVER_H

#include "common/compare/explain/explain.h"

#define GATE_FLAG_HELP "exit with 1 if the total or the scope grew by more than this, beyond noise"

struct gate {
	bool set;
	double percent;
};

/* A bad argument is a usage error. */
struct gate gate_parse(const char *text);

/*
 * Says on standard error how the gate was judged, and returns the exit status. `explanation` is of
 * `measure` within the scope, and `scoped` tells whether there is one.
 */
int gate_judge(struct gate gate, const struct table *table, const struct explanation *explanation,
	       struct measure measure, bool scoped);

#endif
