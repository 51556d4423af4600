#include "tui/table/table_data.h"

#include <math.h>
#include <stdlib.h>

#include "common/names/family.h"
#include "common/query/growth.h"
#include "tui/text/column.h"

#define ROWS_PER_JOB 2048

void table_data_free(struct table_data *data, const struct table_data *kept)
{
	query_cache_release(data->result);
	query_cache_release(data->explanation_result);
	if (data->order != kept->order)
		free(data->order);
	if (data->exponents != kept->exponents)
		free(data->exponents);
	if (data->members != kept->members)
		free(data->members);
	if (data->churn != kept->churn)
		free(data->churn);
	*data = (struct table_data){ 0 };
}

static struct sort usable_sort(const struct table *table, struct sort sort)
{
	bool has_counter = false;

	for (size_t i = 0; i < table_counter_count(table); i++)
		has_counter |= table_counter(table, i) == sort.measure.counter;
	if (sort.measure.metric == METRIC_COUNTER && !has_counter)
		sort.measure = (struct measure){ .self = sort.measure.self };
	sort.measure = measure_known(table, sort.measure);
	if (!table_compares(table) && sort.key != SORT_NAME)
		sort.key = SORT_AMOUNT;
	else if (table_compares(table) && metric_is_clock(sort.measure.metric))
		sort.measure = measure_shared_clock(table, sort.measure);
	return sort;
}

/* A family cannot be expressed as a scope, so it gets no explanation. */
static bool add_explanation(const struct table_spec *spec, struct table_data *next)
{
	const struct query_key *asked = &next->result->key;
	struct query_key query_key = { .dataset = asked->dataset,
				       .drill = asked->drill,
				       .explain = true,
				       .measure = next->sort.measure };

	if (asked->dataset.comparison == NULL || asked->drill->family != LABEL_NONE)
		return true;
	query_key.measure.self = false;
	if (query_key.measure.metric == METRIC_CALLS)
		query_key.measure.metric = METRIC_ELAPSED;
	next->explanation_result = query_cache_get(spec->cache, &query_key,
						   spec->progress(spec->context, "Explaining"));
	return next->explanation_result != NULL;
}

struct membership {
	const struct table *table;
	label_id family;
	bool *members;
};

static void find_members(void *context, unsigned worker, size_t job)
{
	const struct membership *work = context;

	(void)worker;
	for (uint32_t row = (uint32_t)job * ROWS_PER_JOB;
	     row < table_count(work->table) && row / ROWS_PER_JOB == job; row++)
		work->members[row] =
			family_relabel(NULL, table_key(work->table, row).label) == work->family;
}

static bool add_members(const struct table_spec *spec, struct table_data *next)
{
	const struct table *table = next->result->table;

	if (next->members != NULL || !query_key_lists_members(&next->result->key))
		return true;
	next->members = xcalloc(table_count(table), sizeof(bool));

	struct membership work = { table, next->result->key.drill->family, next->members };

	return parallel_for(table_count(table) / ROWS_PER_JOB + 1, find_members, &work,
			    spec->progress(spec->context, "Grouping"));
}

enum metric table_data_growth_clock(const struct table_data *data)
{
	return growth_clock(data->result->table, data->sort.measure.metric);
}

/*
 * Exponents are those of side B in a comparison. Fitting reads every unit in full, so for a large
 * trace it is done only when the user sorts by them.
 */
static bool add_exponents(const struct table_spec *spec, struct table_data *next)
{
	const struct query_key *query_key = &next->result->key;
	const struct dataset *dataset = &query_key->dataset;

	if (next->exponents != NULL || query_key->drill->pair != NULL ||
	    drill_path_holds(query_key->drill, LABEL_FUNCTION) ||
	    !dataset_has(dataset, LABEL_COUNTER) ||
	    !(dataset_is_small(dataset) || spec->by_exponent))
		return true;

	const struct scope scope =
		comparison_own_scope(dataset->comparison, SIDE_B, &query_key->drill->scope);

	return growth_of_rows(dataset->traces[dataset->side_count - 1], &scope, next->result->table,
			      table_data_growth_clock(next), &next->exponents,
			      spec->progress(spec->context, "Fitting"));
}

/* In a large trace only the Source view waits for them. Others show them once details have. */
static bool add_locations(const struct table_spec *spec, struct table_data *next)
{
	const struct query_key *key = &next->result->key;

	return !locations_apply(key->by) ||
	       (key->by != LABEL_SUBJECT && !dataset_is_small(&key->dataset)) ||
	       query_cache_locate(next->result, spec->progress(spec->context, "Locating"));
}

static int compare_exponents(const void *left, const void *right, void *context)
{
	const struct table_data *data = context;
	const uint32_t rows[2] = { *(const uint32_t *)left, *(const uint32_t *)right };
	const double first = data->exponents[rows[0]], second = data->exponents[rows[1]];

	if (!isnan(first) != !isnan(second))
		return isnan(first) ? 1 : -1;
	if (!isnan(first) && first != second)
		return (first < second) != data->sort.reverse ? 1 : -1;
	return label_compare(table_key(data->result->table, rows[0]).label,
			     table_key(data->result->table, rows[1]).label);
}

static bool add_order(const struct table_spec *spec, struct table_data *next)
{
	const struct table *table = next->result->table;

	if (next->order != NULL)
		return true;
	next->order = table_order(table, &next->sort, spec->progress(spec->context, "Sorting"));
	if (next->order != NULL && next->by_exponent)
		qsort_r(next->order, table_count(table), sizeof(*next->order), compare_exponents,
			next);
	return next->order != NULL;
}

static void raise_to(int64_t *largest, struct value value)
{
	if (llabs(value.amount) > *largest)
		*largest = llabs(value.amount);
}

static void add_scales(struct table_data *next)
{
	const struct table *table = next->result->table;
	const struct measure measure = next->sort.measure;

	for (uint32_t row = 0; row < table_count(table); row++) {
		/* A row such as [outside headers] would dwarf all the others. */
		if (!next->result->key.nested && next->result->named_count > 0 &&
		    label_kind(table_key(table, row).label) == LABEL_REMAINDER)
			continue;
		raise_to(&next->largest_amount, table_value(table, row, SIDE_A, measure));
		if (table_compares(table)) {
			raise_to(&next->largest_amount, table_value(table, row, SIDE_B, measure));
			raise_to(&next->largest_change, table_change(table, row, measure));
		}
	}
	if (table_compares(table) && next->result->key.nested)
		next->churn = breakdown_churn(table, measure);
}

static bool fill(const struct table_spec *spec, const struct table_data *last,
		 struct table_data *next)
{
	next->sort = usable_sort(next->result->table, spec->sort);

	const bool same_rows = next->result == last->result;
	const bool same_figures =
		same_rows && measure_equal(next->sort.measure, last->sort.measure);

	next->members = same_rows ? last->members : NULL;
	next->exponents =
		same_rows && table_data_growth_clock(next) == table_data_growth_clock(last)
			? last->exponents
			: NULL;
	if (!add_explanation(spec, next) || !add_members(spec, next) ||
	    !add_locations(spec, next) || (spec->has_exponents && !add_exponents(spec, next)))
		return false;
	next->by_exponent = spec->by_exponent && next->exponents != NULL;
	if (same_figures && next->sort.key == last->sort.key &&
	    next->sort.reverse == last->sort.reverse && next->by_exponent == last->by_exponent)
		next->order = last->order;
	if (!add_order(spec, next))
		return false;
	if (same_figures) {
		next->churn = last->churn;
		next->largest_amount = last->largest_amount;
		next->largest_change = last->largest_change;
	} else {
		add_scales(next);
	}
	return true;
}

bool table_data_make(const struct table_spec *spec, const struct table_data *last,
		     struct table_data *next)
{
	const char *activity = spec->key.dataset.comparison != NULL ? "Comparing" : "Adding up";

	*next = (struct table_data){
		.result = query_cache_get(spec->cache, &spec->key,
					  spec->progress(spec->context, activity)),
	};
	if (next->result != NULL && fill(spec, last, next))
		return true;
	table_data_free(next, last);
	return false;
}
