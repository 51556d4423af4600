/* Reads ptview's JSON with an independent parser. Values last until the test ends. */
#ifndef SUPPORT_JSON_H
#define SUPPORT_JSON_H

#include <jansson.h>
#include <stdint.h>

#include "tests/support/shell.h"

/* Fails the test unless the text is valid JSON in valid UTF-8, with no key given twice. */
json_t *parse_json(const char *text);
/* Runs a command that must succeed, and parses its output. */
json_t *sh_json(const char *format, ...) PRINTF_LIKE(1, 2);

/* By a path of keys and indexes, such as "rows.0.delta.elapsed_ns". Fails the test if absent. */
json_t *json_at(json_t *value, const char *path);
/* These fail the test on any other type, null included. */
int64_t json_figure(json_t *value, const char *path);
const char *json_text(json_t *value, const char *path);

/*
 * The row of a report with this name or symbol, or NULL. In a tree, `name` may be a whole path:
 * "backend > ira". An aside's begins with '~'.
 */
json_t *json_find_row(json_t *report, const char *name);
/* The same, but fails the test, listing the rows, if there is none. */
json_t *json_row(json_t *report, const char *name);
/* Of one figure over the rows that are no asides. A null, or a side that lacks the row, adds 0. */
int64_t json_sum_rows(json_t *report, const char *path);

#endif
