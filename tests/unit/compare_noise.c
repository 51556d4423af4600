#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/compare/noise/statistics.h"
#include "common/trace/datafile.h"
#include "tests/support/pair.h"
#include "tests/support/random.h"
#include "tests/support/shell.h"

#define TRIALS 300
#define LARGE_PASSES 30
#define PREEMPTION_MS 12
#define PASSES 90
#define FRONT_PASSES 8
#define TARGET 11 /* the pass that holds 5% */
#define TARGET_NAME "pass11"

/* Noise is a standard deviation of the logarithm. */
struct machine {
	uint32_t runs;
	double drift, group_drift, jitter;
	double outliers;	   /* the chance that a pass is interrupted in a run */
	double preempted_every;	   /* milliseconds of work, on average; 0 for never */
	double target, front, all; /* slowdowns, as shares */
};

static const struct machine busy = { 6, 0.12, 0.04, 0.03, .outliers = 0.02 };
static const struct machine quiet = { 6, 0.01, 0.005, 0.02, .outliers = 0 };

static double noise(uint64_t *seed, double deviation)
{
	const double radius = sqrt(-2 * log(random_fraction(seed)));

	return exp(deviation * radius * cos(2 * M_PI * random_fraction(seed)));
}

/* In all about a second: a few large passes, and a tail of tiny ones. */
static double milliseconds_of(uint32_t pass)
{
	if (pass == TARGET)
		return 50;
	return pass < LARGE_PASSES ? 232.0 / (1 + (pass * 7) % LARGE_PASSES) : 0.3;
}

static double waiting(const struct machine *machine, double work, uint64_t *seed)
{
	double waited = 0;

	while (machine->preempted_every > 0 &&
	       (work += machine->preempted_every * log(random_fraction(seed))) > 0)
		waited += PREEMPTION_MS;
	return waited;
}

static label_id numbered(enum label_kind kind, const char *stem, uint32_t number)
{
	char name[32];

	snprintf(name, sizeof(name), "%s%u", stem, number);
	return label_get(kind, name);
}

static void fill_run(struct tree *tree, const struct machine *machine, uint64_t *seed)
{
	const double drift = noise(seed, machine->drift) * (1 + machine->all);
	const double group_factors[2] = { noise(seed, machine->group_drift) * (1 + machine->front),
					  noise(seed, machine->group_drift) };

	tree_reset(tree);
	for (uint32_t pass = 0; pass < PASSES; pass++) {
		const bool back = pass >= FRONT_PASSES;
		const uint32_t branch =
			tree_child(tree, TREE_ROOT, label_timer(NULL, back ? "back" : "front"));
		const uint32_t timer =
			tree_child(tree, branch, numbered(LABEL_TIMER, "pass", pass));
		struct figures figures = figures_measured(HAS_CALLS | HAS_CLOCKS);
		double time = milliseconds_of(pass) * drift * group_factors[back] *
			      noise(seed, machine->jitter * (pass < LARGE_PASSES ? 1 : 4));

		if (random_fraction(seed) < machine->outliers)
			time *= 1.3 + 1.7 * random_fraction(seed);
		if (pass == TARGET)
			time *= 1 + machine->target;
		time += waiting(machine, time, seed);
		figures.calls = 1;
		figures.elapsed = figures.cpu = figures.user = llround(time * (double)MS);
		tree_add(tree, tree_child(tree, timer, numbered(LABEL_FUNCTION, "f", pass)),
			 &figures);
	}
}

static struct trace *generate(struct machine machine, uint64_t *seed)
{
	struct datafile *source = datafile_new("generated");
	struct tree tree = { 0 };

	for (uint32_t run = 0; run < machine.runs; run++) {
		fill_run(&tree, &machine, seed);
		datafile_add_unit(source, "a.c", &tree)->run = run;
	}
	tree_free(&tree);
	return keep(trace_from_datafiles("generated", &source, 1));
}

/* A is `slowed` without its slowdowns. */
static struct comparison *generate_pair(struct machine slowed, uint64_t *seed)
{
	struct machine plain = slowed;

	plain.target = plain.front = plain.all = 0;

	struct trace *a = generate(plain, seed);

	return pair_of_traces(a, generate(slowed, seed));
}

static enum verdict verdict_of(const struct table *table, const char *name)
{
	return table_judgement(table, name ? pair_row(table, name) : TABLE_TOTAL)->verdict;
}

static bool flags_anything(const struct table *table)
{
	for (uint32_t row = 0; row < table_count(table); row++)
		if (table_holds_change(table, row))
			return true;
	return verdict_of(table, NULL) != VERDICT_SAME;
}

static void assert_few_false_alarms(struct machine machine, const struct query *query,
				    struct measure measure)
{
	uint64_t seed = 1;
	int alarms = 0;

	for (int trial = 0; trial < TRIALS; trial++)
		alarms += flags_anything(pair_table(generate_pair(machine, &seed), query, measure));
	cr_log_info("%d false alarms in %d", alarms, TRIALS);
	cr_assert_leq(alarms, TRIALS * 2 / 100, "%d false alarms in %d", alarms, TRIALS);
}

Test(compare_noise, same_against_same_rarely_flags_a_row_of_the_tree)
{
	assert_few_false_alarms(busy, BY_TREE, ELAPSED);
}

Test(compare_noise, same_against_same_rarely_flags_a_timer)
{
	assert_few_false_alarms(busy, BY(LABEL_TIMER), SELF_ELAPSED);
}

Test(compare_noise, same_against_same_rarely_flags_a_function)
{
	assert_few_false_alarms(busy, BY(LABEL_FUNCTION),
				(struct measure){ .metric = METRIC_USER });
}

Test(compare_noise, false_alarms_stay_rare_on_a_quiet_machine)
{
	assert_few_false_alarms(quiet, BY_TREE, ELAPSED);
}

Test(compare_noise, false_alarms_stay_rare_with_the_fewest_runs_and_with_many)
{
	struct machine machine = busy;

	machine.runs = COMPARISON_RUNS_NEEDED;
	assert_few_false_alarms(machine, BY_TREE, ELAPSED);
	machine.runs = 12;
	assert_few_false_alarms(machine, BY_TREE, ELAPSED);
}

static bool leads(const struct table *table, const char *name, uint32_t place,
		  struct measure measure)
{
	const uint32_t *order =
		keep(table_order(table, &(struct sort){ .measure = measure }, NULL));

	return order[place] == pair_row(table, name) && verdict_of(table, name) == VERDICT_SLOWER;
}

Test(compare_noise, a_slower_pass_is_found_and_ranked_first)
{
	struct machine machine = busy;
	uint64_t seed = 2;
	int flat = 0, tree = 0, named = 0;

	machine.target = 0.3;
	for (int trial = 0; trial < TRIALS; trial++) {
		struct comparison *pair = generate_pair(machine, &seed);

		flat += leads(pair_table(pair, BY(LABEL_TIMER), SELF_ELAPSED), TARGET_NAME, 0,
			      SELF_ELAPSED);
		tree += leads(pair_table(pair, BY_TREE, ELAPSED), TARGET_NAME, 1, ELAPSED);
		named += strstr(pair_headline(pair), TARGET_NAME) != NULL;
	}
	cr_log_info("first in %d, %d and %d of %d", flat, tree, named, TRIALS);
	cr_assert_geq(flat, TRIALS * 90 / 100, "among the timers: %d of %d", flat, TRIALS);
	cr_assert_geq(tree, TRIALS * 90 / 100, "in the tree: %d of %d", tree, TRIALS);
	cr_assert_geq(named, TRIALS * 90 / 100, "in the headline: %d of %d", named, TRIALS);
}

Test(compare_noise, false_alarms_stay_rare_with_more_work_than_cores)
{
	struct machine machine = busy;

	machine.preempted_every = 6;
	assert_few_false_alarms(machine, BY_TREE, ELAPSED);
}

Test(compare_noise, a_scope_is_tested_against_the_drift_of_the_rest)
{
	const struct query query = {
		.by = LABEL_FUNCTION,
		.scope = { .terms = { { .kind = LABEL_TIMER, .text = TARGET_NAME } },
			   .term_count = 1 },
	};
	struct machine machine = busy;
	uint64_t seed = 3;
	int found = 0;

	machine.target = 0.3;
	machine.group_drift = 0;
	for (int trial = 0; trial < 100; trial++) {
		const struct table *table =
			pair_table(generate_pair(machine, &seed), &query, ELAPSED);

		found += verdict_of(table, NULL) == VERDICT_SLOWER &&
			 verdict_of(table, "f11") == VERDICT_SLOWER;
	}
	cr_assert_geq(found, 90, "%d of 100", found);
	assert_few_false_alarms(busy, &query, ELAPSED);
}

Test(compare_noise, a_uniform_slowdown_is_no_drift)
{
	struct machine machine = quiet;
	uint64_t seed = 4;

	machine.all = 0.1;

	struct comparison *pair = generate_pair(machine, &seed);
	const struct table *tree = pair_table(pair, BY_TREE, ELAPSED);

	cr_assert_eq(verdict_of(tree, NULL), VERDICT_SLOWER);
	cr_assert_eq(verdict_of(tree, "front"), VERDICT_SLOWER);
	cr_assert_eq(verdict_of(tree, TARGET_NAME), VERDICT_SLOWER);
	cr_assert_eq(verdict_of(pair_table(pair, BY(LABEL_UNIT), ELAPSED), "a.c"), VERDICT_SLOWER);
	cr_assert_eq(verdict_of(pair_table(pair, BY(LABEL_FUNCTION), ELAPSED), "f11"),
		     VERDICT_SLOWER);
	comparison_swap(pair);
	cr_assert_eq(verdict_of(pair_table(pair, BY_TREE, ELAPSED), TARGET_NAME), VERDICT_FASTER);
}

Test(compare_noise, a_slower_drift_group_leaves_the_other_alone)
{
	struct machine machine = quiet;
	uint64_t seed = 5;

	machine.front = 0.25;

	const struct table *tree = pair_table(generate_pair(machine, &seed), BY_TREE, ELAPSED);

	cr_assert_eq(verdict_of(tree, "front"), VERDICT_SLOWER);
	cr_assert_eq(verdict_of(tree, "pass0"), VERDICT_SLOWER);
	cr_assert_eq(verdict_of(tree, "back"), VERDICT_SAME);
	cr_assert_eq(verdict_of(tree, TARGET_NAME), VERDICT_SAME);
}

static void assert_verdict_fits_figures(const struct table *table, uint32_t row)
{
	const struct judgement *judgement = table_judgement(table, row);
	const int64_t change = table_change(table, row, ELAPSED).amount;

	cr_assert(judgement->interval.low <= change && change <= judgement->interval.high);
	cr_assert_eq(judgement->verdict == VERDICT_SLOWER, judgement->interval.low > 0);
	cr_assert_eq(judgement->verdict == VERDICT_FASTER, judgement->interval.high < 0);
}

static void assert_judged_alike(const struct judgement *left, const struct judgement *right)
{
	cr_assert_eq(left->verdict, right->verdict);
	/* Their means may be rounded differently, by a few nanoseconds. */
	cr_assert_leq(llabs(left->interval.low - right->interval.low), 100);
	cr_assert_leq(llabs(left->interval.high - right->interval.high), 100);
}

Test(compare_noise, verdicts_agree_with_their_figures_and_equal_figures_get_equal_ones)
{
	struct machine machine = busy;
	uint64_t seed = 6;

	for (int trial = 0; trial < 40; trial++) {
		machine.target = random_fraction(&seed);
		machine.front = random_fraction(&seed) - 0.5;
		machine.all = 0.6 * random_fraction(&seed) - 0.3;
		machine.preempted_every = trial % 2 * 20;

		struct comparison *pair = generate_pair(machine, &seed);
		const struct table *tree = pair_table(pair, BY_TREE, ELAPSED);
		const struct table *functions = pair_table(pair, BY(LABEL_FUNCTION), ELAPSED);

		assert_verdict_fits_figures(tree, TABLE_TOTAL);
		for (uint32_t row = 0; row < table_count(tree); row++)
			assert_verdict_fits_figures(tree, row);
		assert_judged_alike(table_judgement(tree, pair_row(tree, TARGET_NAME)),
				    table_judgement(functions, pair_row(functions, "f11")));
		assert_judged_alike(table_judgement(tree, TABLE_TOTAL),
				    table_judgement(pair_table(pair, BY(LABEL_UNIT), ELAPSED), 0));
	}
}

Test(compare_noise, an_interval_holds_the_real_change)
{
	struct machine machine = busy;
	uint64_t seed = 7;
	int held = 0;

	machine.all = 0.2;
	for (int trial = 0; trial < 100; trial++) {
		const struct explanation *explanation = pair_explain(generate_pair(machine, &seed));

		held += explanation->low_percent <= 20 && 20 <= explanation->high_percent;
	}
	cr_assert_geq(held, 95, "%d of 100", held);
}

Test(compare_noise, only_a_narrow_interval_shows_that_nothing_changed)
{
	uint64_t seed = 8;
	const struct table *calm = pair_table(generate_pair(quiet, &seed), BY_TREE, ELAPSED);
	const struct table *rough = pair_table(generate_pair(busy, &seed), BY_TREE, ELAPSED);

	cr_assert_str_eq(verdict_word(table_judgement(calm, TABLE_TOTAL)), "same");
	cr_assert_str_eq(verdict_word(table_judgement(rough, TABLE_TOTAL)), "unsure");
}

/* Each run has one timer, and a second where its figure is not 0. */
static const char *runs_of(const double *times, const double *others, size_t count)
{
	const char *text = "";

	for (size_t run = 0; run < count; run++) {
		text = keep(xasprintf("%sunit a.c run=%zu\n  t e=%g\n", text, run, times[run]));
		if (others && others[run] != 0)
			text = keep(xasprintf("%s  other e=%g\n", text, others[run]));
	}
	return text;
}

Test(compare_noise, a_large_change_within_noise_is_qualified)
{
	struct comparison *pair = pair_of(runs_of((double[]){ 70, 101, 130, 99 }, NULL, 4),
					  runs_of((double[]){ 169, 130, 91, 130 }, NULL, 4));

	cr_assert_str_eq(pair_headline(pair), "+30.0 ms (+30%): within noise");
	assert_contains(pair_lines(&pair_explain(pair)->notes), "cannot tell");
}

/* `f` takes that long in one of three passes by turns, so that no pass shows it. */
static const char *runs_of_function(double function, double small, const double *rest)
{
	const char *text = "";

	for (size_t run = 0; run < 6; run++)
		text = keep(xasprintf(
			"%sunit a.c run=%zu\n  p%zu\n    fn:f e=%g\n  small\n    fn:g e=%g\n"
			"  rest\n    fn:h e=%g\n",
			text, run, run % 3, function + 0.1 * (double)run,
			small + 0.01 * (double)run, rest[run]));
	return text;
}

Test(compare_noise, beside_an_unsure_total_the_largest_real_change_is_named)
{
	const char *a = runs_of_function(50, 5, (double[]){ 300, 700, 400, 900, 350, 600 });
	const char *b = runs_of_function(150, 9, (double[]){ 900, 350, 600, 300, 700, 400 });

	assert_contains(pair_headline(pair_of(a, b)), "within noise, but +100 ms in f");
}

/* Six passes that take `work` each, and one that takes 50 ms, on a machine of that slowness. */
static const char *runs_of_passes(double work, const double *slowness)
{
	const char *text = "";

	for (size_t run = 0; run < 6; run++) {
		text = keep(xasprintf("%sunit a.c run=%zu\n  start e=%g\n", text, run,
				      50 * slowness[run]));
		for (size_t pass = 0; pass < 6; pass++)
			text = keep(
				xasprintf("%s  p%zu e=%g\n", text, pass,
					  work * slowness[run] + 0.1 * (double)(run * pass % 5)));
	}
	return text;
}

Test(compare_noise, a_row_is_not_faster_because_all_the_others_are_slower)
{
	const char *a = runs_of_passes(50, (double[]){ 1, 1.4, 1.05, 1.45, 1.3, 1.35 });
	const char *b = runs_of_passes(90, (double[]){ 1.1, 1, 1.3, 1.02, 1, 1.15 });

	cr_assert_eq(verdict_of(pair_table(pair_of(a, b), BY_TREE, ELAPSED), "start"),
		     VERDICT_SAME);
}

Test(compare_noise, too_few_runs_are_untested)
{
	const double times[] = { 10, 11, 12, 13, 14, 15 };
	const struct table *table = pair_table(
		pair_of(runs_of(times, NULL, 6), runs_of(times, NULL, 3)), BY_TREE, ELAPSED);

	cr_assert_eq(verdict_of(table, NULL), VERDICT_UNTESTED);
	cr_assert_eq(verdict_of(table, "t"), VERDICT_UNTESTED);
	cr_assert_not(table_judgement(table, 0)->has_spread);
}

Test(compare_noise, a_new_row_and_the_spreads)
{
	const double times[] = { 98.5, 98.5, 101.5, 101.5 };
	const struct table *table = pair_table(
		pair_of(runs_of(times, NULL, 4), runs_of(times, (double[]){ 5.1, 5, 4.9, 5 }, 4)),
		BY_TREE, ELAPSED);

	cr_assert_eq(verdict_of(table, "other"), VERDICT_SLOWER);
	cr_assert_eq(verdict_of(table, "t"), VERDICT_SAME);
	cr_assert_eq(table_judgement(table, pair_row(table, "t"))->spread[SIDE_A],
		     llround(sqrt(3) * (double)MS));
}

/* Each run waited for two thirds of its time. `other` takes 2 ms, and lost its core in B alone. */
static const char *waiting_runs(const double *others)
{
	const char *text = "";

	for (size_t run = 0; run < 6; run++)
		text = keep(xasprintf("%sunit a.c run=%zu\n  t u=300 s=0 e=%zu\n"
				      "  other u=2 s=0 e=%g\n",
				      text, run, 900 + run, others[run]));
	return text;
}

Test(compare_noise, one_wait_for_a_core_in_every_run_is_no_change_of_a_short_row)
{
	const char *spared = waiting_runs((double[]){ 2.01, 2.02, 2, 2.03, 2.01, 2.02 });
	const char *unlucky = waiting_runs((double[]){ 10.1, 10, 10.2, 10.1, 10.3, 10 });
	const char *slower = waiting_runs((double[]){ 200.1, 201, 200, 202, 201, 200 });

	cr_assert_eq(verdict_of(pair_table(pair_of(spared, unlucky), BY_TREE, ELAPSED), "other"),
		     VERDICT_SAME);
	cr_assert_eq(verdict_of(pair_table(pair_of(spared, slower), BY_TREE, ELAPSED), "other"),
		     VERDICT_SLOWER);
}

Test(compare_noise, no_row_can_have_grown_by_more_than_its_slowest_run)
{
	const struct table *table =
		pair_table(pair_of(waiting_runs((double[]){ 2.001, 2, 9, 2, 30, 2 }),
				   waiting_runs((double[]){ 2, 14, 2, 2, 2, 7 })),
			   BY_TREE, ELAPSED);
	const struct interval interval = table_judgement(table, pair_row(table, "other"))->interval;

	cr_assert_float_eq((double)interval.high / MS, 14, 0.01, "%g", (double)interval.high);
	cr_assert_lt(interval.low, 0);
}

Test(compare_noise, one_step_of_a_rounded_clock_is_no_change)
{
	const double times[] = { 500, 510, 500, 490 };
	const struct table *table =
		pair_table(pair_of(runs_of(times, (double[]){ 10, 10, 10, 10 }, 4),
				   runs_of(times, (double[]){ 20, 20, 20, 20 }, 4)),
			   BY_TREE, ELAPSED);

	cr_assert_eq(verdict_of(table, "other"), VERDICT_SAME);
}

Test(compare_noise, critical_values_are_students)
{
	cr_assert_float_eq(statistics_critical_t(6, 0.01), 3.7074, 1e-3);
	cr_assert_float_eq(statistics_critical_t(5, 0.05), 2.5706, 1e-3);
	cr_assert_float_eq(statistics_critical_t(10, 0.001), 4.5869, 1e-3);
}

Test(compare_noise, an_estimate_ignores_an_outlier)
{
	const struct estimate estimate =
		statistics_estimate((double[]){ 4, 1000, 2, 1, 3, 5 }, 6, 1, 1);

	cr_assert_float_eq(estimate.mean, 3.5, 1e-12);
	cr_assert_float_eq(estimate.variance, 9.5 / 12, 1e-12);
}

static bool cancel(void *context, size_t done, size_t total)
{
	(void)done, (void)total;
	*(bool *)context = true;
	return false;
}

/* So many functions, all clones of each other's, that the work lasts for several ticks. */
static struct trace *many_functions(const char *suffix)
{
	struct datafile *source = datafile_new("many");
	struct figures figures = figures_measured(HAS_ELAPSED);
	struct tree tree = { 0 };

	tree_reset(&tree);
	figures.elapsed = MS;
	for (uint32_t i = 0; i < 100000; i++) {
		char name[32];

		snprintf(name, sizeof(name), "f%u%s", i, suffix);
		tree_add(&tree, tree_child(&tree, TREE_ROOT, label_get(LABEL_FUNCTION, name)),
			 &figures);
	}
	for (uint32_t run = 0; run < 12; run++)
		datafile_add_unit(source, "a.c", &tree)->run = run;
	tree_free(&tree);
	return keep(trace_from_datafiles("many", &source, 1));
}

Test(compare_noise, a_cancelled_query_does_no_harm_to_the_next)
{
	struct comparison *pair =
		pair_of_traces(many_functions(".part.0"), many_functions(".isra.0"));
	bool ticked = false;
	const struct progress progress = { cancel, &ticked };

	cr_assert_null(comparison_query(pair, BY(LABEL_FUNCTION), ELAPSED, &progress));
	cr_assert(ticked);
	cr_assert_eq(table_count(keep(comparison_join(pair, BY(LABEL_FUNCTION), NULL))), 100000);
}
