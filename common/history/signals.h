/*
 * The evidence in which shifts are looked for. A signal is a logarithm at each point, in units of
 * its own noise from one point to the next.
 */
#ifndef HISTORY_SIGNALS_H
#define HISTORY_SIGNALS_H

#include <stdbool.h>
#include <stddef.h>

#define SIGNALS_MOST_DIVISIONS 3

struct signal {
	double *values;
	double *smooth; /* each is the median of three values, so that one odd run leaves no mark */
	double *sums;	/* of the smooth values before each point, and of all */
	double noise;	/* the logarithm that one unit stands for */
	double *shares; /* of a part: its fraction of the whole at each point */
	unsigned division; /* the parts of one division add up to at most the whole */
	bool is_count;	   /* of work done, which no machine changes. It is no part. */
};

struct signals {
	const double *amounts; /* borrowed */
	size_t points;
	const bool *whole_shifts; /* by point: do the whole traces shift there? Borrowed, or NULL */
	bool is_row;		  /* one of many series that are looked at together */
	struct signal *items;	  /* of the amounts themselves, then of their parts and counts */
	size_t count, capacity;
};

/* There is at least one amount. `pad` is added to each, since 0 has no logarithm. */
struct signals signals_of(const double *amounts, size_t points, double pad);
/* Takes out as much of `slowness`, a logarithm for each point, as the part is seen to follow. */
void signals_add_part(struct signals *signals, const double *amounts, const double *slowness,
		      unsigned division);
/* For a series that has parts. */
void signals_add_count(struct signals *signals, const double *counts);
void signals_free(struct signals *signals);

/* How a signal moves over the points from `first` up to `end`. */
struct movement {
	double size;	 /* in units of noise */
	double gain;	 /* the sum of squares that it explains */
	double strength; /* the square of its t statistic */
};

/* As a jump between `at` and the point before. It is quick, but gives no strength. */
struct movement signal_quick_jump(const struct signal *signal, size_t first, size_t at, size_t end);
struct movement signal_jump(const struct signal *signal, size_t first, size_t at, size_t end);
/* As a straight line, of at least three points. */
struct movement signal_slope(const struct signal *signal, size_t first, size_t end);

#endif
