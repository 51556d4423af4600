#include "common/query/measure.h"

#include "common/base/alloc.h"

/* Of elapsed to CPU time, on a machine that had other work to do. */
#define WAITED_RATIO 1.1

bool measure_equal(struct measure left, struct measure right)
{
	return left.metric == right.metric && left.self == right.self &&
	       (left.metric != METRIC_COUNTER || left.counter == right.counter);
}

const char *measure_name(struct measure measure)
{
	return measure.metric == METRIC_COUNTER ? label_name(measure.counter)
						: metric_table[measure.metric].name;
}

struct measure measure_known(const struct table *table, struct measure wanted)
{
	static const enum metric fallbacks[] = { METRIC_ELAPSED, METRIC_CPU, METRIC_USER,
						 METRIC_MEMORY };

	if (wanted.metric == METRIC_COUNTER || table_knows(table, wanted.metric))
		return wanted;
	for (size_t i = 0; i < COUNT_OF(fallbacks); i++)
		if (table_knows(table, fallbacks[i]))
			return (struct measure){ .metric = fallbacks[i], .self = wanted.self };
	if (table_counter_count(table) > 0)
		return (struct measure){ METRIC_COUNTER, table_counter(table, 0), wanted.self };
	return wanted;
}

struct measure measure_known_clock(const struct table *table, struct measure wanted)
{
	const struct measure elapsed = { .self = wanted.self };
	const struct measure known = measure_known(table, elapsed);

	if (metric_is_clock(wanted.metric))
		return wanted;
	return metric_is_clock(known.metric) ? known : elapsed;
}

struct measure measure_shared_clock(const struct table *table, struct measure wanted)
{
	const enum metric first = metric_is_clock(wanted.metric) ? wanted.metric : METRIC_ELAPSED;
	const enum metric clocks[] = { first, METRIC_ELAPSED, METRIC_CPU };

	for (size_t i = 0; i < COUNT_OF(clocks); i++)
		if (table_change(table, TABLE_TOTAL, (struct measure){ .metric = clocks[i] }).known)
			return (struct measure){ .metric = clocks[i], .self = wanted.self };
	return (struct measure){ .metric = first, .self = wanted.self };
}

struct measure measure_for_total(const struct table *table, struct measure sorted)
{
	sorted.self = false;
	return sorted.metric == METRIC_CALLS ? measure_known(table, (struct measure){ 0 }) : sorted;
}

bool measure_waited(const struct table *table)
{
	const struct measure cpu = { .metric = METRIC_CPU }, elapsed = { .metric = METRIC_ELAPSED };
	bool waited = false;

	for (enum side side = SIDE_A; side <= (table_compares(table) ? SIDE_B : SIDE_A); side++) {
		const struct value working = table_value(table, TABLE_TOTAL, side, cpu);

		if (working.amount <= 0 || working.partial)
			return false;
		waited |= (double)table_value(table, TABLE_TOTAL, side, elapsed).amount >
			  WAITED_RATIO * (double)working.amount;
	}
	return waited && table_knows(table, METRIC_CPU);
}

double measure_waiting(const struct table *table, enum side side)
{
	const struct value elapsed = table_value(table, TABLE_TOTAL, side, (struct measure){ 0 });
	const struct value cpu =
		table_value(table, TABLE_TOTAL, side, (struct measure){ .metric = METRIC_CPU });

	if (cpu.amount <= 0 || cpu.partial || elapsed.amount <= cpu.amount)
		return 0;
	return 1 - (double)cpu.amount / (double)elapsed.amount;
}

bool measure_mostly_waited(const struct table *table)
{
	return measure_waiting(table, SIDE_A) > 0.5 || measure_waiting(table, SIDE_B) > 0.5;
}

static bool rows_know_cpu(const struct table *table, enum side side)
{
	const struct rows *rows = table_rows(table, side);

	for (uint32_t i = 0; rows != NULL && i < rows_count(rows); i++)
		if (!rows_at(rows, i)->key.aside && rows_at(rows, i)->total.known & HAS_CPU)
			return true;
	return rows == NULL;
}

struct measure measure_of_work(const struct table *table, struct measure wanted)
{
	if (wanted.metric == METRIC_ELAPSED && measure_mostly_waited(table) &&
	    rows_know_cpu(table, SIDE_A) && rows_know_cpu(table, SIDE_B))
		wanted.metric = METRIC_CPU;
	return wanted;
}
