#include "tui/output/field.h"

#include "common/compare/comparison.h"

const struct measure field_order[FIELD_COUNT] = {
	{ .metric = METRIC_CALLS },
	{ .metric = METRIC_ELAPSED },
	{ .metric = METRIC_CPU },
	{ .metric = METRIC_USER },
	{ .metric = METRIC_SYSTEM },
	{ .metric = METRIC_ELAPSED, .self = true },
	{ .metric = METRIC_CPU, .self = true },
	{ .metric = METRIC_USER, .self = true },
	{ .metric = METRIC_SYSTEM, .self = true },
	{ .metric = METRIC_MEMORY },
	{ .metric = METRIC_MEMORY, .self = true },
};

const char *const field_part_names[PART_COUNT] = { "a", "b", "delta" };

const char *field_name(struct measure measure)
{
	return measure.self ? metric_table[measure.metric].self_field
			    : metric_table[measure.metric].field;
}

bool field_applies(const struct table *table, enum label_kind by, enum metric reserved)
{
	return metric_table[reserved].row_kinds & 1u << by || table_knows(table, reserved);
}

const struct step *field_step(const struct printout *printout, uint32_t row)
{
	const enum side side =
		table_figures(printout->table, row, SIDE_B, false) != NULL ? SIDE_B : SIDE_A;
	label_id own = table_key(printout->table, row).label;

	if (printout->comparison != NULL)
		comparison_own_labels(printout->comparison, side, own, &own);
	return builds_find_step(printout->traces[side], own);
}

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
