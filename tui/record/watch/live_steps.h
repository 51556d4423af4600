/* Writes the steps to a file as the build runs, for ptview --follow. */
#ifndef WATCH_LIVE_STEPS_H
#define WATCH_LIVE_STEPS_H

#include "common/steps/build.h"

struct live_steps;

struct live_steps *live_steps_new(const char *path);
/* Appends what has changed. After a write has failed, the file stays as it is. */
void live_steps_write(struct live_steps *live, const struct build *build, int64_t now);
void live_steps_free(struct live_steps *live);

#endif
