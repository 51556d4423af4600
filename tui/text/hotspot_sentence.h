/*
 * The sentences that open one trace. Each is printable and has no full stop; the
 * caller frees it.
 */
#ifndef TEXT_HOTSPOT_SENTENCE_H
#define TEXT_HOTSPOT_SENTENCE_H

#include "common/compare/explain/hotspot.h"

/*
 * "86% optimiser: 85% in run (src/vm.c:120); 27% in fre", all as shares of the total. It says less
 * to fit `width` columns, unless that is 0. NULL if there is nothing to name.
 */
char *hotspot_sentence(const struct hotspot *hotspot, size_t width);
/* "the compilers waited for 83% of their elapsed time"; NULL unless measure_mostly_waited. */
char *hotspot_sentence_of_waiting(const struct table *table);

#endif
