#include "common/compare/noise/statistics.h"

#include <math.h>

#include "common/base/median.h"

#define TRIMMED_ONE_IN 3
#define BISECTIONS 50

static size_t kept_of(size_t count)
{
	return count - count / TRIMMED_ONE_IN;
}

struct estimate statistics_estimate(double *values, size_t count)
{
	const size_t kept = kept_of(count);
	double sum = 0, squares = 0;

	sort_doubles(values, count);
	for (size_t i = 0; i < kept; i++)
		sum += values[i];

	const double highest = values[kept - 1];
	const double winsorised_mean = (sum + (double)(count - kept) * highest) / (double)count;

	for (size_t i = 0; i < count; i++) {
		const double distance = fmin(values[i], highest) - winsorised_mean;

		squares += distance * distance;
	}
	return (struct estimate){ sum / (double)kept, squares / (double)(kept * (kept - 1)) };
}

size_t statistics_freedom(size_t count_a, size_t count_b)
{
	return kept_of(count_a) + kept_of(count_b) - 2;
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
