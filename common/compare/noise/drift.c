#include "common/compare/noise/drift.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/median.h"
#include "common/compare/noise/shift.h"
#include "common/query/measure.h"

#define LARGE_SHARE 0.005
#define LEAST_LARGE_TIMERS 5 /* with fewer, one changed timer would pass for drift */
#define TICK_NS 4e6	     /* of the kernel's timer, commonly */
#define SYSTEM_SHARE 0.1     /* of a compiler's CPU time */

struct large_timer {
	const double *times; /* self time, by run */
	double usual;	     /* their median */
};

static size_t find_large_timers(const struct samples *timers, struct large_timer *large)
{
	const double least = LARGE_SHARE * samples_size(timers, timers->rows, false);
	double *sorted = xcalloc(timers->all_runs, sizeof(*sorted));
	size_t count = 0;

	for (uint32_t row = 0; row < timers->rows; row++) {
		const double *times = samples_of(timers, row, true);

		memcpy(sorted, times, timers->all_runs * sizeof(*sorted));

		const double usual = median(sorted, timers->all_runs);

		if (usual >= least && sorted[0] > 0 && !table_key(timers->table, row).aside)
			large[count++] = (struct large_timer){ times, usual };
	}
	free(sorted);
	return count;
}

/* At each tick the kernel counts user or system time, and may give the core to another job. */
static double lump_of(const struct samples *timers)
{
	if (timers->metric == METRIC_ELAPSED)
		return TICK_NS * fmax(measure_waiting(timers->table, SIDE_A),
				      measure_waiting(timers->table, SIDE_B));
	if (timers->metric == METRIC_USER)
		return TICK_NS * SYSTEM_SHARE;
	return timers->metric == METRIC_SYSTEM ? TICK_NS : 0;
}

struct drift drift_measure(const struct samples *timers)
{
	struct drift drift = { .clock_step = samples_resolution(timers), .lump = lump_of(timers) };
	struct large_timer *large = xcalloc(timers->rows, sizeof(*large));
	const size_t count = find_large_timers(timers, large);
	double *values = xcalloc(count, sizeof(*values));

	if (count >= LEAST_LARGE_TIMERS) {
		drift.slowness = xcalloc(timers->all_runs, sizeof(*drift.slowness));
		for (uint32_t run = 0; run < timers->all_runs; run++) {
			for (size_t i = 0; i < count; i++)
				values[i] = log(large[i].times[run] / large[i].usual);
			drift.slowness[run] = median(values, count);
		}
		for (size_t i = 0; i < count; i++)
			values[i] =
				shift_measure(timers, large[i].times, &drift, false).sides.variance;
		drift.usual_variance = median(values, count);
		for (size_t i = 0; i < count; i++)
			values[i] =
				shift_measure(timers, large[i].times, &drift, true).sides.variance;
		drift.usual_residual = median(values, count);
	}
	free(values);
	free(large);
	return drift;
}

void drift_free(struct drift *drift)
{
	free(drift->slowness);
	*drift = (struct drift){ 0 };
}
