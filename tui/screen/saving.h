/* Saves the view on the screen to a file that the user names. */
#ifndef SCREEN_SAVING_H
#define SCREEN_SAVING_H

#include "common/base/strings.h"
#include "tui/screen/state.h"

void saving_begin(struct browser *browser);
/* Frees the lines. Replaces `path` atomically, or returns -1 with errno. */
int saving_write_lines(struct strings *lines, const char *path);

#endif
