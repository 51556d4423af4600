/* Reads the reports and traces that compilers write themselves. The content tells the format. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "common/input/input.h"
#include "common/trace/datafile.h"

/*
 * Adds the input's units and warnings to the source, or fails the source. If the input is sound
 * and in no known format, the source stays untouched.
 */
void import_any(struct source *source, struct input *input);

#endif
