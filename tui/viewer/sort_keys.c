#include "tui/viewer/sort_keys.h"

#include <limits.h>

/* One place that < and > can step to. */
struct stop {
	struct sort sort;
	bool by_exponent;
};

static bool is_current(const struct digest *digest, struct stop stop)
{
	if (stop.by_exponent || digest->by_exponent)
		return stop.by_exponent == digest->by_exponent;
	return stop.sort.key == digest->sort.key &&
	       measure_equal(stop.sort.measure, digest->sort.measure);
}

/* Choosing the present order again reverses it. */
static bool choose(struct browser *browser, const struct digest *digest, struct stop stop)
{
	struct settings settings = browser->settings;

	settings.sort = stop.sort;
	settings.sort.reverse = is_current(digest, stop) && !digest->sort.reverse;
	settings.by_exponent = stop.by_exponent;
	return browser_apply(browser, &settings);
}

static void choose_metric(struct browser *browser, const struct listing *listing,
			  enum metric metric)
{
	static const char *const words[] = {
		[METRIC_ELAPSED] = "Elapsed time was", [METRIC_USER] = "User time was",
		[METRIC_SYSTEM] = "System time was",   [METRIC_CPU] = "CPU time was",
		[METRIC_CALLS] = "Calls were",	       [METRIC_MEMORY] = "Memory was",
	};
	const struct table *table = listing_table(listing);
	struct sort sort = listing->digest.sort;

	sort.key = sort.key == SORT_NAME ? SORT_AMOUNT : sort.key;
	sort.measure = (struct measure){ .metric = metric, .self = sort.measure.self };
	if (!table_knows(table, metric))
		browser_say(browser, "%s not measured here", words[metric]);
	else if (table_compares(table) && metric_is_clock(metric) &&
		 comparison_clock(table, sort.measure).metric != metric)
		browser_say(browser, "%s measured on one side only", words[metric]);
	else
		choose(browser, &listing->digest, (struct stop){ .sort = sort });
}

static void choose_key(struct browser *browser, const struct listing *listing, enum sort_key key)
{
	const struct sort sort = { .key = key, .measure = listing->digest.sort.measure };

	if (key != SORT_NAME && !table_compares(listing_table(listing)))
		browser_say(browser, "That order is for comparisons");
	else
		choose(browser, &listing->digest, (struct stop){ .sort = sort });
}

static void choose_exponent(struct browser *browser, const struct listing *listing)
{
	const struct settings before = browser->settings;
	const struct stop stop = { { .measure = listing->digest.sort.measure }, true };

	if (!browser_pane(browser)->view->has_exponents) {
		browser_say(browser, "Growth exponents are in the Timers view");
	} else if (choose(browser, &listing->digest, stop) && !listing->digest.by_exponent) {
		browser_apply(browser, &before);
		browser_say(browser, "No timer here ran in enough functions of known size");
	}
}

/* Of all columns, so that stepping brings in those that do not fit. Returns how many. */
static size_t list_stops(const struct listing *listing, struct stop stops[COLUMNS_MAX + 2])
{
	const struct digest *digest = &listing->digest;
	const struct table *table = listing_table(listing);
	const struct sort plain = {
		.measure =
			measure_known(table, (struct measure){ .self = digest->sort.measure.self })
	};
	const struct columns columns = columns_choose(
		table, digest->answer->question.by,
		digest->sort.measure.metric == METRIC_CPU ? &digest->sort : &plain, INT_MAX);
	size_t count = 0;

	for (size_t i = 0; i < columns.count; i++) {
		stops[count] = (struct stop){ 0 };
		if (column_sort(&columns.items[i], table, &stops[count].sort) &&
		    stops[count].sort.measure.self == digest->sort.measure.self)
			count++;
	}
	if (digest->exponents != NULL)
		stops[count++] = (struct stop){ plain, true };
	stops[count++] = (struct stop){ .sort = { .key = SORT_NAME, .measure = plain.measure } };
	return count;
}

static void step(struct browser *browser, const struct listing *listing, bool right)
{
	struct stop stops[COLUMNS_MAX + 2];
	const size_t count = list_stops(listing, stops);
	size_t at = 0;

	while (at < count - 1 && !is_current(&listing->digest, stops[at]))
		at++;
	if (right ? at + 1 < count : at > 0)
		choose(browser, &listing->digest, stops[right ? at + 1 : at - 1]);
}

static void choose_column(struct browser *browser, const struct listing *listing, uint32_t index)
{
	struct stop stop = { .sort = { .measure = listing->digest.sort.measure } };

	if (index == SORT_COLUMN_NAME) {
		choose_key(browser, listing, SORT_NAME);
	} else if (index < listing->grid.columns.count) {
		const struct column *column = &listing->grid.columns.items[index];

		if (column_sort(column, listing_table(listing), &stop.sort) ||
		    column->kind == COLUMN_SHARE)
			choose(browser, &listing->digest, stop);
	}
}

static void flip_self(struct browser *browser, const struct listing *listing)
{
	struct settings settings = browser->settings;

	settings.sort.measure.self = !listing->digest.sort.measure.self;
	browser_apply(browser, &settings);
}

bool sorting_act(struct browser *browser, struct listing *listing, struct request request)
{
	if (request.action == ACTION_SORT_METRIC)
		choose_metric(browser, listing, (enum metric)request.argument);
	else if (request.action == ACTION_SORT_KEY)
		choose_key(browser, listing, (enum sort_key)request.argument);
	else if (request.action == ACTION_SORT_EXPONENT)
		choose_exponent(browser, listing);
	else if (request.action == ACTION_SORT_LEFT || request.action == ACTION_SORT_RIGHT)
		step(browser, listing, request.action == ACTION_SORT_RIGHT);
	else if (request.action == ACTION_SORT_COLUMN)
		choose_column(browser, listing, request.argument);
	else if (request.action == ACTION_SELF)
		flip_self(browser, listing);
	else
		return false;
	return true;
}
