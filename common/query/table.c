#include "common/query/table.h"

#include <stdlib.h>

#include "common/base/alloc.h"

/* The rows of side A keep their numbers, and those that only side B has come after them. */
struct table {
	struct rows *sides[2];
	uint32_t count;
	uint32_t *in_b;	     /* by row: its index on side B, or ROW_NONE */
	uint32_t *of_b;	     /* by index on side B: the row */
	uint32_t *depths;    /* NULL if no row has a parent */
	uint8_t measured[2]; /* the figures that any row of the side knows */
	label_id *counters;
	size_t counter_count;
	struct judgement *judgements; /* the total's comes last; NULL until there is one */
};

static uint8_t measured_by(const struct rows *rows)
{
	uint8_t known = 0;

	for (uint32_t i = 0; i < rows_count(rows); i++)
		known |= rows_at(rows, i)->total.known;
	return known;
}

static void find_depths(struct table *table)
{
	for (uint32_t row = 0; row < table->count; row++) {
		const uint32_t parent = table_key(table, row).parent;

		if (parent == ROW_NONE)
			continue;
		if (table->depths == NULL)
			table->depths = xcalloc(table->count, sizeof(*table->depths));
		table->depths[row] = table->depths[parent] + 1;
	}
}

static label_id counter_or_none(const struct rows *rows, size_t index)
{
	return rows != NULL && index < rows_counter_count(rows) ? rows_counter(rows, index)
								: LABEL_NONE;
}

static void merge_counters(struct table *table)
{
	size_t capacity = 0;

	for (size_t next_a = 0, next_b = 0;;) {
		const label_id a = counter_or_none(table->sides[SIDE_A], next_a);
		const label_id b = counter_or_none(table->sides[SIDE_B], next_b);
		const label_id first =
			a == LABEL_NONE || (b != LABEL_NONE && label_compare_raw(b, a) < 0) ? b : a;

		if (first == LABEL_NONE)
			return;
		RESERVE(table->counters, capacity, table->counter_count + 1);
		table->counters[table->counter_count++] = first;
		next_a += first == a;
		next_b += first == b;
	}
}

static uint32_t find_on_side_a(const struct table *table, struct row_key key)
{
	const struct rows *a = table->sides[SIDE_A];

	return key.parent == ROW_NONE || key.parent < rows_count(a) ? rows_find(a, key) : ROW_NONE;
}

static struct row_key key_of_b(const struct table *table, uint32_t index)
{
	struct row_key key = rows_at(table->sides[SIDE_B], index)->key;

	if (key.parent != ROW_NONE)
		key.parent = table->of_b[key.parent];
	return key;
}

static void pair_rows(struct table *table)
{
	const uint32_t b_count = rows_count(table->sides[SIDE_B]);

	table->in_b = xcalloc((size_t)table->count + b_count, sizeof(*table->in_b));
	table->of_b = xcalloc(b_count, sizeof(*table->of_b));
	for (uint32_t row = 0; row < table->count; row++)
		table->in_b[row] = ROW_NONE;
	for (uint32_t i = 0; i < b_count; i++) {
		const uint32_t row = find_on_side_a(table, key_of_b(table, i));

		table->of_b[i] = row != ROW_NONE ? row : table->count++;
		table->in_b[table->of_b[i]] = i;
	}
}

struct table *table_join(struct rows *a, struct rows *b)
{
	struct table *table = xcalloc(1, sizeof(*table));

	table->sides[SIDE_A] = a;
	table->sides[SIDE_B] = b;
	table->count = rows_count(a);
	table->measured[SIDE_A] = measured_by(a);
	if (b != NULL) {
		table->measured[SIDE_B] = measured_by(b);
		pair_rows(table);
	}
	find_depths(table);
	merge_counters(table);
	return table;
}

struct table *table_of(struct rows *rows)
{
	return table_join(rows, NULL);
}

void table_free(struct table *table)
{
	if (table == NULL)
		return;
	rows_free(table->sides[SIDE_A]);
	rows_free(table->sides[SIDE_B]);
	free(table->in_b);
	free(table->of_b);
	free(table->depths);
	free(table->counters);
	free(table->judgements);
	free(table);
}

bool table_compares(const struct table *table)
{
	return table->sides[SIDE_B] != NULL;
}

uint32_t table_count(const struct table *table)
{
	return table->count;
}

struct row_key table_key(const struct table *table, uint32_t row)
{
	if (row < rows_count(table->sides[SIDE_A]))
		return rows_at(table->sides[SIDE_A], row)->key;
	return key_of_b(table, table->in_b[row]);
}

uint32_t table_depth(const struct table *table, uint32_t row)
{
	return table->depths != NULL ? table->depths[row] : 0;
}

uint32_t table_find(const struct table *table, struct row_key key)
{
	const uint32_t row = find_on_side_a(table, key);

	if (row != ROW_NONE || !table_compares(table))
		return row;
	if (key.parent != ROW_NONE && (key.parent = table->in_b[key.parent]) == ROW_NONE)
		return ROW_NONE;

	const uint32_t index = rows_find(table->sides[SIDE_B], key);

	return index != ROW_NONE ? table->of_b[index] : ROW_NONE;
}

const struct rows *table_rows(const struct table *table, enum side side)
{
	return table->sides[side];
}

/* False if the side lacks the row. The total's index is ROW_NONE. */
static bool index_on_side(const struct table *table, uint32_t row, enum side side, uint32_t *index)
{
	*index = row;
	if (table->sides[side] == NULL || row == TABLE_TOTAL)
		return table->sides[side] != NULL;
	if (side == SIDE_B)
		*index = table->in_b[row];
	return *index < rows_count(table->sides[side]);
}

const struct figures *table_figures(const struct table *table, uint32_t row, enum side side,
				    bool self)
{
	uint32_t index;

	if (!index_on_side(table, row, side, &index))
		return NULL;
	if (row == TABLE_TOTAL)
		return rows_total(table->sides[side]);
	return self ? &rows_at(table->sides[side], index)->self
		    : &rows_at(table->sides[side], index)->total;
}

struct value figures_value(const struct figures *figures, enum metric metric)
{
	if (figures == NULL || !(figures->known & metric_table[metric].bit))
		return (struct value){ 0 };

	const int64_t amounts[METRIC_COUNTER + 1] = {
		[METRIC_ELAPSED] = figures->elapsed, [METRIC_USER] = figures->user,
		[METRIC_SYSTEM] = figures->system,   [METRIC_CPU] = figures->cpu,
		[METRIC_CALLS] = figures->calls,     [METRIC_MEMORY] = figures->memory,
	};

	/* The one amount that cannot be negated. */
	return (struct value){ amounts[metric] == INT64_MIN ? -INT64_MAX : amounts[metric], true,
			       figures->missing & metric_table[metric].bit };
}

struct value table_value(const struct table *table, uint32_t row, enum side side,
			 struct measure measure)
{
	const struct rows *rows = table->sides[side];
	struct value value = { 0 };
	uint32_t index;

	if (measure.metric < METRIC_FIRST_RESERVED)
		return figures_value(table_figures(table, row, side, measure.self), measure.metric);
	if (!index_on_side(table, row, side, &index))
		return value;
	if (measure.metric == METRIC_COUNTER)
		value.known = rows_counter_value(rows, index, measure.counter, measure.self,
						 &value.amount);
	else
		value.known = rows_reserved_value(rows, index, measure.metric, measure.self,
						  &value.amount);
	return value;
}

/* The side has no amount for this row. Does that mean 0, or is the amount unknown? */
static bool absent_means_zero(const struct table *table, uint32_t row, enum side side,
			      struct measure measure)
{
	const struct figures *figures = table_figures(table, row, side, measure.self);
	const struct rows *rows = table->sides[side];
	int64_t total;

	if (metric_table[measure.metric].rule == METRIC_MINIMUM)
		return false;
	if (!rows_matched(rows))
		return true;
	if (metric_is_reserved(measure.metric))
		return figures == NULL && rows_have_reserved(rows, measure.metric);
	if (measure.metric == METRIC_COUNTER)
		return rows_counter_value(rows, ROW_NONE, measure.counter, false, &total);
	if (figures != NULL && ((figures->missing & metric_table[measure.metric].bit) != 0 ||
				measure.metric == METRIC_CALLS))
		return false;
	return (table->measured[side] & metric_table[measure.metric].bit) != 0 ||
	       (rows_count(rows) == 0 &&
		(rows_total(rows)->known & metric_table[measure.metric].bit) != 0);
}

struct value table_change(const struct table *table, uint32_t row, struct measure measure)
{
	const struct value a = table_value(table, row, SIDE_A, measure),
			   b = table_value(table, row, SIDE_B, measure);

	if (!table_compares(table) || (!a.known && !b.known))
		return (struct value){ 0 };
	if ((!a.known || !b.known) &&
	    !absent_means_zero(table, row, a.known ? SIDE_B : SIDE_A, measure))
		return (struct value){ 0 };
	return (struct value){ saturating_subtract(b.amount, a.amount), true,
			       a.partial || b.partial };
}

bool table_change_percent(const struct table *table, uint32_t row, struct measure measure,
			  double *percent)
{
	const struct value baseline = table_value(table, row, SIDE_A, measure);
	const struct value change = table_change(table, row, measure);

	if (!change.known || baseline.amount <= 0)
		return false;
	*percent = 100.0 * (double)change.amount / (double)baseline.amount;
	return true;
}

bool table_partial(const struct table *table, uint32_t row, enum side side)
{
	const struct figures *figures = table_figures(table, row, side, false);

	return figures != NULL && (figures->known & figures->missing) != 0;
}

bool table_knows(const struct table *table, enum metric metric)
{
	if (metric == METRIC_COUNTER)
		return table->counter_count > 0;
	if (metric_is_reserved(metric))
		return rows_have_reserved(table->sides[SIDE_A], metric) ||
		       (table_compares(table) && rows_have_reserved(table->sides[SIDE_B], metric));
	return (table->measured[SIDE_A] | table->measured[SIDE_B]) & metric_table[metric].bit;
}

size_t table_counter_count(const struct table *table)
{
	return table->counter_count;
}

label_id table_counter(const struct table *table, size_t index)
{
	return table->counters[index];
}

const struct judgement *table_judgement(const struct table *table, uint32_t row)
{
	static const struct judgement untested = { .verdict = VERDICT_UNTESTED };

	return table->judgements != NULL
		       ? &table->judgements[row == TABLE_TOTAL ? table->count : row]
		       : &untested;
}

void table_judge(struct table *table, uint32_t row, const struct judgement *judgement)
{
	if (table->judgements == NULL)
		table->judgements = xcalloc((size_t)table->count + 1, sizeof(*table->judgements));
	table->judgements[row == TABLE_TOTAL ? table->count : row] = *judgement;
}

bool table_holds_change(const struct table *table, uint32_t row)
{
	const struct judgement *judgement = table_judgement(table, row);

	return judgement->verdict == VERDICT_SLOWER || judgement->verdict == VERDICT_FASTER ||
	       judgement->changed_inside;
}

bool table_matched(const struct table *table)
{
	return rows_matched(table_rows(table, SIDE_A)) ||
	       (table_compares(table) && rows_matched(table_rows(table, SIDE_B)));
}

enum presence table_presence(const struct table *table, uint32_t row)
{
	if (!table_compares(table))
		return PRESENT_IN_BOTH;

	const bool in_a = table_figures(table, row, SIDE_A, false) != NULL;

	if (in_a && table_figures(table, row, SIDE_B, false) != NULL)
		return PRESENT_IN_BOTH;
	if (table_judgement(table, row)->below_threshold)
		return PRESENT_BELOW_THRESHOLD;
	return in_a ? PRESENT_GONE : PRESENT_NEW;
}

const char *verdict_name(enum verdict verdict)
{
	static const char *const names[] = { [VERDICT_UNTESTED] = "untested",
					     [VERDICT_SAME] = "same",
					     [VERDICT_SLOWER] = "slower",
					     [VERDICT_FASTER] = "faster" };

	return names[verdict];
}

const char *verdict_word(const struct judgement *judgement)
{
	if (judgement->verdict == VERDICT_SAME && judgement->changed_inside)
		return "inside";
	return judgement->unsure ? "unsure" : verdict_name(judgement->verdict);
}

struct value table_bound(const struct table *table, uint32_t row, bool high)
{
	const struct judgement *judgement = table_judgement(table, row);

	return (struct value){ .amount = high ? judgement->interval.high : judgement->interval.low,
			       .known = judgement->has_spread };
}

struct value table_spread(const struct table *table, uint32_t row, enum side side)
{
	const struct judgement *judgement = table_judgement(table, row);

	if (!judgement->has_spread || table_figures(table, row, side, false) == NULL)
		return (struct value){ .known = false };
	return (struct value){ .amount = judgement->spread[side], .known = true };
}
