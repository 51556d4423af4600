/* Keys and clicks as curses reports them. */
#ifndef TERMINAL_KEYBOARD_H
#define TERMINAL_KEYBOARD_H

#include <stdbool.h>

#include "tui/terminal/keys.h"

/* Once curses has started. */
void keyboard_start(void);
/* Never waits. False if nothing has come. What means nothing here, such as a resize, is key 0. */
bool keyboard_read(struct key_event *event);

#endif
