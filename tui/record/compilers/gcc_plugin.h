/* Finds the plugin that fits a GCC. The script `provide` builds it, and the answer is cached. */
#ifndef RECORD_GCC_PLUGIN_H
#define RECORD_GCC_PLUGIN_H

#include "tui/record/base/workspace.h"

/* Fixes where the cache is, as the build may change HOME. Returns 0, or -1 and errno. */
int gcc_plugin_prepare(struct workspace *workspace);

/*
 * For a wrapper: `program` is the real cc1 or the like of the command `driver`. Returns the path of
 * the plugin, which begins with a slash, or else the reason why there is none. The caller frees it.
 */
char *gcc_plugin_find(const char *workspace, const char *driver, const char *program);

#endif
