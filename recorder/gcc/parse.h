/* Follows the front end: the header it is in, and the function it parses or instantiates. */
#ifndef GCC_PARSE_H
#define GCC_PARSE_H

#include "recorder/gcc/gcc.h"

void parse_begin(const char *plugin);
/* Is the front end still at work? In lto1 it ends with the first pass. */
bool parse_is_running();
/* GCC has turned to another function, or to none. */
void parse_function_changed(tree function);

#endif
