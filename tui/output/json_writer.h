/* Writes JSON values to a stream, and adds the commas. The output is always valid UTF-8. */
#ifndef OUTPUT_JSON_WRITER_H
#define OUTPUT_JSON_WRITER_H

#include <stdio.h>

#include "common/base/strings.h"
#include "common/query/table.h"

/* Starts with only `file` set. */
struct json_writer {
	FILE *file;
	bool after_value;
	bool new_line;
};

/* Wherever a function takes a key, NULL writes an element of an array. */

/* `bracket` is '{' or '[', and then '}' or ']'. */
void json_writer_open(struct json_writer *writer, const char *key, char bracket);
void json_writer_close(struct json_writer *writer, char bracket);
/* The next value begins a line. */
void json_writer_line(struct json_writer *writer);

void json_writer_null(struct json_writer *writer, const char *key);
void json_writer_flag(struct json_writer *writer, const char *key, bool flag);
void json_writer_integer(struct json_writer *writer, const char *key, int64_t integer);
/* `amount` is not negative. 1500 is written as 1.500. */
void json_writer_thousandths(struct json_writer *writer, const char *key, int64_t amount);
/* These three write null for what is unknown or NULL. */
void json_writer_value(struct json_writer *writer, const char *key, struct value value);
void json_writer_percent(struct json_writer *writer, const char *key, bool known, double percent);
void json_writer_string(struct json_writer *writer, const char *key, const char *raw);
void json_writer_strings(struct json_writer *writer, const char *key, const struct strings *list);

#endif
