/* Redirects the calls that a loaded program or library makes to a function of another. */
#ifndef GUEST_IMPORTS_H
#define GUEST_IMPORTS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Stores `function` in the table through which the object that contains the address `inside`
 * calls `name`. No machine code changes, and other objects still call the real function. Returns
 * false if the object does not import it.
 */
bool imports_rebind(const void *inside, const char *name, void *function);

struct import {
	const char *name;
	void *function;
};

/*
 * The same for several functions in one pass. If `inside` is NULL, does it in every object but the
 * caller's own. Returns how many calls were redirected.
 */
size_t imports_rebind_all(const void *inside, const struct import *imports, size_t count);

#ifdef __cplusplus
}
#endif

#endif
