/* --fail-over: has a comparison's total grown by more than a limit? */
#ifndef COMMANDS_FAIL_OVER_H
#define COMMANDS_FAIL_OVER_H

#include "common/compare/explain/explain.h"

#define FAIL_OVER_HELP                                                                             \
	"exit with 1 if the total (or the scope) grew by more than PERCENT, beyond noise"

struct fail_over {
	bool set;
	double percent;
};

/* A bad argument is a usage error. */
struct fail_over fail_over_parse(const char *text);

/*
 * Returns the exit status, and says on standard error if the limit was passed or cannot be judged.
 * `explanation` explains `measure`. `scoped` is true if the query keeps only part of the trace.
 */
int fail_over_judge(struct fail_over limit, const struct table *table,
		    const struct explanation *explanation, struct measure measure, bool scoped);

#endif
