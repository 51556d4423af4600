/* Command lines. They are few and small, so the hook keeps them until the process ends. */
#ifndef LLVM_WORDS_H
#define LLVM_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* A zeroed struct is empty. */
struct words {
	const char **items; /* ends with NULL, unless `count` is 0 */
	size_t count;
	bool incomplete; /* memory ran out */
};

/* Borrows the word. */
void words_add(struct words *words, const char *word);
/* All that can be read from `fd`, split at each of `breaks` and at NULs. Closes `fd`. */
struct words words_read(int fd, const char *breaks);
struct words words_of_process(pid_t pid);
/* With the words of each @FILE in its place. Quotes are not understood. */
struct words words_expand(const struct words *words);

bool words_have(const struct words *words, const char *word);
/* The word after the last `option`, or NULL. */
const char *words_after(const struct words *words, const char *option);
/* The rest of the last word that starts with `prefix`, or NULL. */
const char *words_value(const struct words *words, const char *prefix);
/* With a space between two. Never NULL. */
const char *words_join(const struct words *words);

#endif
