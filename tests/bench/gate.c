/*
 * Usage: gate idle|busy TRIES POOL
 * Judges the gate and verdicts on the small source of a pool from noise-record.sh, and on real
 * changes of it.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "common/base/median.h"
#include "tests/bench/noise_tries.h"
#include "tests/bench/target.h"

#define LIMIT 5
#define SMALL_GROWTH 10
#define LARGE_GROWTH 30
/* A try of the gate is up to five comparisons, so it gets fewer than the verdicts do. */
#define GATE_ONE_IN 5

static const char *const variants[] = { "include-small", "function-small", "flag", "include-large",
					"function-large" };

/* The witness: the median over all rounds of the variant's CPU time against each equal one's. */
static double real_growth(const struct tries *tries, const struct pool *changed)
{
	const size_t count = (size_t)changed->count * tries->equal_count;
	double *ratios = xcalloc(count, sizeof(*ratios));

	for (size_t i = 0; i < count; i++) {
		const size_t round = i / tries->equal_count;

		ratios[i] = (double)changed->runs[round].cpu /
			    (double)tries->equals[i % tries->equal_count].runs[round].cpu;
	}

	const double percent = 100 * (median(ratios, count) - 1);

	free(ratios);
	return percent;
}

/* Percentages of the tries by outcome: after the first runs, and when bench would have stopped. */
struct tally {
	double first[GATE_OVER_LIMIT + 1], last[GATE_OVER_LIMIT + 1];
	double runs; /* the mean at that point */
};

static struct tally try_gate(const struct tries *tries, const struct pool *changed)
{
	struct tally tally = { 0 };

	for (uint32_t try = 0; try < tries->count; try++) {
		struct gate_result result = { .unsure = true };

		for (uint32_t runs = GATE_RUNS_STEP; result.unsure && runs <= GATE_MOST_RUNS;
		     runs += GATE_RUNS_STEP) {
			struct attempt attempt = tries_choose(tries, try, changed, runs);

			result =
				gate_judge(&(struct gate){ .limit = LIMIT }, tries_begin(&attempt));
			tries_end(&attempt);
			free(result.reason);
			tally.first[result.outcome] += runs == GATE_RUNS_STEP;
			tally.runs += (double)GATE_RUNS_STEP / tries->count;
		}
		tally.last[result.outcome]++;
	}
	for (size_t i = 0; i < COUNT_OF(tally.last); i++) {
		tally.first[i] = 100 * tally.first[i] / tries->count;
		tally.last[i] = 100 * tally.last[i] / tries->count;
	}
	return tally;
}

static void print_tally(const char *name, double growth, const struct tally *tally)
{
	printf("  %-15s %+6.1f%%  %4.0f %4.0f %4.0f   %4.0f %4.0f %4.0f  %5.1f\n", name, growth,
	       tally->first[GATE_PASSED], tally->first[GATE_OVER_LIMIT],
	       tally->first[GATE_CANNOT_JUDGE], tally->last[GATE_PASSED],
	       tally->last[GATE_OVER_LIMIT], tally->last[GATE_CANNOT_JUDGE], tally->runs);
}

/* A target that no variant's real growth comes under stays NaN, and so is missed. */
static void check_gate(const struct tries *tries, const struct pool *changes)
{
	struct tries fewer = *tries;

	fewer.count = (tries->count + GATE_ONE_IN - 1) / GATE_ONE_IN;

	const struct tally equal = try_gate(&fewer, NULL);
	double large_passes = NAN, small_trips = NAN, smallest = NAN;

	printf("  %% of %4u tries by exit status  %d runs a side    as bench stops\n", fewer.count,
	       GATE_RUNS_STEP);
	printf("  variant             CPU     0    1    2      0    1    2   runs\n");
	print_tally("equal", 0, &equal);
	for (size_t i = 0; i < COUNT_OF(variants); i++) {
		const struct tally tally = try_gate(&fewer, &changes[i]);
		const double growth = real_growth(tries, &changes[i]);

		print_tally(variants[i], growth, &tally);
		if (growth >= LARGE_GROWTH)
			large_passes = fmax(large_passes, tally.last[GATE_PASSED]);
		/* No real change is exactly 10%, and a smaller one is only harder to find. */
		if (growth >= SMALL_GROWTH - 1) {
			small_trips = fmin(small_trips, tally.last[GATE_OVER_LIMIT]);
			smallest = fmin(smallest, growth);
		}
	}
	target_check(large_passes, AT_MOST, 0, "%% passed: growth of %d%% or more", LARGE_GROWTH);
	target_check(equal.last[GATE_PASSED], AT_LEAST, 97, "%% passed: equal builds");
	if (tries->idle)
		target_check(small_trips, AT_LEAST, 90, "%% tripped: growth from %.0f%%", smallest);
}

/* NULL if the table has no such row. */
static const struct judgement *judgement_of_startup(const struct table *table)
{
	for (uint32_t row = 0; row < table_count(table); row++)
		if (strcasecmp(label_name(table_key(table, row).label), "startup") == 0)
			return table_judgement(table, row);
	return NULL;
}

/* A larger function slows most timers, which looks like drift. It cannot change the start. */
static void check_unchanged_row(const struct tries *tries, const struct pool *larger)
{
	const struct measure measure = { .metric = METRIC_CPU, .self = true };
	uint32_t wrong = 0;

	for (uint32_t try = 0; try < tries->count; try++) {
		struct attempt attempt = tries_choose(tries, try, larger, GATE_RUNS_STEP);
		struct table *table = comparison_query(
			tries_begin(&attempt), &(struct query){ .by = LABEL_TIMER }, measure, NULL);
		const struct judgement *startup = judgement_of_startup(table);

		wrong += !startup || startup->verdict != VERDICT_SAME;
		table_free(table);
		tries_end(&attempt);
	}
	target_check(100.0 * wrong / tries->count, AT_MOST, 2,
		     "%% false alarms: start-up, beside a larger function");
}

int main(int argc, char **argv)
{
	struct tries tries = tries_open(argc, argv, "equal", 3);
	struct pool changes[COUNT_OF(variants)];

	for (size_t i = 0; i < COUNT_OF(variants); i++)
		changes[i] = noise_pool_read(tries.directory, variants[i]);
	check_gate(&tries, changes);
	tries_check_false_alarms(&tries);
	check_unchanged_row(&tries, &changes[COUNT_OF(variants) - 1]);
	for (size_t i = 0; i < COUNT_OF(variants); i++)
		noise_pool_free(&changes[i]);
	tries_close(&tries);
	return target_exit_status();
}
