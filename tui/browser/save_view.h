/* Saves the view on the screen to a file that the user names. */
#ifndef BROWSER_SAVE_VIEW_H
#define BROWSER_SAVE_VIEW_H

#include "tui/browser/browser.h"

/* In columns, for a view that is saved as it is drawn. */
#define SAVE_VIEW_WIDTH 100

/* Opens the prompt for the name. */
void save_view_begin(struct browser *browser);
/* Replaces `path` atomically with the canvas's text, and frees the canvas. 0, or -1 and errno. */
int save_view_canvas(struct canvas *canvas, const char *path);
/* Likewise, and frees the text. */
int save_view_text(char *text, const char *path);

#endif
