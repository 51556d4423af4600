/*
 * What each include alone brings in. A file dominates another if every chain of includes to that
 * one passes through it.
 */
#ifndef ADVICE_DOMINATORS_H
#define ADVICE_DOMINATORS_H

#include "common/advice/header_graph.h"

/* The edge leads to a header that can be reached without it. */
#define DOMINATORS_OTHER_WAY INT64_MIN

/*
 * For each edge, the time of the files that could not be reached without it, or else
 * DOMINATORS_OTHER_WAY. The caller frees the array.
 */
int64_t *dominators_weigh_edges(const struct header_graph *graph);

#endif
