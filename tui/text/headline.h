/*
 * The sentences that open a comparison: what changed, where, and whether it is beyond noise.
 * Each is printable and has no full stop. The caller frees it.
 */
#ifndef TEXT_HEADLINE_H
#define TEXT_HEADLINE_H

#include "common/compare/explain/explain.h"

/*
 * "62% in sched2, most of that in run_bytecode"; may be empty. Names are shortened, and lesser
 * causes left out, to fit `width` columns. A width of 0 keeps all.
 */
char *headline_causes(const struct explanation *explanation, size_t width);
/* The total change and its causes: "+4.31 s (+53%), GCC 11 to 12: 62% in sched2". */
char *headline_sentence(const struct explanation *explanation, size_t width);
/* "slower beyond noise: 6 runs a side, between +48% and +59%", or "untested: 1 run a side, 4
 * needed" */
char *headline_trust(const struct explanation *explanation);

#endif
