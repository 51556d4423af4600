/* Records every #include, also those that a guard skips. */
#ifndef GCC_INCLUDE_GRAPH_H
#define GCC_INCLUDE_GRAPH_H

#include "recorder/gcc/base/gcc.h"

void include_graph_begin(cpp_reader *reader);

#endif
