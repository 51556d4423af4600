#include "common/base/warnings.h"

#include <stdlib.h>

void warnings_take(struct warnings *list, const char *about, char *text)
{
	RESERVE(list->items, list->capacity, list->count + 1);
	list->items[list->count].about = xstrdup(about);
	list->items[list->count++].text = text;
}

void warnings_add(struct warnings *list, const char *about, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	warnings_take(list, about, xvasprintf(format, arguments));
	va_end(arguments);
}

void warnings_add_all(struct warnings *list, const struct warnings *more)
{
	for (size_t i = 0; i < more->count; i++)
		warnings_take(list, more->items[i].about, xstrdup(more->items[i].text));
}

void warnings_free(struct warnings *list)
{
	for (size_t i = 0; i < list->count; i++) {
		free(list->items[i].about);
		free(list->items[i].text);
	}
	free(list->items);
	*list = (struct warnings){ 0 };
}

char *warning_line(const struct warning *warning)
{
	return xasprintf("%s: %s", warning->about, warning->text);
}
