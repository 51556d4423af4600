/* Gathers a JSON document from the lines of a log. */
#ifndef LOG_JSON_LINES_H
#define LOG_JSON_LINES_H

#include <stdbool.h>

#include "common/base/string_builder.h"

/* Starts zeroed. The owner frees the text. */
struct json_lines {
	struct string_builder document;
	size_t depth; /* of open brackets and braces; 0 outside a document */
};

/* Adds a line, or as much of it as ends the document. False once it has ended or is too long. */
bool json_lines_add(struct json_lines *lines, const char *text);
bool json_lines_hold(const struct json_lines *lines, const char *text);
void json_lines_clear(struct json_lines *lines);

#endif
