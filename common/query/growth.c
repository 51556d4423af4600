/*
 * Functions are put in bins by the logarithm of their size, so that a thousand tiny ones weigh no
 * more than a few large ones. The fit is the curve with the least sum of distances from the bins'
 * mean logarithms, which one odd function does not tilt.
 */
#include "common/query/growth.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/median.h"
#include "common/query/growth_samples.h"

#define BINS_PER_DOUBLING 4
#define BIN_COUNT (32 * BINS_PER_DOUBLING)
#define MIN_BINS 3
#define MAX_EXPONENT 4.0
#define NO_KNEE 12.0 /* doublings below the smallest size, where a fixed cost no longer shows */
#define SEARCH_STEPS 12
#define LOG_STEPS 65536.0 /* sums are integers, so that the order of units does not matter */

/*
 * An outlier passes all three limits: its cost over the fitted cost, its distance from the fit in
 * standard deviations, and its excess time as a share of all time.
 */
#define OUTLIER_EXCESS 3.0
#define OUTLIER_DEVIATIONS 3.0
#define OUTLIER_SHARE 0.01
#define DEVIATION_PER_MEDIAN 1.4826

struct size_bin {
	int64_t count, log_size, log_amount;
};

struct histogram {
	label_id timer;
	int64_t smallest, largest;
	struct size_bin bins[BIN_COUNT];
};

struct histograms {
	struct histogram *items;
	size_t count, capacity;
	struct map indexes; /* by timer */
};

struct point_list {
	struct growth_point *points;
	size_t count, capacity;
};

static void histogram_widen(struct histogram *histogram, int64_t smallest, int64_t largest)
{
	if (histogram->smallest == 0 || smallest < histogram->smallest)
		histogram->smallest = smallest;
	if (largest > histogram->largest)
		histogram->largest = largest;
}

static void bin_add(struct size_bin *sum, struct size_bin more)
{
	sum->count += more.count;
	sum->log_size += more.log_size;
	sum->log_amount += more.log_amount;
}

static void histogram_add(struct histogram *histogram, const struct growth_point *point)
{
	const double log_size = log2((double)point->size);
	const size_t bin = (size_t)(log_size * BINS_PER_DOUBLING);

	bin_add(&histogram->bins[bin < BIN_COUNT ? bin : BIN_COUNT - 1],
		(struct size_bin){ 1, (int64_t)(log_size * LOG_STEPS),
				   (int64_t)(log2((double)point->amount) * LOG_STEPS) });
	histogram_widen(histogram, point->size, point->size);
}

/* amount = fixed * (1 + (size / knee) ^ exponent), in logarithms to base 2. */
struct curve {
	double sizes[BIN_COUNT], amounts[BIN_COUNT];
	size_t count;
	double knee, exponent, fixed;
	double error;
};

/* Golden-section search. It leaves the curve as `try` made it for the best value. */
static void minimise(struct curve *curve, void (*try)(struct curve *, double), double low,
		     double high)
{
	const double section = (sqrt(5) - 1) / 2;
	double best = low + section * (high - low);

	try(curve, best);

	double least = curve->error;

	for (int step = 0; step < SEARCH_STEPS; step++) {
		const double probe = low + high - best;

		try(curve, probe);

		const double worse = curve->error < least ? best : probe;

		if (curve->error < least) {
			least = curve->error;
			best = probe;
		}
		*(worse < best ? &low : &high) = worse;
	}
	try(curve, best);
}

static void try_exponent(struct curve *curve, double exponent)
{
	double fixed[BIN_COUNT];

	for (size_t i = 0; i < curve->count; i++)
		fixed[i] = curve->amounts[i] -
			   log2(1 + exp2(exponent * (curve->sizes[i] - curve->knee)));
	curve->exponent = exponent;
	curve->fixed = median(fixed, curve->count);
	curve->error = 0;
	for (size_t i = 0; i < curve->count; i++)
		curve->error += fabs(fixed[i] - curve->fixed);
}

static void try_knee(struct curve *curve, double knee)
{
	curve->knee = knee;
	minimise(curve, try_exponent, 0, MAX_EXPONENT);
}

static struct growth_fit histogram_fit(const struct histogram *histogram)
{
	struct curve curve = { .count = 0 };
	struct growth_fit fit = { 0 };

	for (const struct size_bin *bin = histogram->bins; bin < histogram->bins + BIN_COUNT;
	     bin++) {
		if (bin->count == 0)
			continue;
		curve.sizes[curve.count] = (double)bin->log_size / LOG_STEPS / (double)bin->count;
		curve.amounts[curve.count++] =
			(double)bin->log_amount / LOG_STEPS / (double)bin->count;
		fit.point_count += (size_t)bin->count;
	}
	if (fit.point_count < GROWTH_MIN_POINTS || curve.count < MIN_BINS ||
	    histogram->largest / GROWTH_MIN_SPAN < histogram->smallest)
		return fit;

	/* The exponent rests on the bins past the knee, so there must be enough of them. */
	minimise(&curve, try_knee, curve.sizes[0] - NO_KNEE, curve.sizes[curve.count - MIN_BINS]);
	fit.exponent = curve.exponent;
	fit.fixed = exp2(curve.fixed);
	fit.factor = exp2(curve.fixed - curve.exponent * curve.knee);
	fit.found = isnormal(fit.factor);
	return fit;
}

double growth_fit_at(const struct growth_fit *fit, double size)
{
	return fit->fixed + fit->factor * pow(size, fit->exponent);
}

static double loss_of(const struct growth_point *point)
{
	return (double)point->amount * (1 - 1 / point->excess);
}

static void mark_outliers(struct growth *growth)
{
	double *distances = xcalloc(growth->point_count, sizeof(*distances));
	double total = 0;

	for (size_t i = 0; i < growth->point_count; i++) {
		struct growth_point *point = &growth->points[i];

		point->excess =
			(double)point->amount / growth_fit_at(&growth->fit, (double)point->size);
		distances[i] = fabs(log(point->excess));
		total += (double)point->amount;
	}

	const double deviation = DEVIATION_PER_MEDIAN * median(distances, growth->point_count);
	const double least_excess = fmax(OUTLIER_EXCESS, exp(OUTLIER_DEVIATIONS * deviation));

	for (size_t i = 0; i < growth->point_count; i++) {
		struct growth_point *point = &growth->points[i];

		point->outlier =
			point->excess >= least_excess && loss_of(point) >= OUTLIER_SHARE * total;
		growth->outlier_count += point->outlier;
	}
	free(distances);
}

static int compare_points(const void *first, const void *second)
{
	const struct growth_point *left = first, *right = second;

	if (left->outlier != right->outlier)
		return right->outlier - left->outlier;
	if (left->outlier && loss_of(left) != loss_of(right))
		return loss_of(left) > loss_of(right) ? -1 : 1;
	if (left->amount != right->amount)
		return left->amount > right->amount ? -1 : 1;
	return label_compare_raw(left->function, right->function);
}

static void take_point(void *context, unsigned worker, label_id timer,
		       const struct growth_point *point)
{
	struct point_list *list = (struct point_list *)context + worker;

	(void)timer;
	RESERVE(list->points, list->capacity, list->count + 1);
	list->points[list->count++] = *point;
}

struct growth *growth_of_timer(struct trace *trace, const struct scope *scope, label_id timer,
			       enum metric metric, const struct progress *progress)
{
	struct point_list lists[PARALLEL_MAX_WORKERS] = { 0 };
	const bool finished = growth_samples_take(
		trace, &(struct growth_sampling){ scope, timer, metric, take_point, lists },
		progress);
	struct histogram histogram = { 0 };

	for (size_t worker = 1; worker < PARALLEL_MAX_WORKERS; worker++) {
		for (size_t i = 0; i < lists[worker].count; i++)
			take_point(lists, 0, timer, &lists[worker].points[i]);
		free(lists[worker].points);
	}
	if (!finished) {
		free(lists[0].points);
		return NULL;
	}
	for (size_t i = 0; i < lists[0].count; i++)
		histogram_add(&histogram, &lists[0].points[i]);

	struct growth *growth = xmalloc(sizeof(*growth));

	*growth = (struct growth){ histogram_fit(&histogram), lists[0].points, lists[0].count, 0 };
	if (growth->fit.found)
		mark_outliers(growth);
	if (growth->points != NULL)
		qsort(growth->points, growth->point_count, sizeof(*growth->points), compare_points);
	return growth;
}

void growth_free(struct growth *growth)
{
	if (growth != NULL)
		free(growth->points);
	free(growth);
}

static struct histogram *histogram_of(struct histograms *all, label_id timer)
{
	const uint32_t index = map_get_or_put(&all->indexes, timer, (uint32_t)all->count);

	if (index == all->count) {
		RESERVE(all->items, all->capacity, all->count + 1);
		all->items[all->count++] = (struct histogram){ .timer = timer };
	}
	return &all->items[index];
}

static void take_into_histogram(void *context, unsigned worker, label_id timer,
				const struct growth_point *point)
{
	histogram_add(histogram_of((struct histograms *)context + worker, timer), point);
}

enum metric growth_clock(const struct table *table, enum metric sorted)
{
	if (metric_is_clock(sorted) && sorted != METRIC_ELAPSED)
		return sorted;
	for (enum side side = SIDE_A; side <= (enum side)table_compares(table); side++) {
		const struct value cpu = table_value(table, TABLE_TOTAL, side,
						     (struct measure){ .metric = METRIC_CPU });

		if (!cpu.known || cpu.partial)
			return METRIC_ELAPSED;
	}
	return METRIC_CPU;
}

static void add_histograms(struct histograms *sum, const struct histograms *more)
{
	for (size_t i = 0; i < more->count; i++) {
		const struct histogram *from = &more->items[i];
		struct histogram *to = histogram_of(sum, from->timer);

		histogram_widen(to, from->smallest, from->largest);
		for (size_t bin = 0; bin < BIN_COUNT; bin++)
			bin_add(&to->bins[bin], from->bins[bin]);
	}
}

struct row_fitting {
	const struct table *table;
	const struct histograms *histograms;
	double *exponents;
};

static void fit_row(void *context, unsigned worker, size_t row)
{
	const struct row_fitting *work = context;
	const struct row_key key = table_key(work->table, (uint32_t)row);
	const uint32_t index = map_get(&work->histograms->indexes, key.label);
	const struct growth_fit fit = index != MAP_MISSING && !key.aside
					      ? histogram_fit(&work->histograms->items[index])
					      : (struct growth_fit){ 0 };

	(void)worker;
	work->exponents[row] = fit.found ? fit.exponent : NAN;
}

bool growth_of_rows(struct trace *trace, const struct scope *scope, const struct table *table,
		    enum metric metric, double **exponents, const struct progress *progress)
{
	struct histograms parts[PARALLEL_MAX_WORKERS] = { 0 };
	struct row_fitting work = { table, parts, xcalloc(table_count(table) + 1, sizeof(double)) };
	bool finished = growth_samples_take(
		trace,
		&(struct growth_sampling){ scope, LABEL_NONE, metric, take_into_histogram, parts },
		progress);

	for (size_t worker = 1; worker < PARALLEL_MAX_WORKERS; worker++)
		add_histograms(parts, &parts[worker]);
	finished = finished && parallel_for(table_count(table), fit_row, &work, progress);
	*exponents = NULL;
	for (uint32_t row = 0; finished && row < table_count(table); row++)
		if (!isnan(work.exponents[row]))
			*exponents = work.exponents;
	if (*exponents == NULL)
		free(work.exponents);
	for (size_t worker = 0; worker < PARALLEL_MAX_WORKERS; worker++) {
		free(parts[worker].items);
		map_free(&parts[worker].indexes);
	}
	return finished;
}
