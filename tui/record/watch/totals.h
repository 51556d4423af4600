/* Makes the steps of a finished build add up to the kernel's figure for its command. */
#ifndef WATCH_TOTALS_H
#define WATCH_TOTALS_H

#include <sys/resource.h>

#include "tui/record/watch/watched.h"

/*
 * The build's CPU time is `usage`, which wait4 gave, and that of the orphans, which it leaves out.
 * Steps get the time that they are thought to have used after their last reading, but only as far
 * as that total has room for it.
 */
void totals_settle(struct watched_set *set, const struct rusage *usage);

#endif
