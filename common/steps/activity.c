#include "common/steps/activity.h"

#include <stdlib.h>
#include <sys/param.h>

struct rate_change {
	int64_t time;
	double busy;
	int running;
};

struct rate_changes {
	struct rate_change *items;
	size_t count;
};

static void add_span(struct rate_changes *changes, struct rate_change from, int64_t end)
{
	changes->items[changes->count++] = from;
	changes->items[changes->count++] = (struct rate_change){ end, -from.busy, -from.running };
}

static double cores_used(int64_t cpu, int64_t length)
{
	return cpu > 0 && length > 0 ? (double)cpu / (double)length : 0;
}

static void spread(struct rate_changes *changes, int64_t cpu, int64_t start, int64_t end)
{
	add_span(changes, (struct rate_change){ start, cores_used(cpu, end - start), 0 }, end);
}

/* Its stretches can then carry its CPU time, which halves what has to be sorted. */
static bool never_waited(const struct step *step)
{
	return step->own.elapsed == step->end - step->start;
}

static int compare_changes(const void *left_change, const void *right_change)
{
	const struct rate_change *left = left_change, *right = right_change;

	return (left->time > right->time) - (left->time < right->time);
}

static struct rate_changes list_changes(const struct build *build, bool counts_jobs)
{
	struct rate_changes changes = { .items = xcalloc((size_t)build->step_count +
								 build->stretch_count + 1,
							 2 * sizeof(*changes.items)) };

	spread(&changes, counts_jobs ? 0 : build->rest.cpu, 0, build->whole.elapsed);
	for (uint32_t i = 0; i < build->step_count && !counts_jobs; i++)
		if (!never_waited(&build->steps[i]))
			spread(&changes, build->steps[i].own.cpu, build->steps[i].start,
			       build->steps[i].end);
	for (uint32_t i = 0; i < build->stretch_count; i++) {
		const struct stretch *stretch = &build->stretches[i];
		const struct step *step = &build->steps[stretch->step];
		const double busy =
			never_waited(step) ? cores_used(step->own.cpu, step->own.elapsed) : 0;

		add_span(&changes,
			 (struct rate_change){ stretch->start, counts_jobs ? 1 : busy, 1 },
			 stretch->end);
	}
	qsort(changes.items, changes.count, sizeof(*changes.items), compare_changes);
	return changes;
}

static int64_t to_nanoseconds(double amount)
{
	return amount < (double)BUILD_MAX_NS ? (int64_t)(amount + 0.5) : BUILD_MAX_NS;
}

static void sweep(struct activity *activity, const struct rate_changes *changes)
{
	struct activity_level level = { 0 };
	int64_t running = 0;
	double idle = 0;

	activity->levels = xcalloc(changes->count + 1, sizeof(*activity->levels));
	for (size_t i = 0; i < changes->count; i++) {
		const struct rate_change *change = &changes->items[i];
		const double passed = (double)(change->time - level.time);
		const double unused = MAX(activity->capacity - level.busy, 0) * passed;

		if (change->time > level.time)
			activity->levels[activity->level_count++] = level;
		idle += unused;
		level.time = change->time;
		level.busy_before += level.busy * passed;
		level.charge_before += running > 0 ? unused / (double)running : 0;
		level.busy += change->busy;
		running += change->running;
	}
	level.busy = 0;
	activity->levels[activity->level_count++] = level;
	activity->idle = to_nanoseconds(idle);
}

static const struct activity_level *level_at(const struct activity *activity, int64_t time)
{
	size_t low = 0, high = activity->level_count;

	while (high - low > 1) {
		const size_t middle = low + (high - low) / 2;

		if (activity->levels[middle].time <= time)
			low = middle;
		else
			high = middle;
	}
	return &activity->levels[low];
}

static bool lacks_cpu_time(const struct build *build)
{
	for (uint32_t i = 0; i < build->step_count; i++)
		if (build->steps[i].own.known & HAS_CPU)
			return false;
	return !(build->whole.known & HAS_CPU);
}

struct activity activity_of(const struct build *build)
{
	struct activity activity = {
		.counts_jobs = lacks_cpu_time(build),
		.capacity = build->cores > 0 ? build->cores : MAX(build->lane_count, 1),
		.idle_by_step = xcalloc(build->step_count, sizeof(*activity.idle_by_step)),
	};
	const struct rate_changes changes = list_changes(build, activity.counts_jobs);

	sweep(&activity, &changes);
	for (uint32_t i = 0; i < build->stretch_count; i++) {
		const struct stretch *stretch = &build->stretches[i];
		int64_t *idle = &activity.idle_by_step[stretch->step];

		*idle = saturating_add(
			*idle, to_nanoseconds(level_at(&activity, stretch->end)->charge_before -
					      level_at(&activity, stretch->start)->charge_before));
	}
	free(changes.items);
	return activity;
}

void activity_free(struct activity *activity)
{
	free(activity->levels);
	free(activity->idle_by_step);
	*activity = (struct activity){ 0 };
}

static double busy_before(const struct activity *activity, int64_t time)
{
	const struct activity_level *level = level_at(activity, time);

	return level->busy_before + level->busy * (double)(time - level->time);
}

double activity_busy(const struct activity *activity, int64_t from, int64_t to)
{
	const double busy = to > from ? (busy_before(activity, to) - busy_before(activity, from)) /
						(double)(to - from)
				      : level_at(activity, from)->busy;

	return MAX(busy, 0);
}
