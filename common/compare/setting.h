/* How the two sides were recorded, and what in that could mislead. */
#ifndef COMPARE_SETTING_H
#define COMPARE_SETTING_H

#include "common/compare/explain.h"

/* Adds the differences of the metadata, and warnings about clocks and unfinished or uneven runs. */
void setting_compare(struct explanation *explanation, const struct comparison *comparison);

#endif
