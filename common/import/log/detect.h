/*
 * Tells quickly whether a file may hold a text report. Most files in a build directory hold none,
 * and splitting them all into lines for every importer would be slow.
 */
#ifndef LOG_DETECT_H
#define LOG_DETECT_H

#include "common/import/log/importer.h"

/* Reads until an importer's test matches, then rewinds. False if none does, or for binary data. */
bool detect_reports(struct input *input, const struct importer *const *importers, size_t count);

#endif
