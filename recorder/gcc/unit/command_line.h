/* The compiler's command line, as GCC has decoded it. */
#ifndef GCC_COMMAND_LINE_H
#define GCC_COMMAND_LINE_H

#include "recorder/gcc/base/gcc.h"

/* Takes the plugin's own options out of the list that -g and -flto copy into the object. */
void command_line_hide_plugin(const plugin_name_args *plugin);
/* The options that name no file, joined by spaces. The caller frees the text. */
char *command_line_flags();

#endif
