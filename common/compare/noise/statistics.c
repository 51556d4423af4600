#include "common/compare/noise/statistics.h"

#include <math.h>

#include "common/base/median.h"

#define BISECTIONS 50

struct estimate statistics_estimate(double *values, size_t count, size_t lowest, size_t highest)
{
	const size_t kept = count - lowest - highest;
	double sum = 0, squares = 0;

	sort_doubles(values, count);
	for (size_t i = lowest; i < lowest + kept; i++)
		sum += values[i];

	const double low = values[lowest], high = values[lowest + kept - 1];
	const double winsorised_mean =
		(sum + (double)lowest * low + (double)highest * high) / (double)count;

	for (size_t i = 0; i < count; i++) {
		const double distance = fmax(low, fmin(values[i], high)) - winsorised_mean;

		squares += distance * distance;
	}
	return (struct estimate){ sum / (double)kept, squares / (double)(kept * (kept - 1)),
				  kept - 1 };
}

double statistics_deviation(const double *values, size_t count)
{
	double mean = 0, squares = 0;

	for (size_t i = 0; i < count; i++)
		mean += values[i] / (double)count;
	for (size_t i = 0; i < count; i++)
		squares += (values[i] - mean) * (values[i] - mean);
	return sqrt(squares / (double)(count - 1));
}

/* The chance that Student's |t| is below sqrt(freedom) * tan(angle): a finite series in cosines. */
static double chance_within(double angle, size_t freedom)
{
	const double cosine = cos(angle);
	double term = freedom % 2 ? cosine : 1, sum = 0;

	for (size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
		sum += term;
		term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
	}
	return freedom % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double statistics_critical_t(size_t freedom, double chance)
{
	double low = 0, high = M_PI_2;

	for (int i = 0; i < BISECTIONS; i++) {
		const double middle = (low + high) / 2;

		if (1 - chance_within(middle, freedom) > chance)
			low = middle;
		else
			high = middle;
	}
	return sqrt((double)freedom) * tan(low);
}
