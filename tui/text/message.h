/* Prints messages on standard error, after "ptview: ". Raw bytes in arguments are made safe. */
#ifndef TEXT_MESSAGE_H
#define TEXT_MESSAGE_H

#include "common/base/parallel.h"
#include "common/base/strings.h"

void message(const char *format, ...) PRINTF_LIKE(1, 2);
/* Ends the program with status 2. Leave curses first. */
_Noreturn void message_die(const char *format, ...) PRINTF_LIKE(1, 2);
/* Flushes standard output, and ends the program if any of it was lost. */
void message_check_output(void);
/* Each as "warning: ...". */
void message_warnings(const struct strings *warnings);

/*
 * Shows "ACTIVITY 12 of 340" while standard error is a terminal; otherwise returns NULL. There is
 * one such line at a time. A message clears it.
 */
const struct progress *message_progress(const char *activity);
void message_progress_end(void);

#endif
