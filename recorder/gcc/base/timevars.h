/*
 * Follows GCC's own timers, the "timevars" of -ftime-report. While they are on, GCC reads a clock
 * whenever one starts or stops, and the plugin answers in place of the clock. That is how it sees
 * template instantiation and constant evaluation, which raise no event.
 *
 * The running timevars are recorded innermost, inside whatever pass or subject is open.
 */
#ifndef GCC_TIMEVARS_H
#define GCC_TIMEVARS_H

#include "recorder/gcc/base/gcc.h"

/*
 * Called from PLUGIN_START_UNIT. With `detail` it records every timevar from now on. `follow` is
 * called at each change, to bring the position up to date, and returns at once if it is.
 */
void timevars_begin(const char *plugin, bool detail, void (*follow)());
/* Follows the C++ parser, from when the lexer meets the end of the source to the parser's end. */
void timevars_begin_parser();
void timevars_end_parser();
/* Stops recording them. */
void timevars_end();

/* Is the C++ parser between the braces of an enum? */
bool timevars_in_enum();

/* `follow` calls this before it changes anything: it sets the mark, and clears the way. */
void timevars_hide();

/* Each hook that moves the position holds one of these. Its moves take effect at its start. */
struct timevars_event {
	timevars_event();
	~timevars_event();
	timevars_event(const timevars_event &) = delete;
	timevars_event &operator=(const timevars_event &) = delete;
};

#endif
