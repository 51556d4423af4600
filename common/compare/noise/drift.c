#include "common/compare/noise/drift.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/map.h"
#include "common/base/median.h"
#include "common/compare/noise/drift_groups.h"

#define LEAST_REFERENCE_ROWS 5 /* with fewer, one changed row would pass for drift */
#define SMALLEST_SHARE 1e-8

/* A row that the drift is estimated from. */
struct reference_row {
	uint32_t row, drift_group;
	double usual; /* the median of its runs */
};

struct reference_rows {
	struct reference_row *items;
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

/*
 * The least size of a reference row. It is lowered until such rows hold a quarter of the time,
 * since time may be spread thinly, as over the functions of a build.
 */
static double least_reference_size(const struct samples *samples, double total)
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

static int by_drift_group(const void *left_item, const void *right_item)
{
	const struct reference_row *left = left_item, *right = right_item;

	return (left->drift_group > right->drift_group) - (left->drift_group < right->drift_group);
}

static struct reference_rows find_reference_rows(const struct samples *samples,
						 const uint32_t *drift_groups, double total)
{
	const double least = least_reference_size(samples, total);
	double *times = xcalloc(samples->all_runs, sizeof(*times));
	struct reference_rows found = { 0 };

	for (uint32_t row = 0; row < samples->rows; row++) {
		if (samples_size(samples, row, true) < least || !is_in_every_run(samples, row))
			continue;
		memcpy(times, samples_of(samples, row, true), samples->all_runs * sizeof(*times));
		RESERVE(found.items, found.capacity, found.count + 1);
		found.items[found.count++] =
			(struct reference_row){ row,
						drift_groups ? drift_groups[row] : DRIFT_GROUP_NONE,
						median(times, samples->all_runs) };
	}
	free(times);
	return found;
}

static uint32_t add_curve(struct drift *drift, const struct samples *samples,
			  const struct reference_row *references, size_t count)
{
	const size_t start = (size_t)drift->curve_count * samples->all_runs;
	double *ratios = xcalloc(count, sizeof(*ratios));

	drift->curves = xreallocarray(drift->curves, start + samples->all_runs, sizeof(double));
	for (uint32_t run = 0; run < samples->all_runs; run++) {
		for (size_t i = 0; i < count; i++)
			ratios[i] = log(samples_of(samples, references[i].row, true)[run] /
					references[i].usual);
		drift->curves[start + run] = median(ratios, count);
	}
	free(ratios);
	return drift->curve_count++;
}

static void add_drift_groups(struct drift *drift, const struct samples *samples,
			     const uint32_t *drift_groups, struct reference_rows *references)
{
	struct reference_row *items = references->items;
	struct map curve_of_drift_group = { 0 };

	qsort(items, references->count, sizeof(*items), by_drift_group);
	for (size_t start = 0, end = 1; start < references->count; start = end++) {
		while (end < references->count &&
		       items[end].drift_group == items[start].drift_group)
			end++;
		if (items[start].drift_group != DRIFT_GROUP_NONE &&
		    end - start >= LEAST_REFERENCE_ROWS)
			map_put(&curve_of_drift_group, items[start].drift_group,
				add_curve(drift, samples, &items[start], end - start));
	}
	for (uint32_t row = 0; row < samples->rows; row++) {
		const uint32_t curve = map_get(&curve_of_drift_group, drift_groups[row]);

		drift->curve_of_row[row] = curve == MAP_MISSING ? 0 : curve;
	}
	map_free(&curve_of_drift_group);
}

struct drift drift_measure(const struct samples *samples, const uint32_t *drift_groups)
{
	struct drift drift = { .total = samples_size(samples, samples->rows, false) };
	struct reference_rows references = find_reference_rows(samples, drift_groups, drift.total);

	if (references.count >= LEAST_REFERENCE_ROWS) {
		drift.curve_of_row = xcalloc(samples->rows, sizeof(*drift.curve_of_row));
		add_curve(&drift, samples, references.items, references.count);
		if (drift_groups)
			add_drift_groups(&drift, samples, drift_groups, &references);
	}
	free(references.items);
	return drift;
}

void drift_free(struct drift *drift)
{
	free(drift->curves);
	free(drift->curve_of_row);
	*drift = (struct drift){ 0 };
}
