/* Reads keys and clicks from curses. */
#ifndef TERMINAL_KEYBOARD_H
#define TERMINAL_KEYBOARD_H

#include <stdbool.h>

#include "tui/terminal/keys.h"

/* Call it once curses has started. */
void keyboard_start(void);
/* Never waits. False if there is no input. Other events, such as a resize, give key 0. */
bool keyboard_read(struct key_event *event);

#endif
