/* Follows what GCC writes outside its passes: variables and debug information. */
#ifndef GCC_OUTPUT_H
#define GCC_OUTPUT_H

#include "recorder/gcc/base/gcc.h"

void output_begin();

#endif
