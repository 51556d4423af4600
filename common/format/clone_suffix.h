/*
 * The words that compilers add to a function's symbol when they copy or split it, as in
 * "f.constprop.0". Needs only libc, and C++ can include it.
 */
#ifndef FORMAT_CLONE_SUFFIX_H
#define FORMAT_CLONE_SUFFIX_H

#include <stdbool.h>
#include <string.h>

/* `word` is what stands between two dots, and need not be terminated. */
static inline bool clone_suffix_is_known(const char *word, size_t length)
{
	static const char *const words[] = { /* GCC */
					     "constprop", "isra", "part", "cold", "lto_priv",
					     "localalias", "clone", "simdclone", "_omp_fn",
					     "_omp_cpyfn", "_loopfn", "artificial_thunk",
					     /* LLVM */
					     "llvm", "__uniq", "specialized"
	};

	for (size_t i = 0; i < sizeof(words) / sizeof(words[0]); i++)
		if (strlen(words[i]) == length && memcmp(words[i], word, length) == 0)
			return true;
	return false;
}

#endif
