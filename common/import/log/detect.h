/* A quick look at a whole input, since most files of a build folder hold no report. */
#ifndef LOG_DETECT_H
#define LOG_DETECT_H

#include <stdbool.h>

#include "common/input/input.h"

/* False for a binary file, and for text with nothing like a row. If true, the input is rewound. */
bool sift_may_hold_reports(struct input *input);

#endif
