/* Keeps the plugin out of the list of plugins that -fverbose-asm writes as a comment. */
#ifndef GCC_VERBOSE_ASM_H
#define GCC_VERBOSE_ASM_H

#include "recorder/gcc/base/gcc.h"

/* Called before GCC opens its output. */
void verbose_asm_hide_plugin(const char *plugin);

#endif
