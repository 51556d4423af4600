/* Redirects the calls that a loaded program or library makes to a function of another. */
#ifndef GUEST_IMPORTS_H
#define GUEST_IMPORTS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Stores `function` in the table through which the object that contains the address `inside`
 * calls `name`. No machine code changes, and other objects still call the real function. Returns
 * false if the object does not import it.
 */
bool imports_rebind(const void *inside, const char *name, void *function);

#ifdef __cplusplus
}
#endif

#endif
