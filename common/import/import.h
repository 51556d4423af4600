/* Reads the reports and traces that compilers write themselves. The content tells the format. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "common/input/input.h"
#include "common/trace/datafile.h"

/*
 * Adds the input's units and warnings to the datafile, or fails the datafile. If the input is sound
 * and in no known format, the datafile stays untouched.
 */
void import_any(struct datafile *datafile, struct input *input);

#endif
