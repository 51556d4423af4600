/*
 * How a timer's time grows with the size of the function: time = fixed + factor * size ^ exponent.
 * An exponent near 2 is a quadratic pass. Size is the function's counter PT_COUNTER_SIZE, as it
 * stood when the timer last ran: a pass before inlining did not see what was inlined.
 */
#ifndef QUERY_GROWTH_H
#define QUERY_GROWTH_H

#include "common/query/query.h"
#include "common/query/table.h"

/* A fit needs this many functions, the largest this many times the size of the smallest. */
#define GROWTH_MIN_POINTS 8
#define GROWTH_MIN_SPAN 4

struct growth_fit {
	bool found; /* else there are too few points, or their sizes are too alike */
	double exponent;
	double fixed, factor; /* in the unit of the metric */
	size_t point_count;
};

/* One function in one unit and run. */
struct growth_point {
	label_id function, unit;
	int64_t size, amount; /* both above 0 */
	double excess;	      /* amount over the fitted amount; 0 without a fit */
	bool outlier;	      /* far costlier than its size explains */
};

struct growth {
	struct growth_fit fit;
	/* Outliers come first, sorted by excess time. The rest are sorted by amount. */
	struct growth_point *points;
	size_t point_count, outlier_count;
};

double growth_fit_at(const struct growth_fit *fit, double size);

/*
 * The timer's total in each function. Where functions nest, the innermost gets the time. Only the
 * terms of `scope` about units and files apply, and it may be NULL. NULL if cancelled.
 */
struct growth *growth_of_timer(struct trace *trace, const struct scope *scope, label_id timer,
			       enum metric metric, const struct progress *progress);
void growth_free(struct growth *growth);

/* For a table that is sorted by `sorted`. CPU time replaces elapsed time, as it is less noisy. */
enum metric growth_clock(const struct table *table, enum metric sorted);
/*
 * Fits all timers in one pass. Sets `exponents` to one for each row, NAN where there is no fit, for
 * the caller to free; or to NULL if no row has one. Returns false if cancelled.
 */
bool growth_of_rows(struct trace *trace, const struct scope *scope, const struct table *table,
		    enum metric metric, double **exponents, const struct progress *progress);

#endif
