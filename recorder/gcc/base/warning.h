/* The plugin's one way to speak: a line on standard error. */
#ifndef GCC_WARNING_H
#define GCC_WARNING_H

#include "recorder/gcc/base/gcc.h"

/* Not through GCC's diagnostics, where -Werror would make it fail the compile. */
void warning_print(const char *format, ...) ATTRIBUTE_PRINTF_1;

#endif
