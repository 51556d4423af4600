/* --fail-over: has a comparison's total grown by more than a limit? */
#ifndef COMMANDS_FAIL_OVER_H
#define COMMANDS_FAIL_OVER_H

#include "common/compare/gate.h"
#include "tui/commands/query_options.h"

#define FAIL_OVER_HELP                                                                             \
	"exit with 1 if B grew by more than PERCENT, or with 2 if that cannot be judged"

struct fail_over {
	bool set;
	double percent;
};

/* A bad argument is a usage error. */
struct fail_over fail_over_parse(const char *text);

struct gate fail_over_gate(struct fail_over limit, const struct query_options *options);
/*
 * Returns the exit status, and says on standard error if the limit was passed or
 * cannot be judged.
 */
int fail_over_judge(const struct gate *gate, struct comparison *comparison);

#endif
