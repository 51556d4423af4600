/* A borrowed piece of a string, with no terminator. */
#ifndef BASE_SLICE_H
#define BASE_SLICE_H

#include <stdbool.h>
#include <string.h>

struct slice {
	const char *text;
	size_t length;
};

static inline struct slice slice_of(const char *text)
{
	return (struct slice){ text, strlen(text) };
}

static inline bool slice_starts_with(struct slice slice, const char *prefix)
{
	return slice.length >= strlen(prefix) && memcmp(slice.text, prefix, strlen(prefix)) == 0;
}

static inline bool slice_is(struct slice slice, const char *text)
{
	return slice.length == strlen(text) && slice_starts_with(slice, text);
}

static inline bool slice_holds(struct slice slice, const char *part)
{
	return memmem(slice.text, slice.length, part, strlen(part)) != NULL;
}

/* Removes the suffix if it is there. */
static inline bool slice_drop(struct slice *slice, const char *suffix)
{
	const size_t length = strlen(suffix);

	if (slice->length < length ||
	    memcmp(slice->text + slice->length - length, suffix, length) != 0)
		return false;
	slice->length -= length;
	return true;
}

static inline bool slice_ends_with(struct slice slice, const char *suffix)
{
	return slice_drop(&slice, suffix);
}

#endif
