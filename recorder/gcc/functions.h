/* Gives each source function one subject, which its clones and redeclarations share. */
#ifndef GCC_FUNCTIONS_H
#define GCC_FUNCTIONS_H

#include "recorder/gcc/base/position.h"

void functions_begin(const char *plugin);

/* Null for no function, and for the text of a C++ template, which is not yet one. */
subject *functions_subject(tree function);
/* Raises the size of the function being compiled to the number of its statements. */
void functions_measure();
/* Renames each function that has been given a symbol since it was parsed. */
void functions_settle_names();

#endif
