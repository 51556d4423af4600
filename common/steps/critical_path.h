/*
 * Infers the chain of steps that decided a build's wall time, walking back from the last to end.
 *
 * A step waited for the maker of one of its inputs, if that had only just ended. If not, it waited
 * for the last of its siblings to end before it began: for a job slot, or for a file that no
 * command names. A step with neither began with its parent. A parent ended with its last child.
 */
#ifndef STEPS_CRITICAL_PATH_H
#define STEPS_CRITICAL_PATH_H

#include "common/steps/build.h"

/* Sets `critical` in every step. */
void critical_path_mark(struct build *build);

#endif
