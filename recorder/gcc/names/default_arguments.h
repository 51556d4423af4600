/* Finds the template arguments that need not be written, without making GCC substitute any. */
#ifndef GCC_DEFAULT_ARGUMENTS_H
#define GCC_DEFAULT_ARGUMENTS_H

#include "recorder/gcc/base/gcc.h"

/* How many of a class's own `arguments` are left without the defaults at their end. */
int default_arguments_skip(tree class_template, tree arguments);

#endif
