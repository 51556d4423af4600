/* Tells the files that only pass on others, such as umbrella headers and unity sources. */
#ifndef RECORD_DIRECTIVES_H
#define RECORD_DIRECTIVES_H

#include <stdbool.h>

/* Is it a regular file with nothing but preprocessor directives and comments? */
bool directives_are_all(const char *path);

#endif
