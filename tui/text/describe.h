/*
 * Phrases that the screen and the printed formats share. They may hold raw bytes from a file.
 * The caller frees every string that is not const.
 */
#ifndef TEXT_DESCRIBE_H
#define TEXT_DESCRIBE_H

#include "common/query/query.h"

/* "timer", "function", "header", "template", "unit", "file", "group" or "counter". */
const char *describe_kind(enum label_kind kind);
/* "function main, timer ira"; empty for a scope that keeps everything. */
char *describe_scope(const struct scope *scope);
/* "still open in a.c, function main: backend > ira, for 2.50 s" */
char *describe_open_work(const struct open_work *work);
/* The ending of a counted noun: "s", or nothing for 1. */
const char *describe_plural(size_t count);

#endif
