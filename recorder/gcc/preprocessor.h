/*
 * Says where in the source the front end is. The C front end parses as it lexes. The C++ front
 * end lexes the whole unit first, so it goes through each header twice.
 */
#ifndef GCC_PREPROCESSOR_H
#define GCC_PREPROCESSOR_H

#include "recorder/gcc/base/position.h"

/* A stretch of source, which lasts until the next begins. */
struct stretch {
	location_t start;
	position *file;	   /* one #include of a header, or phase.parse for the main file */
	bool is_assertion; /* a line that begins with static_assert, and those indented under it */
};

/* `on_stretch` is called when the lexer begins one. Returns false if there is no preprocessor. */
bool preprocessor_begin(void (*on_stretch)());
const stretch &preprocessor_stretch();
/* Catches up with the C++ parser. Returns whether it has reached another stretch. */
bool preprocessor_follow_parser();

#endif
