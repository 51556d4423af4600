#include "common/tree/metric.h"

#include <string.h>

const struct metric_definition metric_table[METRIC_COUNTER + 1] = {
	[METRIC_ELAPSED] = { "elapsed", "elapsed time", "Elapsed", "Self", "elapsed_ns", "self_elapsed_ns", METRIC_IN_NANOSECONDS, .bit = HAS_ELAPSED },
	[METRIC_USER] = { "user", "user time", "User", "Self usr", "user_ns", "self_user_ns", METRIC_IN_NANOSECONDS, .bit = HAS_SPLIT },
	[METRIC_SYSTEM] = { "system", "system time", "System", "Self sys", "system_ns", "self_system_ns", METRIC_IN_NANOSECONDS, .bit = HAS_SPLIT },
	[METRIC_CPU] = { "cpu", "CPU time", "CPU", "Self CPU", "cpu_ns", "self_cpu_ns", METRIC_IN_NANOSECONDS, .bit = HAS_CPU },
	[METRIC_CALLS] = { "calls", "the number of calls", "Calls", "Calls", "calls", NULL, METRIC_IN_ITEMS, .bit = HAS_CALLS },
	[METRIC_MEMORY] = { "memory", "memory", "Memory", "Self mem", "memory_bytes", "self_memory_bytes", METRIC_IN_BYTES, .bit = HAS_MEMORY },
	[METRIC_PEAK] = {
		.name = "peak",
		.noun = "peak memory",
		.heading = "Peak",
		.self_heading = "Self peak",
		.field = "peak_bytes",
		.unit = METRIC_IN_BYTES,
		.rule = METRIC_MAXIMUM,
		.counter = PT_COUNTER_PEAK,
		.row_kinds = 1u << LABEL_UNIT | 1u << LABEL_DIRECTORY | 1u << LABEL_STEP,
	},
	[METRIC_WALL_SHARE] = {
		.name = "wall",
		.noun = "wall share",
		.heading = "Wall share",
		.self_heading = "Wall share",
		.field = "wall_share_ns",
		.unit = METRIC_IN_NANOSECONDS,
		.rule = METRIC_SUM,
		.counter = "ptview.wall_share_ns",
		.row_kinds = 1u << LABEL_STEP,
	},
	[METRIC_START] = {
		.name = "start",
		.noun = "start time",
		.heading = "Start",
		.self_heading = "Start",
		.field = "start_ns",
		.unit = METRIC_IN_NANOSECONDS,
		.rule = METRIC_MINIMUM,
		.counter = "ptview.start_ns",
		.row_kinds = 1u << LABEL_STEP,
	},
	[METRIC_COUNTER] = { .unit = METRIC_IN_ITEMS },
};

enum metric metric_of_counter(label_id counter)
{
	const char *name = label_name(counter);
	enum metric metric = METRIC_FIRST_RESERVED;

	while (metric < METRIC_COUNTER && strcmp(name, metric_table[metric].counter) != 0)
		metric++;
	return metric;
}

int64_t metric_combine(enum metric_rule rule, int64_t left, int64_t right)
{
	if (left == METRIC_NO_AMOUNT || right == METRIC_NO_AMOUNT)
		return left == METRIC_NO_AMOUNT ? right : left;
	if (rule == METRIC_SUM)
		return saturating_add(left, right);
	return (left > right) == (rule == METRIC_MAXIMUM) ? left : right;
}
