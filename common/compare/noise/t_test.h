/* Tests whether the runs of one figure differ between A and B, on a logarithmic scale. */
#ifndef NOISE_T_TEST_H
#define NOISE_T_TEST_H

#include "common/compare/noise/samples.h"

struct t_result {
	double shift;	   /* the logarithm of B over A */
	double variance;   /* of that */
	double best_shift; /* the same for each side's fastest run */
	double size;	   /* the mean of both sides, in nanoseconds */
	double change;	   /* B less A, in nanoseconds */
	double spread[2];  /* a standard deviation of each side's runs, in nanoseconds */
};

/* What a result must show to count as a real change. */
struct t_criteria {
	double t;
	double shift[2];   /* at least this much down, or up */
	double change;	   /* and more than these nanoseconds */
	double best_share; /* the fastest runs must show this share of the shift */
};

/* `times` has an amount for every run. `curve` is the drift to remove from them, or NULL. */
struct t_result t_test_run(const struct samples *samples, const double *times, const double *curve);
enum verdict t_test_verdict(const struct t_result *result, const struct t_criteria *criteria);

#endif
