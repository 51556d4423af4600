/*
 * Usage: noise idle|busy TRIES POOL
 * Judges the pool that noise-record.sh recorded. A try takes consecutive rounds, as bench would
 * have recorded them: a baseline from one of the equal variants, and B from another variant.
 */
#include <bsd/stdlib.h>
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/base/median.h"
#include "common/compare/gate.h"
#include "tests/bench/noise_pool.h"
#include "tests/bench/target.h"

#define EQUALS 3
#define LIMIT 5
#define SMALL_GROWTH 10
#define LARGE_GROWTH 30
#define PASS_SHARE 0.05
#define PASS_FACTOR 1.3

static const char *const variants[] = { "equal1",	 "equal2",	   "equal3",
					"include-small", "function-small", "flag",
					"include-large", "function-large" };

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

struct bench {
	struct pool pools[COUNT_OF(variants)];
	uint32_t rounds, tries;
	bool idle;
};

struct attempt {
	struct pool_choice sides[2];
	struct trace *traces[2];
	struct comparison *comparison;
};

/* Variant 0 stands for equal builds. No two tries have the same runs on both sides. */
static struct attempt choose(const struct bench *bench, uint32_t try, size_t variant, uint32_t runs)
{
	const uint32_t baseline = try % EQUALS;
	const uint32_t first = (uint32_t)((uint64_t)try * bench->rounds / bench->tries);
	const size_t other = variant > 0 ? variant : (baseline + 1) % EQUALS;

	return (struct attempt){ .sides = { { .pool = &bench->pools[baseline], first, runs },
					    { .pool = &bench->pools[other], first, runs } } };
}

static struct comparison *begin(struct attempt *attempt)
{
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		attempt->traces[side] = noise_pool_trace(&attempt->sides[side]);
	attempt->comparison =
		comparison_new(&(struct comparison_side){ .trace = attempt->traces[SIDE_A] },
			       &(struct comparison_side){ .trace = attempt->traces[SIDE_B] });
	return attempt->comparison;
}

static void end(struct attempt *attempt)
{
	comparison_free(attempt->comparison);
	trace_free(attempt->traces[SIDE_A]);
	trace_free(attempt->traces[SIDE_B]);
}

/* The witness: the median over all rounds of the variant's CPU time against each equal one's. */
static double real_growth(const struct bench *bench, size_t variant)
{
	const size_t count = (size_t)bench->rounds * EQUALS;
	double *ratios = xcalloc(count, sizeof(*ratios));

	for (size_t i = 0; i < count; i++) {
		const size_t round = i / EQUALS;

		ratios[i] = (double)bench->pools[variant].runs[round].cpu /
			    (double)bench->pools[i % EQUALS].runs[round].cpu;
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

static struct tally try_gate(const struct bench *bench, size_t variant)
{
	struct tally tally = { 0 };

	for (uint32_t try = 0; try < bench->tries; try++) {
		struct gate_result result = { .unsure = true };

		for (uint32_t runs = GATE_RUNS_STEP; result.unsure && runs <= GATE_MOST_RUNS;
		     runs += GATE_RUNS_STEP) {
			struct attempt attempt = choose(bench, try, variant, runs);

			result = gate_judge(&(struct gate){ .limit = LIMIT }, begin(&attempt));
			end(&attempt);
			free(result.reason);
			tally.first[result.outcome] += runs == GATE_RUNS_STEP;
			tally.runs += (double)GATE_RUNS_STEP / bench->tries;
		}
		tally.last[result.outcome]++;
	}
	for (size_t i = 0; i < COUNT_OF(tally.last); i++) {
		tally.first[i] = 100 * tally.first[i] / bench->tries;
		tally.last[i] = 100 * tally.last[i] / bench->tries;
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
static void check_gate(const struct bench *bench)
{
	const struct tally equal = try_gate(bench, 0);
	double large_passes = NAN, small_trips = NAN, smallest = NAN;

	printf("  %% of tries by exit status   %d runs a side    as bench stops\n", GATE_RUNS_STEP);
	printf("  variant             CPU     0    1    2      0    1    2   runs\n");
	print_tally("equal", 0, &equal);
	for (size_t variant = EQUALS; variant < COUNT_OF(variants); variant++) {
		const double growth = real_growth(bench, variant);
		struct bench own = *bench;

		/* A variant that no target covers is only shown, so fewer tries will do. */
		if (growth < (bench->idle ? SMALL_GROWTH - 1 : LARGE_GROWTH))
			own.tries = (own.tries + 4) / 5;

		const struct tally tally = try_gate(&own, variant);

		print_tally(variants[variant], growth, &tally);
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
	if (bench->idle)
		target_check(small_trips, AT_LEAST, 90, "%% tripped: growth from %.0f%%", smallest);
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

static void check_false_alarms(const struct bench *bench)
{
	uint32_t alarms[COUNT_OF(views)] = { 0 };

	for (uint32_t try = 0; try < bench->tries; try++) {
		struct attempt attempt = choose(bench, try, 0, GATE_RUNS_STEP);

		begin(&attempt);
		for (size_t i = 0; i < COUNT_OF(views); i++)
			alarms[i] += flags_anything(attempt.comparison, &views[i]);
		end(&attempt);
	}
	for (size_t i = 0; i < COUNT_OF(views); i++)
		target_check(100.0 * alarms[i] / bench->tries, AT_MOST, 2, "%% false alarms: %s",
			     views[i].name);
}

/* The timer whose self time is nearest to PASS_SHARE. */
static label_id choose_pass(const struct bench *bench)
{
	struct trace *trace = noise_pool_trace(
		&(struct pool_choice){ .pool = &bench->pools[0], .count = bench->rounds });
	struct rows *rows = query_run(trace, &(struct query){ .by = LABEL_TIMER }, NULL);
	label_id pass = LABEL_NONE;
	double nearest = INFINITY;

	for (uint32_t i = 0; i < rows_count(rows); i++) {
		const struct row *row = rows_at(rows, i);
		const double distance =
			fabs((double)row->self.cpu / (double)rows_total(rows)->cpu - PASS_SHARE);

		if (!row->key.aside && label_kind(row->key.label) == LABEL_TIMER &&
		    distance < nearest) {
			pass = row->key.label;
			nearest = distance;
		}
	}
	rows_free(rows);
	trace_free(trace);
	return pass;
}

/* No source slows one pass alone, so this check is the only one that scales figures. */
static void check_slower_pass(const struct bench *bench)
{
	const struct sort sort = { .measure = { METRIC_CPU, 0, true } };
	const label_id pass = choose_pass(bench);
	uint32_t found = 0;

	for (uint32_t try = 0; try < bench->tries; try++) {
		struct attempt attempt = choose(bench, try, 0, GATE_RUNS_STEP);

		attempt.sides[SIDE_B].slowed = pass;
		attempt.sides[SIDE_B].factor = PASS_FACTOR;

		struct table *table = comparison_query(
			begin(&attempt), &(struct query){ .by = LABEL_TIMER }, sort.measure, NULL);
		uint32_t *order = table_order(table, &sort, NULL);

		found += table_key(table, order[0]).label == pass &&
			 table_judgement(table, order[0])->verdict == VERDICT_SLOWER;
		free(order);
		table_free(table);
		end(&attempt);
	}
	if (bench->idle)
		target_check(100.0 * found / bench->tries, AT_LEAST, 90, "%% ranked first: %s x %g",
			     label_name(pass), PASS_FACTOR);
	else
		printf("  %% ranked first: %s x %g: %.0f\n", label_name(pass), PASS_FACTOR,
		       100.0 * found / bench->tries);
}

int main(int argc, char **argv)
{
	struct bench bench = { .rounds = UINT32_MAX };

	if (argc != 4 || (strcmp(argv[1], "idle") != 0 && strcmp(argv[1], "busy") != 0))
		errx(2, "usage: noise idle|busy TRIES POOL");
	bench.idle = strcmp(argv[1], "idle") == 0;
	for (size_t i = 0; i < COUNT_OF(variants); i++) {
		bench.pools[i] = noise_pool_read(argv[3], variants[i]);
		if (bench.pools[i].count < bench.rounds)
			bench.rounds = bench.pools[i].count;
	}
	bench.tries = (uint32_t)strtonum(argv[2], 1, (long long)bench.rounds * EQUALS, NULL);
	if (bench.rounds < GATE_MOST_RUNS || bench.tries == 0)
		errx(2, "%s: %d rounds are needed, and one for every %d tries", argv[3],
		     GATE_MOST_RUNS, EQUALS);
	printf("  %u runs of each of %zu variants. The %u tries of a variant share those runs, so\n"
	       "  they are not independent: only %u tries of %d runs a side could be.\n",
	       bench.rounds, COUNT_OF(variants), bench.tries, bench.rounds / GATE_RUNS_STEP,
	       GATE_RUNS_STEP);
	check_gate(&bench);
	check_false_alarms(&bench);
	check_slower_pass(&bench);
	for (size_t i = 0; i < COUNT_OF(variants); i++)
		noise_pool_free(&bench.pools[i]);
	return target_exit_status();
}
