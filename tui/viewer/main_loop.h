/* Runs the viewer in a terminal: reads a key, hands it over, and shows the screen. */
#ifndef VIEWER_MAIN_LOOP_H
#define VIEWER_MAIN_LOOP_H

#include "tui/browser/setup.h"
#include "tui/browser/view.h"

/*
 * Loads the paths, with progress, and browses them until the user quits. Standard output must be a
 * terminal. Returns the exit status: 0, or 2 after a message on standard error.
 */
int main_loop_run(const struct viewer_options *options, const struct view_set *views);

#endif
