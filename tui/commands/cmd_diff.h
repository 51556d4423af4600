/* Shows a comparison, for ptview diff, ptview bench and ptview with two paths. */
#ifndef COMMANDS_CMD_DIFF_H
#define COMMANDS_CMD_DIFF_H

#include "tui/commands/fail_over.h"
#include "tui/commands/query_options.h"

#define COMMON_HELP "compare only the units that both sides have"

/* What the flags of a comparison ask for, besides its query. */
struct diff_options {
	struct fail_over limit;
	bool common;
};

/* Flags that do not go together are a usage error. */
void cmd_diff_check(const struct query_options *options, struct diff_options diff);
/*
 * Compares each later path of the options with the first. Opens the viewer, unless the options ask
 * for printing or a limit is set. Returns the exit status.
 */
int cmd_diff_show(const struct query_options *options, struct diff_options diff);
/* Could more runs in the first two paths change what the limit makes of them? Prints nothing. */
bool cmd_diff_is_unsure(const struct query_options *options, struct diff_options diff);

#endif
