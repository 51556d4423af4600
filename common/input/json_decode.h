/* Replaces the escapes in a JSON string by the characters that they stand for. */
#ifndef INPUT_JSON_DECODE_H
#define INPUT_JSON_DECODE_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Replaces the escapes in place and shortens `*length`. A lone surrogate and a NUL become U+FFFD.
 * Returns false if an escape is malformed.
 */
bool json_decode_string(char *bytes, size_t *length);

#endif
