#ifndef BASE_MEDIAN_H
#define BASE_MEDIAN_H

#include <stddef.h>

void sort_doubles(double *values, size_t count);
/* Sorts the values, of which there is at least one. */
double median(double *values, size_t count);

#endif
