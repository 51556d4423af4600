/* Makes a source of a .pt file: its units, metadata and warnings, and where the figures lie. */
#ifndef MODEL_READER_H
#define MODEL_READER_H

#include "common/format/walk.h"
#include "common/model/source.h"

/*
 * Takes over the file's bytes or descriptor. Without `verify`, a chunk that stays in the file is
 * checked only when it is read. The source may have failed. It has no warning yet about being
 * `unfinished`, which is no fault in a file that is still being written.
 */
struct source *reader_read(const char *path, const struct pt_file *file, bool verify);

#endif
