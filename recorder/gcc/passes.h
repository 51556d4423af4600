/* Follows the middle and back end: every pass, nested as in GCC's own lists. */
#ifndef GCC_PASSES_H
#define GCC_PASSES_H

#include "recorder/gcc/base/gcc.h"

/* With `detail`, each instance of a pass has a name of its own. */
void passes_begin(const char *plugin, bool detail);
/* GCC has turned to another function, or to none. */
void passes_function_changed(tree function);

#endif
