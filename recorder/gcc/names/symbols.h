/* The name under which a function is recorded. Nothing here makes GCC compute a name. */
#ifndef GCC_SYMBOLS_H
#define GCC_SYMBOLS_H

#include "recorder/gcc/base/gcc.h"

/* The symbol that a function shares with its clones and variants, for the caller to free. */
char *symbols_name(tree function);

#endif
