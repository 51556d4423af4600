#include "common/compare/noise/drift.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/map.h"
#include "common/base/median.h"
#include "common/compare/noise/drift_groups.h"

#define LEAST_WITNESSES 5 /* with fewer, one changed row would pass for drift */
#define SMALLEST_SHARE 1e-8

/* A row that tells of the drift. */
struct witness {
	uint32_t row, phase;
	double usual; /* the median of its runs */
};

struct witnesses {
	struct witness *items;
	size_t count, capacity;
};

static bool is_in_every_run(const struct samples *samples, uint32_t row)
{
	const double *times = samples_of(samples, row, true);

	for (uint32_t run = 0; run < samples->all_runs; run++)
		if (times[run] <= 0)
			return false;
	return !table_key(samples->table, row).aside;
}

/* The large rows; or, where the time is spread as over a build's functions, the larger ones. */
static double least_witness(const struct samples *samples, double total)
{
	double share = DRIFT_LARGE_SHARE;

	while (share > SMALLEST_SHARE) {
		double held = 0;

		for (uint32_t row = 0; row < samples->rows; row++) {
			const double size = samples_size(samples, row, true);

			if (size >= share * total && !table_key(samples->table, row).aside)
				held += size;
		}
		if (held >= total / 4)
			break;
		share /= 4;
	}
	return share * total;
}

static int by_phase(const void *left_item, const void *right_item)
{
	const struct witness *left = left_item, *right = right_item;

	return (left->phase > right->phase) - (left->phase < right->phase);
}

static struct witnesses find_witnesses(const struct samples *samples, const uint32_t *phases,
				       double total)
{
	const double least = least_witness(samples, total);
	double *times = xcalloc(samples->all_runs, sizeof(*times));
	struct witnesses found = { 0 };

	for (uint32_t row = 0; row < samples->rows; row++) {
		if (samples_size(samples, row, true) < least || !is_in_every_run(samples, row))
			continue;
		memcpy(times, samples_of(samples, row, true), samples->all_runs * sizeof(*times));
		RESERVE(found.items, found.capacity, found.count + 1);
		found.items[found.count++] =
			(struct witness){ row, phases ? phases[row] : PHASE_NONE,
					  median(times, samples->all_runs) };
	}
	free(times);
	return found;
}

static uint32_t add_course(struct drift *drift, const struct samples *samples,
			   const struct witness *witnesses, size_t count)
{
	const size_t start = (size_t)drift->course_count * samples->all_runs;
	double *ratios = xcalloc(count, sizeof(*ratios));

	drift->courses = xreallocarray(drift->courses, start + samples->all_runs, sizeof(double));
	for (uint32_t run = 0; run < samples->all_runs; run++) {
		for (size_t i = 0; i < count; i++)
			ratios[i] = log(samples_of(samples, witnesses[i].row, true)[run] /
					witnesses[i].usual);
		drift->courses[start + run] = median(ratios, count);
	}
	free(ratios);
	return drift->course_count++;
}

static void add_phases(struct drift *drift, const struct samples *samples, const uint32_t *phases,
		       struct witnesses *witnesses)
{
	struct witness *items = witnesses->items;
	struct map course_of_phase = { 0 };

	qsort(items, witnesses->count, sizeof(*items), by_phase);
	for (size_t start = 0, end = 1; start < witnesses->count; start = end++) {
		while (end < witnesses->count && items[end].phase == items[start].phase)
			end++;
		if (items[start].phase != PHASE_NONE && end - start >= LEAST_WITNESSES)
			map_put(&course_of_phase, items[start].phase,
				add_course(drift, samples, &items[start], end - start));
	}
	for (uint32_t row = 0; row < samples->rows; row++) {
		const uint32_t course = map_get(&course_of_phase, phases[row]);

		drift->course_of_row[row] = course == MAP_MISSING ? 0 : course;
	}
	map_free(&course_of_phase);
}

struct drift drift_measure(const struct samples *samples, const uint32_t *phases)
{
	struct drift drift = { .total = samples_size(samples, samples->rows, false) };
	struct witnesses witnesses = find_witnesses(samples, phases, drift.total);

	if (witnesses.count >= LEAST_WITNESSES) {
		drift.course_of_row = xcalloc(samples->rows, sizeof(*drift.course_of_row));
		add_course(&drift, samples, witnesses.items, witnesses.count);
		if (phases)
			add_phases(&drift, samples, phases, &witnesses);
	}
	free(witnesses.items);
	return drift;
}

void drift_free(struct drift *drift)
{
	free(drift->courses);
	free(drift->course_of_row);
	*drift = (struct drift){ 0 };
}
