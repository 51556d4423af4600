/* Follows the front end: its header, its declaration or function, and its templates. */
#ifndef GCC_PARSE_H
#define GCC_PARSE_H

#include "recorder/gcc/base/gcc.h"

void parse_begin(const char *plugin);
/* Is the front end still at work? In lto1 it ends with the first pass. */
bool parse_is_running();
/* Catches up with what the C++ front end has done without an event. */
void parse_follow();
/* GCC has turned to another function, or to none. */
void parse_function_changed(tree function);

#endif
