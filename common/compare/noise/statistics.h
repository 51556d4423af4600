/* Statistics for a few measurements of a time. */
#ifndef NOISE_STATISTICS_H
#define NOISE_STATISTICS_H

#include <stddef.h>

/* A trimmed mean. */
struct estimate {
	double mean;
	double variance; /* of that mean, by Yuen's winsorised formula */
	size_t freedom;	 /* the degrees of freedom of that variance */
};

/* Sorts the values, and leaves out that many of the lowest and the highest. Two must remain. */
struct estimate statistics_estimate(double *values, size_t count, size_t lowest, size_t highest);
/* The value that Student's |t| exceeds with probability `chance`. */
double statistics_critical_t(size_t freedom, double chance);

double statistics_deviation(const double *values, size_t count);

#endif
