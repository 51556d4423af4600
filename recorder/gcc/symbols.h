/* What a function's row is called. Nothing here makes GCC compute a name. */
#ifndef GCC_SYMBOLS_H
#define GCC_SYMBOLS_H

#include "recorder/gcc/gcc.h"

/* The symbol that a function shares with its clones and variants, for the caller to free. */
char *names_from_symbol(tree function);
/* "std::vector::size (stl_vector.h:987)", for a C++ function with no symbol. Until the next call.
 */
const char *names_from_source(tree function);

#endif
