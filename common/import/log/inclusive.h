/* Trees as reports print them, where a row includes its children. */
#ifndef LOG_INCLUSIVE_H
#define LOG_INCLUSIVE_H

#include "common/trace/tree.h"

/* tree_reset, at a cost that one large report does not raise for all later ones. */
void inclusive_reset(struct tree *tree);

/*
 * Turns the figures and counters into each node's own. Where children add up to more elapsed time
 * than their parent, beyond `rounding_ns` each, they overlap: enough of them become asides.
 */
void inclusive_settle(struct tree *tree, int64_t rounding_ns);

/* Adds a node's figures and counters to a node of another tree. */
void inclusive_copy(struct tree *to, uint32_t node, const struct tree *from, uint32_t original);
/* Takes figures out of `whole`, where both are known. Calls and peak memory stay. */
void inclusive_deduct(struct figures *whole, const struct figures *part);

/*
 * For compilers that report each function and then everything again: adds the branches of
 * `functions` to `whole` under `parent`, and takes them out of the rows that `whole` has there.
 */
void inclusive_add_functions(struct tree *whole, uint32_t parent, const struct tree *functions);

#endif
