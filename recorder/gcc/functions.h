/* Gives each function of the source one row, through all the declarations that GCC makes of it. */
#ifndef PLUGIN_FUNCTIONS_H
#define PLUGIN_FUNCTIONS_H

#include "recorder/gcc/position.h"

void functions_begin(const char *plugin);

/* Null for no function, and for the text of a C++ template, which is not yet one. */
row *functions_row(tree function);
/* Raises the size of the function being compiled to the number of its statements. */
void functions_measure();
/* Names by their symbols the functions that have got one since they were parsed. */
void functions_settle_names();

#endif
