/* Foreign formats, told apart by content. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "common/input/input.h"
#include "common/trace/source.h"

/*
 * An importer reads from the first byte and adds units and warnings to the source, or fails it.
 * If the input is not its kind it returns early and leaves the source untouched. Many run at once.
 */
typedef void importer(struct source *source, struct input *input);

importer import_json; /* Chrome trace events, GCC's SARIF */
importer import_text; /* reports inside logs */

/* Tries each importer until one has something to say, and passes on the input's own problem. */
void import_any(struct source *source, struct input *input);

#endif
