/* LLVM's pass managers and adaptors: timers that only hold passes, and differ between versions. */
#ifndef MATCH_PASS_MANAGERS_H
#define MATCH_PASS_MANAGERS_H

#include "common/compare/match/candidates.h"

/*
 * Gives each wrapper LABEL_NONE for a joint label, if that brings passes of the two timer trees
 * onto the same paths. Returns whether it did.
 */
bool pass_managers_splice(struct candidates *timers, struct rows *const trees[2]);

#endif
