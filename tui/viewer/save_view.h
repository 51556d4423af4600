/* Saves the view on the screen to a file that the user names. */
#ifndef VIEWER_SAVE_VIEW_H
#define VIEWER_SAVE_VIEW_H

#include "common/base/strings.h"
#include "tui/viewer/browser.h"

void save_view_begin(struct browser *browser);
/* Frees the lines. Replaces `path` atomically, or returns -1 with errno. */
int saving_write_lines(struct strings *lines, const char *path);

#endif
