#include "tui/output/field.h"

const struct field fields[FIELD_COUNT] = {
	{ "calls", { .metric = METRIC_CALLS } },
	{ "elapsed_ns", { .metric = METRIC_ELAPSED } },
	{ "cpu_ns", { .metric = METRIC_CPU } },
	{ "user_ns", { .metric = METRIC_USER } },
	{ "system_ns", { .metric = METRIC_SYSTEM } },
	{ "self_elapsed_ns", { .metric = METRIC_ELAPSED, .self = true } },
	{ "self_cpu_ns", { .metric = METRIC_CPU, .self = true } },
	{ "self_user_ns", { .metric = METRIC_USER, .self = true } },
	{ "self_system_ns", { .metric = METRIC_SYSTEM, .self = true } },
	{ "memory_bytes", { .metric = METRIC_MEMORY } },
	{ "self_memory_bytes", { .metric = METRIC_MEMORY, .self = true } },
};

const char *const field_part_names[PART_COUNT] = { "a", "b", "delta" };

enum part field_main_part(const struct table *table)
{
	return table_compares(table) ? PART_DELTA : PART_A;
}

struct value field_value(const struct table *table, uint32_t row, enum part part,
			 struct measure measure)
{
	return part == PART_DELTA ? table_change(table, row, measure)
				  : table_value(table, row, (enum side)part, measure);
}

bool field_partial(const struct table *table, uint32_t row, enum part part)
{
	if (part != PART_DELTA)
		return table_partial(table, row, (enum side)part);
	return table_partial(table, row, SIDE_A) || table_partial(table, row, SIDE_B);
}
