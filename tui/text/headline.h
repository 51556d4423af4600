/* An explanation in words. Every string is printable, has no final stop, and is the caller's. */
#ifndef TEXT_HEADLINE_H
#define TEXT_HEADLINE_H

#include "common/compare/explain/explain.h"

/* "+4.31 s (+53%)", "no change", or why the total change is unknown. */
char *headline_total(const struct explanation *explanation);
/*
 * "62% in sched2, most of that in run_bytecode"; may be empty. Names are shortened, and lesser
 * causes left out, to fit `width` columns. A width of 0 keeps all.
 */
char *headline_causes(const struct explanation *explanation, size_t width);
/* Both, as one sentence. */
char *headline_sentence(const struct explanation *explanation, size_t width);
/* "slower beyond noise: 6 runs a side, spread 1.2%", or "untested: 1 run a side, 4 needed" */
char *headline_trust(const struct explanation *explanation);

#endif
