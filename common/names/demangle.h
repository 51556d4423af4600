#ifndef NAMES_DEMANGLE_H
#define NAMES_DEMANGLE_H

#include <stdbool.h>

/*
 * A C++, Rust or Fortran module symbol as source code spells it, for the caller to free. NULL if
 * it is none. Without `parameters`, a C++ function has neither those nor its return type.
 */
char *demangle(const char *symbol, bool parameters);

#endif
