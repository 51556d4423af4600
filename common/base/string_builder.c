#include "common/base/string_builder.h"

#include <stdlib.h>
#include <string.h>

void string_builder_add_bytes(struct string_builder *builder, const char *bytes, size_t length)
{
	RESERVE(builder->text, builder->capacity, builder->length + length + 1);
	memcpy(builder->text + builder->length, bytes, length);
	builder->length += length;
	builder->text[builder->length] = '\0';
}

void string_builder_add(struct string_builder *builder, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *more = xvasprintf(format, arguments);
	va_end(arguments);
	string_builder_add_bytes(builder, more, strlen(more));
	free(more);
}

void string_builder_separate(struct string_builder *builder, const char *separator)
{
	if (builder->length > 0)
		string_builder_add_bytes(builder, separator, strlen(separator));
}

char *string_builder_finish(struct string_builder *builder)
{
	char *text = builder->text != NULL ? builder->text : xstrdup("");

	*builder = (struct string_builder){ 0 };
	return text;
}
