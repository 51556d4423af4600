#include "common/history/signals.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/median.h"

/* The noise leaves out the largest fifth of the differences, which holds the shifts themselves. */
#define KEPT_SHARE 0.8
/* Of a normal distribution cut so, the root mean square of a difference of two values. */
#define KEPT_DEVIATION 0.936
#define LEAST_NOISE 0.004
/* A count is exact, but a commit that moves it by less than this is too small to cause a shift. */
#define LEAST_COUNT_NOISE 0.02
/* Smaller moves of the slowness are mostly its own error. */
#define LEAST_MOVE 0.1
#define LEAST_MOVES 5
/* A median of three has about half the variance of a single value. */
#define SMOOTHING 2

static double noise_of(const double *values, size_t count, double *scratch)
{
	const size_t kept = (size_t)(KEPT_SHARE * (double)(count - 1));
	double squares = 0;

	for (size_t i = 1; i < count; i++)
		scratch[i - 1] = fabs(values[i] - values[i - 1]);
	sort_doubles(scratch, count - 1);
	for (size_t i = 0; i < kept; i++)
		squares += scratch[i] * scratch[i] / (double)kept;
	return sqrt(squares) / KEPT_DEVIATION;
}

/*
 * A busy machine slows some timers a little more than others. This is the median ratio of the
 * moves from point to point, where the slowness moved. A shift is only one of those moves.
 */
static double sensitivity(const double *values, const double *slowness, size_t count,
			  double *scratch)
{
	size_t used = 0;

	for (size_t i = 1; i < count; i++)
		if (fabs(slowness[i] - slowness[i - 1]) > LEAST_MOVE)
			scratch[used++] =
				(values[i] - values[i - 1]) / (slowness[i] - slowness[i - 1]);
	return used >= LEAST_MOVES ? median(scratch, used) : 1;
}

static double median_around(const double *values, size_t count, size_t at)
{
	if (count < 3)
		return values[at];

	const double *three = values + (at == 0 ? 0 : at == count - 1 ? at - 2 : at - 1);

	return fmax(fmin(three[0], three[1]), fmin(fmax(three[0], three[1]), three[2]));
}

static struct signal *add_signal(struct signals *signals, const double *amounts, double pad,
				 const double *slowness, double least_noise)
{
	const size_t count = signals->points;
	double *values = xcalloc(4 * count + 1, sizeof(*values));
	struct signal signal = { values, values + count, values + 2 * count,
				 .shares = values + 3 * count + 1 };

	for (size_t i = 0; i < count; i++)
		values[i] = log(fmax(amounts[i], 0) + fmax(pad, 1));

	const double follows = slowness ? sensitivity(values, slowness, count, signal.smooth) : 0;

	for (size_t i = 0; slowness && i < count; i++)
		values[i] -= follows * slowness[i];
	signal.noise = fmax(noise_of(values, count, signal.smooth), least_noise);
	for (size_t i = 0; i < count; i++)
		values[i] /= signal.noise;
	for (size_t i = 0; i < count; i++) {
		signal.smooth[i] = median_around(values, count, i);
		signal.sums[i + 1] = signal.sums[i] + signal.smooth[i];
	}
	RESERVE(signals->items, signals->capacity, signals->count + 1);
	signals->items[signals->count] = signal;
	return &signals->items[signals->count++];
}

struct signals signals_of(const double *amounts, size_t points, double pad)
{
	struct signals signals = { amounts, .points = points };

	add_signal(&signals, amounts, pad, NULL, LEAST_NOISE);
	return signals;
}

void signals_add_part(struct signals *signals, const double *amounts, const double *slowness,
		      unsigned division)
{
	struct signal *signal = add_signal(signals, amounts, 0, slowness, LEAST_NOISE);

	signal->division = division;
	for (size_t i = 0; i < signals->points; i++)
		signal->shares[i] = amounts[i] / fmax(signals->amounts[i], 1);
}

void signals_add_count(struct signals *signals, const double *counts)
{
	add_signal(signals, counts, 0, NULL, LEAST_COUNT_NOISE)->is_count = true;
}

void signals_free(struct signals *signals)
{
	for (size_t i = 0; i < signals->count; i++)
		free(signals->items[i].values);
	free(signals->items);
}

static double mean_of(const struct signal *signal, size_t first, size_t end)
{
	return (signal->sums[end] - signal->sums[first]) / (double)(end - first);
}

/* Where these points scatter more than the whole series does, their own noise counts. */
static struct movement with_strength(const struct signal *signal, size_t first, size_t end,
				     struct movement movement)
{
	const double mean = mean_of(signal, first, end);
	double unexplained = -movement.gain;

	for (size_t i = first; i < end; i++)
		unexplained += (signal->smooth[i] - mean) * (signal->smooth[i] - mean);
	movement.strength =
		movement.gain / fmax(1, SMOOTHING * unexplained / (double)(end - first - 2));
	return movement;
}

struct movement signal_quick_jump(const struct signal *signal, size_t first, size_t at, size_t end)
{
	const double size = mean_of(signal, at, end) - mean_of(signal, first, at);

	return (struct movement){ size, .gain = size * size * (double)(at - first) *
						(double)(end - at) / (double)(end - first) };
}

struct movement signal_jump(const struct signal *signal, size_t first, size_t at, size_t end)
{
	return with_strength(signal, first, end, signal_quick_jump(signal, first, at, end));
}

struct movement signal_slope(const struct signal *signal, size_t first, size_t end)
{
	const double middle = (double)(first + end - 1) / 2;
	double products = 0, squares = 0;

	for (size_t i = first; i < end; i++) {
		products += ((double)i - middle) * signal->smooth[i];
		squares += ((double)i - middle) * ((double)i - middle);
	}
	return with_strength(signal, first, end,
			     (struct movement){ products / squares * (double)(end - first - 1),
						.gain = products * products / squares });
}
