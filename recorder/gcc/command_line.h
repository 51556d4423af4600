/* The compiler's command line, as GCC has decoded it. */
#ifndef GCC_COMMAND_LINE_H
#define GCC_COMMAND_LINE_H

#include "recorder/gcc/gcc.h"

/* Takes the plugin's own options out of the list that -g and -flto copy into the object. */
void options_hide(const plugin_name_args *plugin);
/* All that name no file, for the caller to free. */
char *options_flags();

#endif
