/* Works on trees of inclusive figures, as reports print them: a row includes its children. */
#ifndef LOG_INCLUSIVE_H
#define LOG_INCLUSIVE_H

#include "common/tree/tree.h"

/* Like tree_reset, but frees a large tree, so that later small reports need not clear it. */
void inclusive_reset(struct tree *tree);

/*
 * Turns inclusive figures and counters into self figures. If children add up to more elapsed time
 * than their parent, allowing `rounding_ns` each, some must overlap. Enough of them become asides
 * for the rest to fit.
 */
void inclusive_settle(struct tree *tree, int64_t rounding_ns);

/* Adds a node's figures and counters to a node of another tree. */
void inclusive_copy(struct tree *to, uint32_t node, const struct tree *from, uint32_t original);
/* Takes figures out of `whole`, where both are known. Calls and peak memory stay. */
void inclusive_deduct(struct figures *whole, const struct figures *part);

/*
 * For compilers that report each function and then the sum of all. Adds the branches of `functions`
 * to `whole` under `parent`, and subtracts them from the rows there, so that nothing counts twice.
 */
void inclusive_add_functions(struct tree *whole, uint32_t parent, const struct tree *functions);

#endif
