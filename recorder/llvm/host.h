/* Finds the functions that the host exports, and puts the hook's own in their place. */
#ifndef LLVM_HOST_H
#define LLVM_HOST_H

#include <stdbool.h>
#include <stddef.h>

/* The hook calls C++ functions from C, and knows how only here. */
#if defined(__x86_64__) && defined(__LP64__)
#define HOST_IS_KNOWN true
#else
#define HOST_IS_KNOWN false
#endif

struct host_symbol {
	const char *name;
	void *replacement; /* or NULL, only to look the symbol up */
	void *original;	   /* a pointer that receives the symbol's address; or NULL */
};

#define HOST_SYMBOL(name, replacement, original)                                                   \
	{                                                                                          \
		name, (void *)(replacement), original                                              \
	}

/* Sets each `original`, to NULL if its symbol is missing. Returns whether none is. */
bool host_find(const struct host_symbol *symbols, size_t count);
/*
 * Does that, and redirects the calls from the object that holds `address`; if that is NULL, from
 * every object but the hook. Returns how many were redirected.
 */
size_t host_redirect(const void *address, const struct host_symbol *symbols, size_t count);

/* An address in the program itself. */
const void *host_program(void);
/* The file of the object that holds `address`, or NULL. */
const char *host_file(const void *address);
const char *host_own_file(void);

#endif
