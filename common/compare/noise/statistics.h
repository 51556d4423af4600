/* Tests of a few noisy measurements, some of which may be wild. */
#ifndef NOISE_STATISTICS_H
#define NOISE_STATISTICS_H

#include <stddef.h>

/* Of values less their lowest and highest fifth. */
struct estimate {
	double mean;
	double variance; /* of that mean, by Yuen's winsorised formula */
};

/* Sorts the values, of which there are at least two. */
struct estimate statistics_estimate(double *values, size_t count);

double statistics_deviation(const double *values, size_t count);

/* The |t| that the difference of two estimates of so many values passes by `chance` alone. */
double statistics_critical_t(size_t count_a, size_t count_b, double chance);

#endif
