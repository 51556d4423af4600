/* During a recording GCC runs ptview under the names of its own programs, such as cc1. */
#ifndef RECORD_GCC_WRAPPER_H
#define RECORD_GCC_WRAPPER_H

#include <stdbool.h>

/* In the workspace: the links to ptview, and an entry that exists only under --detail. */
#define GCC_WRAPPER_DIRECTORY "gcc"
#define GCC_WRAPPER_DETAIL "gcc-detail"

/* Ends with NULL. */
extern const char *const gcc_wrapper_names[];

bool gcc_wrapper_is_named(const char *argv0);
/* Becomes the real program, with the plugin if it can. */
int gcc_wrapper_main(int argc, char **argv);

#endif
