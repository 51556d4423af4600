#include "common/history/series.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "common/history/trends.h"

struct gathering {
	struct series *series;
	struct map indexes; /* of the series' rows, by key */
	bool *has_rows;	    /* by point: a row that it lacks took nothing there */
	pthread_mutex_t lock;
};

static double *unknown_amounts(size_t count)
{
	double *amounts = xcalloc(count, sizeof(*amounts));

	for (size_t i = 0; i < count; i++)
		amounts[i] = NAN;
	return amounts;
}

/* Adds the row if it is new and `wanted`. MAP_MISSING if it is not there. */
static uint32_t index_of(struct gathering *gathering, struct row_key key, bool wanted)
{
	struct series *series = gathering->series;
	const uint64_t hash =
		(uint64_t)key.label << 32 | (uint32_t)((key.parent + 1) << 1) | key.aside;
	const uint32_t index =
		wanted ? map_get_or_put(&gathering->indexes, hash, (uint32_t)series->count)
		       : map_get(&gathering->indexes, hash);

	if (index == series->count) {
		const uint32_t depth =
			key.parent == ROW_NONE ? 0 : series->rows[key.parent].depth + 1;

		RESERVE(series->rows, series->capacity, series->count + 1);
		series->rows[series->count++] = (struct series_row){
			key, depth, .amounts = xcalloc(series->history->count, sizeof(double))
		};
	}
	return index;
}

/* A flag for each row: is it among the largest, or above one that is? */
static bool *find_largest(const struct table *table, struct measure measure)
{
	const uint32_t count = table_count(table);
	uint32_t *ranking = count > SERIES_LARGEST_ROWS
				    ? table_ranking(table, &(struct sort){ .measure = measure })
				    : NULL;
	bool *wanted = xcalloc(count, sizeof(*wanted));

	for (uint32_t i = 0; i < count && i < SERIES_LARGEST_ROWS; i++)
		for (uint32_t row = ranking != NULL ? ranking[i] : i;
		     row != ROW_NONE && !wanted[row]; row = table_key(table, row).parent)
			wanted[row] = true;
	free(ranking);
	return wanted;
}

static double amount_of(struct value value)
{
	return value.known ? (double)value.amount : NAN;
}

static void take_total(struct gathering *gathering, size_t point, const struct table *table)
{
	struct series *series = gathering->series;
	const struct table *timers = series->history->points[point].timers;
	struct measure total = series->measure;

	total.self = false;
	series->matched |= table_matched(table);
	series->totals[point] = *rows_total(table_rows(table, SIDE_A));
	series->total.amounts[point] = amount_of(table_value(table, TABLE_TOTAL, SIDE_A, total));
	/* A scope that keeps nothing took nothing, if the point measured the figure at all. */
	if (!table_matched(table) && !scope_is_whole(&series->query.scope) &&
	    metric_adds_up(total.metric) && table_value(timers, TABLE_TOTAL, SIDE_A, total).known)
		series->total.amounts[point] = 0;
	gathering->has_rows[point] = metric_adds_up(total.metric) &&
				     !isnan(series->total.amounts[point]) &&
				     (table_count(table) == 0 || table_knows(table, total.metric));
}

static void take_table(struct gathering *gathering, size_t point, const struct table *table)
{
	struct series *series = gathering->series;
	bool *wanted = find_largest(table, series->measure);
	uint32_t *indexes = xcalloc(table_count(table), sizeof(*indexes));

	pthread_mutex_lock(&gathering->lock);
	take_total(gathering, point, table);
	for (uint32_t row = 0; row < table_count(table); row++) {
		struct row_key key = table_key(table, row);
		const bool orphan = key.parent != ROW_NONE && indexes[key.parent] == MAP_MISSING;

		if (key.parent != ROW_NONE)
			key.parent = indexes[key.parent];
		indexes[row] = orphan ? MAP_MISSING : index_of(gathering, key, wanted[row]);
		series->drops_rows |= indexes[row] == MAP_MISSING;
		if (indexes[row] != MAP_MISSING)
			series->rows[indexes[row]].amounts[point] =
				amount_of(table_value(table, row, SIDE_A, series->measure));
	}
	pthread_mutex_unlock(&gathering->lock);
	free(indexes);
	free(wanted);
}

static void gather_job(void *context, unsigned worker, size_t index)
{
	struct gathering *gathering = context;
	const struct query *query = &gathering->series->query;
	const struct point *point = &gathering->series->history->points[index];
	char *error = NULL;

	(void)worker;
	if (point->skipped != NULL)
		return;
	if (query->by == LABEL_TIMER && !query->nested && scope_is_whole(&query->scope)) {
		take_table(gathering, index, point->timers);
		return;
	}

	struct trace *trace = point_trace(point, NULL, &error);
	struct rows *rows = trace != NULL ? query_run(trace, query, NULL) : NULL;
	struct table *table = rows != NULL ? table_of(rows) : NULL;

	if (table != NULL) {
		take_table(gathering, index, table);
		gathering->has_rows[index] &=
			query->by == LABEL_STEP || grouping_applies(query->by, trace);
	}
	table_free(table);
	trace_free(trace);
	free(error);
}

/* A row that one point dropped may be wanted by a later one, so then all are read twice. */
static bool gather(struct gathering *gathering, const struct progress *progress)
{
	struct series *series = gathering->series;
	const size_t points = series->history->count;

	if (!parallel_for(points, gather_job, gathering, progress))
		return false;
	if (series->drops_rows) {
		series->drops_rows = false;
		if (!parallel_for(points, gather_job, gathering, progress))
			return false;
	}
	for (size_t row = 0; row < series->count; row++)
		for (size_t point = 0; point < points; point++)
			if (!gathering->has_rows[point] && series->rows[row].amounts[point] == 0)
				series->rows[row].amounts[point] = NAN;
	return true;
}

struct series *series_query(const struct history *history, const struct query *query,
			    struct measure measure, const struct progress *progress)
{
	struct series *series = xmalloc(sizeof(*series));
	struct gathering gathering = { series, .has_rows = xcalloc(history->count, sizeof(bool)),
				       .lock = PTHREAD_MUTEX_INITIALIZER };

	*series = (struct series){ history, *query, measure,
				   xcalloc(history->count, sizeof(*series->totals)),
				   .total.amounts = unknown_amounts(history->count) };

	const bool done = gather(&gathering, progress) && trends_find(series, progress);

	map_free(&gathering.indexes);
	free(gathering.has_rows);
	if (done)
		return series;
	series_free(series);
	return NULL;
}

static void free_row(struct series_row *row)
{
	free(row->amounts);
	levels_free(&row->levels);
}

void series_free(struct series *series)
{
	if (series == NULL)
		return;
	for (size_t i = 0; i < series->count; i++)
		free_row(&series->rows[i]);
	free_row(&series->total);
	free(series->rows);
	free(series->totals);
	free(series);
}

const char *series_why_skipped(const struct series *series, size_t point)
{
	if (series->history->points[point].skipped != NULL || !isnan(series->total.amounts[point]))
		return series->history->points[point].skipped;
	return "it lacks this figure";
}

label_id *series_path(const struct series *series, const struct series_row *row)
{
	label_id *path = xcalloc(row->depth + 1, sizeof(*path));

	for (; row->depth > 0; row = &series->rows[row->key.parent])
		path[row->depth] = row->key.label;
	path[0] = row->key.label;
	return path;
}

struct ordering {
	const struct series_row *rows;
	const struct sort *sort;
};

static double largest_change(const struct series_row *row)
{
	const struct level_change *change = levels_largest(&row->levels);

	return change != NULL ? fabs(change->after - change->before) : 0;
}

static int compare_siblings(const struct series_row *left, const struct series_row *right,
			    const struct sort *sort)
{
	const double keys[][2] = { { largest_change(left), largest_change(right) },
				   { fmax(left->levels.last, -1), fmax(right->levels.last, -1) } };
	const int direction = sort->reverse ? -1 : 1;

	if (left->key.aside != right->key.aside)
		return left->key.aside ? 1 : -1;
	for (size_t i = 0; sort->key != SORT_NAME && i < COUNT_OF(keys); i++)
		if (keys[i][0] != keys[i][1])
			return keys[i][0] > keys[i][1] ? -direction : direction;
	if (left->key.label == right->key.label)
		return (left->depth > right->depth) - (left->depth < right->depth);
	return direction * label_compare(left->key.label, right->key.label);
}

/* Two rows are in the order of their ancestors that are siblings. */
static int compare_rows(const void *left_item, const void *right_item, void *context)
{
	const struct ordering *ordering = context;
	const struct series_row *rows = ordering->rows;
	const struct series_row *left = &rows[*(const uint32_t *)left_item];
	const struct series_row *right = &rows[*(const uint32_t *)right_item];
	const int by_depth = (left->depth > right->depth) - (left->depth < right->depth);

	while (left->key.parent != right->key.parent) {
		if (left->depth > right->depth)
			left = &rows[left->key.parent];
		else
			right = &rows[right->key.parent];
	}
	return left == right ? by_depth : compare_siblings(left, right, ordering->sort);
}

static int compare_flat(const void *left, const void *right, void *context)
{
	const struct ordering *ordering = context;

	return compare_siblings(&ordering->rows[*(const uint32_t *)left],
				&ordering->rows[*(const uint32_t *)right], ordering->sort);
}

uint32_t *series_order(const struct series *series, const struct sort *sort, size_t *count)
{
	struct ordering ordering = { series->rows, sort };
	uint32_t *order = xcalloc(series->count, sizeof(*order));
	bool *kept = xcalloc(series->count, sizeof(*kept));

	for (uint32_t i = 0; i < series->count; i++)
		order[i] = i;
	qsort_r(order, series->count, sizeof(*order), compare_flat, &ordering);
	for (size_t i = 0; i < series->count && i < *count; i++)
		for (uint32_t row = order[i]; row != ROW_NONE; row = series->rows[row].key.parent)
			kept[row] = true;
	*count = 0;
	for (uint32_t i = 0; i < series->count; i++)
		if (kept[i])
			order[(*count)++] = i;
	qsort_r(order, *count, sizeof(*order), compare_rows, &ordering);
	free(kept);
	return order;
}
