#include "tests/bench/noise_tries.h"

#include <bsd/stdlib.h>
#include <err.h>
#include <stdio.h>
#include <string.h>

#include "tests/bench/target.h"
#include "tests/support/random.h"

#define MOST_TRIES 1000000

/* The views in which a false alarm is looked for. */
static const struct view {
	const char *name;
	struct query query;
	struct measure measure;
} views[] = {
	{ "tree, elapsed", { .by = LABEL_TIMER, .nested = true }, { METRIC_ELAPSED, 0, false } },
	{ "timers, self elapsed", { .by = LABEL_TIMER }, { METRIC_ELAPSED, 0, true } },
	{ "timers, self CPU", { .by = LABEL_TIMER }, { METRIC_CPU, 0, true } },
	{ "timers, user", { .by = LABEL_TIMER }, { METRIC_USER, 0, false } },
	{ "timers, system", { .by = LABEL_TIMER }, { METRIC_SYSTEM, 0, false } },
	{ "source, elapsed", { .by = LABEL_SUBJECT }, { METRIC_ELAPSED, 0, true } },
};

struct tries tries_open(int argc, char **argv, const char *stem, uint32_t equal_count)
{
	if (argc != 4 || (strcmp(argv[1], "idle") != 0 && strcmp(argv[1], "busy") != 0))
		errx(2, "usage: %s idle|busy TRIES POOL", getprogname());

	struct tries tries = { .directory = argv[3],
			       .equal_count = equal_count,
			       .count = (uint32_t)strtonum(argv[2], 1, MOST_TRIES, NULL),
			       .idle = strcmp(argv[1], "idle") == 0 };

	if (tries.count == 0)
		errx(2, "%s: not a number of tries", argv[2]);
	for (uint32_t i = 0; i < equal_count; i++) {
		char *variant = xasprintf("%s%u", stem, i + 1);

		tries.equals[i] = noise_pool_read(tries.directory, variant);
		tries.rounds = tries.equals[i].count;
		free(variant);
	}
	printf("  %u tries of each kind, which share the runs of %u rounds\n", tries.count,
	       tries.rounds);
	return tries;
}

void tries_close(struct tries *tries)
{
	for (uint32_t i = 0; i < tries->equal_count; i++)
		noise_pool_free(&tries->equals[i]);
}

/* The order within a round was drawn by lot, so any equal variant could have been either side. */
struct attempt tries_choose(const struct tries *tries, uint32_t try, const struct pool *changed,
			    uint32_t runs)
{
	const uint32_t first = (uint32_t)((uint64_t)try * tries->rounds / tries->count);
	const uint32_t equals = tries->equal_count;
	struct attempt attempt = { .sides = { { .count = runs }, { .count = runs } } };
	uint64_t seed = try;

	for (uint32_t run = 0; run < runs; run++) {
		const uint32_t round = (first + run) % tries->rounds;
		const uint32_t a = random_below(&seed, equals);
		const uint32_t b = (a + 1 + random_below(&seed, equals - 1)) % equals;
		const struct pool *pools[2] = { &tries->equals[a],
						changed ? changed : &tries->equals[b] };

		for (enum side side = SIDE_A; side <= SIDE_B; side++) {
			if (pools[side]->count != tries->rounds || tries->rounds < runs)
				errx(2, "%s: each variant needs the same rounds, and at least %u",
				     tries->directory, runs);
			attempt.sides[side].runs[run] = &pools[side]->runs[round];
		}
	}
	return attempt;
}

struct comparison *tries_begin(struct attempt *attempt)
{
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		attempt->traces[side] = noise_pool_trace(&attempt->sides[side]);
	attempt->comparison =
		comparison_new(&(struct comparison_side){ .trace = attempt->traces[SIDE_A] },
			       &(struct comparison_side){ .trace = attempt->traces[SIDE_B] });
	return attempt->comparison;
}

void tries_end(struct attempt *attempt)
{
	comparison_free(attempt->comparison);
	trace_free(attempt->traces[SIDE_A]);
	trace_free(attempt->traces[SIDE_B]);
}

static bool flags_anything(struct comparison *comparison, const struct view *view)
{
	struct table *table = comparison_query(comparison, &view->query, view->measure, NULL);
	bool alarm = table_holds_change(table, TABLE_TOTAL);

	for (uint32_t row = 0; row < table_count(table); row++)
		alarm |= table_holds_change(table, row);
	table_free(table);
	return alarm;
}

void tries_check_false_alarms(const struct tries *tries)
{
	uint32_t alarms[COUNT_OF(views)] = { 0 };

	for (uint32_t try = 0; try < tries->count; try++) {
		struct attempt attempt = tries_choose(tries, try, NULL, GATE_RUNS_STEP);

		tries_begin(&attempt);
		for (size_t i = 0; i < COUNT_OF(views); i++)
			alarms[i] += flags_anything(attempt.comparison, &views[i]);
		tries_end(&attempt);
	}
	for (size_t i = 0; i < COUNT_OF(views); i++)
		target_check(100.0 * alarms[i] / tries->count, AT_MOST, 2, "%% false alarms: %s",
			     views[i].name);
}
