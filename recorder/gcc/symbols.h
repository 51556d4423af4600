/* The name under which a function is recorded. Nothing here makes GCC compute a name. */
#ifndef GCC_SYMBOLS_H
#define GCC_SYMBOLS_H

#include "recorder/gcc/gcc.h"

/* The symbol that a function shares with its clones and variants, for the caller to free. */
char *symbols_name(tree function);
/*
 * For a C++ function with no symbol, a name like "std::vector::size (stl_vector.h:987)". It is
 * valid until the next call.
 */
const char *symbols_source_name(tree function);

#endif
