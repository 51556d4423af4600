/* libstdc++'s std::string. A function that returns one takes its address as a first argument. */
#ifndef LLVM_CXX_STRING_H
#define LLVM_CXX_STRING_H

#include "common/base/slice.h"

struct cxx_string {
	char *text; /* terminated; points to `own` while that is large enough */
	size_t length;
	char own[16];
};

static inline struct slice cxx_string_slice(const struct cxx_string *string)
{
	return (struct slice){ string->text, string->length };
}

/* A zeroed struct needs no freeing, but may have it. */
void cxx_string_free(struct cxx_string *string);

#endif
