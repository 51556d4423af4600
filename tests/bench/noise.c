/*
 * Usage: noise idle|busy TRIES POOL
 * Judges verdicts on the variants project1 and project2 of a pool from noise-record.sh.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/bench/noise_tries.h"
#include "tests/bench/target.h"

#define PASS_SHARE 0.05
#define PASS_FACTOR 1.3

/* The timer whose self time is nearest to PASS_SHARE. */
static label_id choose_pass(const struct tries *tries)
{
	const struct attempt attempt = tries_choose(tries, 0, NULL, GATE_MOST_RUNS);
	struct trace *trace = noise_pool_trace(&attempt.sides[SIDE_A]);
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
static void check_slower_pass(const struct tries *tries)
{
	const struct sort sort = { .measure = { METRIC_CPU, 0, true } };
	const label_id pass = choose_pass(tries);
	uint32_t found = 0;

	for (uint32_t try = 0; try < tries->count; try++) {
		struct attempt attempt = tries_choose(tries, try, NULL, GATE_RUNS_STEP);

		attempt.sides[SIDE_B].slowed = pass;
		attempt.sides[SIDE_B].factor = PASS_FACTOR;

		struct table *table =
			comparison_query(tries_begin(&attempt),
					 &(struct query){ .by = LABEL_TIMER }, sort.measure, NULL);
		uint32_t *order = table_order(table, &sort, NULL);

		found += table_key(table, order[0]).label == pass &&
			 table_judgement(table, order[0])->verdict == VERDICT_SLOWER;
		free(order);
		table_free(table);
		tries_end(&attempt);
	}
	if (tries->idle)
		target_check(100.0 * found / tries->count, AT_LEAST, 90, "%% ranked first: %s x %g",
			     label_name(pass), PASS_FACTOR);
	else
		printf("  %% ranked first: %s x %g: %.0f\n", label_name(pass), PASS_FACTOR,
		       100.0 * found / tries->count);
}

int main(int argc, char **argv)
{
	struct tries tries = tries_open(argc, argv, "project", 2);

	tries_check_false_alarms(&tries);
	check_slower_pass(&tries);
	tries_close(&tries);
	return target_exit_status();
}
