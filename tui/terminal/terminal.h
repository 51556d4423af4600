/* The real terminal: curses, signals, and keys typed ahead. There is one at a time. */
#ifndef TERMINAL_TERMINAL_H
#define TERMINAL_TERMINAL_H

#include "tui/terminal/canvas.h"

#define TERMINAL_FOR_EVER (-1)

struct terminal;

/*
 * Draws on standard output, and reads keys from standard input or, if that is no terminal, from
 * /dev/tty. On failure returns NULL and sets `*error`, for the caller to free.
 */
struct terminal *terminal_open(char **error);
/* Leaves the terminal as it was found. If a signal ended it, that signal now ends the program. */
void terminal_close(struct terminal *terminal);

/* Has the terminal hung up, or a signal asked the program to end? */
bool terminal_ended(const struct terminal *terminal);

/* Resizes the canvas if the terminal's size differs. */
void terminal_fit(struct canvas *canvas);
void terminal_show(const struct terminal *terminal, const struct canvas *canvas);
/* Makes the next terminal_show repaint every cell. */
void terminal_repaint(void);

/*
 * Leaves curses, and runs the program at argv[0] on the terminal. Then it brings the screen back.
 * Returns the wait status, or -1 if it could not be started.
 */
int terminal_run(struct terminal *terminal, const char *const argv[]);

/* False if the time ran out, or a signal came. */
bool terminal_read(struct terminal *terminal, struct key_event *event, int timeout_ms);
bool terminal_key_waiting(struct terminal *terminal);
/* Has Esc been typed ahead? Then it is dropped, with the keys before it. */
bool terminal_take_escape(struct terminal *terminal);

#endif
