#include "common/base/median.h"

#include <stdlib.h>

static int compare_doubles(const void *first, const void *second)
{
	const double left = *(const double *)first, right = *(const double *)second;

	return (left > right) - (left < right);
}

void sort_doubles(double *values, size_t count)
{
	qsort(values, count, sizeof(*values), compare_doubles);
}

double median(double *values, size_t count)
{
	sort_doubles(values, count);
	return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
