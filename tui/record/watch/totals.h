/* Makes the steps of a finished build add up to the kernel's figure for its command. */
#ifndef WATCH_TOTALS_H
#define WATCH_TOTALS_H

#include <sys/resource.h>

#include "tui/record/watch/watched.h"

/*
 * Gives steps the time that they are thought to have used after their last reading, but only as far
 * as `usage`, which wait4 gave, has room for it. A second call replaces the first.
 */
void totals_add_unread_time(struct watched_set *set, const struct rusage *usage);
/* Also sets the build's CPU time: `usage`, and that of the orphans, which it leaves out. */
void totals_settle(struct watched_set *set, const struct rusage *usage);

#endif
