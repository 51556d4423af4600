/* Statistics for a few noisy measurements, some of which may be outliers. */
#ifndef NOISE_STATISTICS_H
#define NOISE_STATISTICS_H

#include <stddef.h>

/* A trimmed mean: it leaves out the lowest and the highest fifth of the values. */
struct estimate {
	double mean;
	double variance; /* of that mean, by Yuen's winsorised formula */
};

/* Sorts the values, of which there are at least two. */
struct estimate statistics_estimate(double *values, size_t count);

double statistics_deviation(const double *values, size_t count);

/* The value of |t| that two samples of these sizes exceed with probability `chance`. */
double statistics_critical_t(size_t count_a, size_t count_b, double chance);

#endif
