/* Turns the symbols of compiled code back into names. */
#ifndef NAMES_DEMANGLE_H
#define NAMES_DEMANGLE_H

#include <stdbool.h>

/*
 * The name that source code gives a symbol of C++, Rust or a Fortran module, for the caller to
 * free. NULL for any other symbol. Without `parameters`, a C++ function has no parameter list and
 * no return type. What libiberty refuses goes to LLVM, if that is installed.
 */
char *demangle(const char *symbol, bool parameters);

#endif
