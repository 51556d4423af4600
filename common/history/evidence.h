/* What some points of a series say about its level, and about a change among them. */
#ifndef HISTORY_EVIDENCE_H
#define HISTORY_EVIDENCE_H

#include <stdbool.h>

#include "common/history/signals.h"

/* The most points that a level is taken from. */
#define EVIDENCE_WINDOW 20
/* A surprise that is beyond noise: one chance in 2,000. */
#define EVIDENCE_SURPRISING 7.6
/* The square of a t statistic that is beyond noise. */
#define EVIDENCE_STRONG 25
/* The same, where noise has many chances or is known to be the likelier cause. */
#define EVIDENCE_VERY_STRONG 64

struct level {
	double amount;
	double added; /* what the machine usually adds: the logarithm of the upper quartile to it */
};

/* The least change that is worth a word. */
struct level_limits {
	double fraction, amount;
};

/* Each point is first moved to the point `at` along `slope`, which is a logarithm a point. */
struct level evidence_level(const double *amounts, size_t first, size_t end, double slope,
			    size_t at);
/* As a logarithm. */
double evidence_rise(struct level before, struct level after);
bool evidence_is_large(struct level before, struct level after, struct level_limits limits);
/* Is it far more than the machine usually adds? A larger `caution` than 1 asks for more. */
bool evidence_is_clear(struct level before, struct level after, double caution);

/*
 * Slow runs hide a jump from any mean, but not from the fastest runs. This is how unlikely it is by
 * chance that no point on one side is as fast as so many on the other, as minus a logarithm.
 */
double evidence_surprise(const double *amounts, size_t first, size_t at, size_t end);

/* What the signals say that moved beyond their noise. */
struct evidence {
	double own;    /* the strength of that of the amounts themselves, whether or not it did */
	double moved;  /* how much the parts moved, as a fraction of the whole */
	double abrupt; /* how much more of them a jump explains than a slope */
	/* How much the whole rose against the parts that did not move; NAN if too few are left. */
	double rise;
	bool same_work; /* the series has counts, and none of them moved */
};

/* For a jump between `at` and the point before; or, if `at` is 0, for a slope. */
struct evidence evidence_weigh(const struct signals *signals, size_t first, size_t at, size_t end);
/* The median of at most EVIDENCE_WINDOW values. */
double evidence_middle(const double *values, size_t first, size_t end);

#endif
