#include "tui/table/table_data.h"

#include <math.h>
#include <stdlib.h>

#include "common/names/family.h"
#include "common/query/growth.h"
#include "tui/text/column.h"

#define ROWS_PER_JOB 2048

struct question digest_question(const struct browser *browser, const struct view *view,
				const struct place *place)
{
	struct question question = { .origin = browser_origin(browser, place),
				     .place = place,
				     .by = view->by,
				     .nested = view->nested,
				     .measure = browser->settings.sort.measure };

	question.families = view->has_families && browser->settings.families &&
			    !question_lists_members(&question);
	return question;
}

void digest_free(struct digest *digest, const struct digest *kept)
{
	answer_release(digest->answer);
	answer_release(digest->explained);
	if (digest->order != kept->order)
		free(digest->order);
	if (digest->exponents != kept->exponents)
		free(digest->exponents);
	if (digest->members != kept->members)
		free(digest->members);
	if (digest->churn != kept->churn)
		free(digest->churn);
	*digest = (struct digest){ 0 };
}

static struct sort bend_sort(const struct table *table, struct sort sort)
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
		sort.measure = comparison_clock(table, sort.measure);
	return sort;
}

/* A family is no scope that an explanation could be asked for. */
static bool add_explanation(struct browser *browser, struct digest *next)
{
	const struct question *asked = &next->answer->question;
	struct question question = { .origin = asked->origin,
				     .place = asked->place,
				     .explain = true,
				     .measure = next->sort.measure };

	if (asked->origin.comparison == NULL || asked->place->family != LABEL_NONE)
		return true;
	question.measure.self = false;
	if (question.measure.metric == METRIC_CALLS)
		question.measure.metric = METRIC_ELAPSED;
	next->explained =
		cache_ask(&browser->cache, &question, browser_progress(browser, "Explaining"));
	return next->explained != NULL;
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

static bool add_members(struct browser *browser, struct digest *next)
{
	const struct table *table = next->answer->table;

	if (next->members != NULL || !question_lists_members(&next->answer->question))
		return true;
	next->members = xcalloc(table_count(table), sizeof(bool));

	struct membership work = { table, next->answer->question.place->family, next->members };

	return parallel_for(table_count(table) / ROWS_PER_JOB + 1, find_members, &work,
			    browser_progress(browser, "Grouping"));
}

enum metric digest_growth_clock(const struct digest *digest)
{
	const struct table *table = digest->answer->table;
	const enum metric sorted = digest->sort.measure.metric;

	if (metric_is_clock(sorted) && sorted != METRIC_ELAPSED)
		return sorted;
	for (enum side side = SIDE_A; side <= (enum side)table_compares(table); side++) {
		const struct value cpu = table_value(table, TABLE_TOTAL, side,
						     (struct measure){ .metric = METRIC_CPU });

		if (!cpu.known || cpu.partial)
			return METRIC_ELAPSED;
	}
	return METRIC_CPU;
}

/* Of the newer side. They take every unit's full tree, so a large trace waits to be asked. */
static bool add_exponents(struct browser *browser, struct digest *next)
{
	const struct question *question = &next->answer->question;
	const struct origin *origin = &question->origin;
	const struct table *table = next->answer->table;
	const enum metric metric = digest_growth_clock(next);

	if (next->exponents != NULL || question->place->pair != NULL ||
	    place_holds(question->place, LABEL_FUNCTION) || !origin_has(origin, LABEL_COUNTER) ||
	    !(origin_is_small(origin) || browser->settings.by_exponent))
		return true;

	struct growth_fits *fits =
		growth_of_all(origin->traces[origin->side_count - 1], &question->place->scope,
			      metric, browser_progress(browser, "Fitting"));
	bool any = false;

	if (fits == NULL)
		return false;
	next->exponents = xcalloc(table_count(table), sizeof(double));
	for (uint32_t row = 0; row < table_count(table); row++) {
		const struct row_key key = table_key(table, row);
		const struct growth_fit fit = growth_fits_get(fits, key.label);

		next->exponents[row] = fit.found && !key.aside ? fit.exponent : NAN;
		any |= fit.found;
	}
	growth_fits_free(fits);
	if (!any) {
		free(next->exponents);
		next->exponents = NULL;
	}
	return true;
}

static int compare_exponents(const void *left, const void *right, void *context)
{
	const struct digest *digest = context;
	const uint32_t rows[2] = { *(const uint32_t *)left, *(const uint32_t *)right };
	const double first = digest->exponents[rows[0]], second = digest->exponents[rows[1]];

	if (!isnan(first) != !isnan(second))
		return isnan(first) ? 1 : -1;
	if (!isnan(first) && first != second)
		return (first < second) != digest->sort.reverse ? 1 : -1;
	return label_compare(table_key(digest->answer->table, rows[0]).label,
			     table_key(digest->answer->table, rows[1]).label);
}

static bool add_order(struct browser *browser, struct digest *next)
{
	const struct table *table = next->answer->table;

	if (next->order != NULL)
		return true;
	next->order = table_order(table, &next->sort, browser_progress(browser, "Sorting"));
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

static void add_scales(struct digest *next)
{
	const struct table *table = next->answer->table;
	const struct measure measure = next->sort.measure;

	for (uint32_t row = 0; row < table_count(table); row++) {
		/* All that lies outside headers would dwarf every header. */
		if (!next->answer->question.nested && next->answer->named_count > 0 &&
		    label_kind(table_key(table, row).label) == LABEL_REMAINDER)
			continue;
		raise_to(&next->largest_amount, table_value(table, row, SIDE_A, measure));
		if (table_compares(table)) {
			raise_to(&next->largest_amount, table_value(table, row, SIDE_B, measure));
			raise_to(&next->largest_change, table_change(table, row, measure));
		}
	}
	if (table_compares(table) && next->answer->question.nested)
		next->churn = breakdown_churn(table, measure);
}

static bool fill(struct browser *browser, const struct view *view, const struct digest *last,
		 struct digest *next)
{
	next->sort = bend_sort(next->answer->table, browser->settings.sort);

	const bool same_rows = next->answer == last->answer;
	const bool same_figures =
		same_rows && measure_equal(next->sort.measure, last->sort.measure);

	next->members = same_rows ? last->members : NULL;
	next->exponents = same_rows && digest_growth_clock(next) == digest_growth_clock(last)
				  ? last->exponents
				  : NULL;
	if (!add_explanation(browser, next) || !add_members(browser, next) ||
	    (view->has_exponents && !add_exponents(browser, next)))
		return false;
	next->by_exponent = browser->settings.by_exponent && next->exponents != NULL;
	if (same_figures && next->sort.key == last->sort.key &&
	    next->sort.reverse == last->sort.reverse && next->by_exponent == last->by_exponent)
		next->order = last->order;
	if (!add_order(browser, next))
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

bool digest_make(struct browser *browser, const struct pane *pane, const struct digest *last,
		 struct digest *next)
{
	const struct question question = digest_question(browser, pane->view, pane->place);
	const char *activity = question.origin.comparison != NULL ? "Comparing" : "Adding up";

	*next = (struct digest){
		.answer =
			cache_ask(&browser->cache, &question, browser_progress(browser, activity)),
	};
	if (next->answer != NULL && fill(browser, pane->view, last, next))
		return true;
	digest_free(next, last);
	return false;
}
