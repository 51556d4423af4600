/* A quick look at a whole input, since most files of a build folder hold no report. */
#ifndef TEXT_SIFT_H
#define TEXT_SIFT_H

#include <stdbool.h>

#include "common/import/input.h"

/* False for a binary file, and for text with nothing like a row. If true, the input is rewound. */
bool sift_may_hold_reports(struct input *input);

#endif
