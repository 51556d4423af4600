#ifndef COMMANDS_CMD_DIFF_H
#define COMMANDS_CMD_DIFF_H

#include "tui/commands/fail_over.h"
#include "tui/commands/query_options.h"

/*
 * Compares each later path of the options with the first: in print if they or the gate call for
 * that, else in the viewer. Returns the exit status.
 */
int diff_show(const struct options *options, struct gate gate);

#endif
