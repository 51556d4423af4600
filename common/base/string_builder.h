/* A string that grows at its end. A zeroed struct is the empty string. */
#ifndef BASE_STRING_BUILDER_H
#define BASE_STRING_BUILDER_H

#include <stddef.h>

#include "common/base/alloc.h"

struct string_builder {
	char *text; /* terminated; NULL until something is added */
	size_t length, capacity;
};

void string_builder_add(struct string_builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);
void string_builder_add_bytes(struct string_builder *builder, const char *bytes, size_t length);
/* Adds `separator` unless the string is still empty. */
void string_builder_separate(struct string_builder *builder, const char *separator);
/* Returns the string, never NULL, for the caller to free. The builder is empty again. */
char *string_builder_finish(struct string_builder *builder);

#endif
