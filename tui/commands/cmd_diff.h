/* Shows a comparison, for ptview diff, ptview bench and ptview with two paths. */
#ifndef COMMANDS_CMD_DIFF_H
#define COMMANDS_CMD_DIFF_H

#include "tui/commands/fail_over.h"
#include "tui/commands/query_options.h"

/*
 * Compares each later path of the options with the first. Opens the viewer, unless the options ask
 * for printing or a limit is set. Returns the exit status.
 */
int cmd_diff_show(const struct query_options *options, struct fail_over limit);

#endif
