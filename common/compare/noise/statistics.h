/* Statistics for a few measurements of a time, which noise can only lengthen. */
#ifndef NOISE_STATISTICS_H
#define NOISE_STATISTICS_H

#include <stddef.h>

/* A trimmed mean: it leaves out the highest third of the values. */
struct estimate {
	double mean;
	double variance; /* of that mean, by Yuen's winsorised formula */
};

/* Sorts the values, of which there are at least two. */
struct estimate statistics_estimate(double *values, size_t count);
/* The degrees of freedom of the difference of two such estimates. */
size_t statistics_freedom(size_t count_a, size_t count_b);
/* The value that Student's |t| exceeds with probability `chance`. */
double statistics_critical_t(size_t freedom, double chance);

double statistics_deviation(const double *values, size_t count);

#endif
