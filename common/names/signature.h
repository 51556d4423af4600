/*
 * Clang's front end and a demangler spell the name of one function differently. A signature holds
 * what both spellings share, so that the two can be matched.
 */
#ifndef NAMES_SIGNATURE_H
#define NAMES_SIGNATURE_H

#include <stdbool.h>
#include <stdint.h>

struct signature {
	/*
	 * Hashes of the name and of its last component, without spaces, ABI tags, inline
	 * namespaces, the standard library's default arguments, the suffixes of numbers and the
	 * numbers and places of lambdas, and with `const T` as `T const`.
	 */
	uint64_t whole, last;
	bool is_instance;    /* it has template arguments */
	bool has_lambda;     /* so other functions may well share the hashes */
	bool is_structor;    /* a constructor or destructor */
	bool may_be_implied; /* the compiler can write such a function by itself */
};

/* `name` has no parameter list of its own. */
struct signature signature_of(const char *name);

#endif
