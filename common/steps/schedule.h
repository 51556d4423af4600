/*
 * When each step ran. A step with a living child is taken to wait for it, unless its own CPU time
 * is at least half its life. Each instant is shared equally among the steps then running.
 */
#ifndef STEPS_SCHEDULE_H
#define STEPS_SCHEDULE_H

#include "common/steps/build.h"

/*
 * Sets the stretches, lanes, own elapsed times and wall shares. Returns the time in
 * which none ran.
 */
int64_t schedule_steps(struct build *build);

#endif
