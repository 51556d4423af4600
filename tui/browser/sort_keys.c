#include "tui/browser/sort_keys.h"

#include "tui/browser/panes.h"
#include <limits.h>

/* One order that the user can choose. */
struct sort_choice {
	struct sort sort;
	bool by_exponent;
};

static bool is_current(const struct table_data *data, struct sort_choice choice)
{
	if (choice.by_exponent || data->by_exponent)
		return choice.by_exponent == data->by_exponent;
	return choice.sort.key == data->sort.key &&
	       measure_equal(choice.sort.measure, data->sort.measure);
}

/* A view that opens on self time keeps that choice apart from the other views'. */
static bool apply(struct browser *browser, struct view_settings settings, bool self)
{
	settings.sort.measure.self = self;
	if (browser_pane(browser)->view->self_first) {
		settings.totals_chosen = !self;
		settings.sort.measure.self = browser->settings.sort.measure.self;
	}
	return panes_apply_settings(browser, &settings);
}

/* Choosing the present order again reverses it. */
static bool choose(struct browser *browser, const struct table_data *data,
		   struct sort_choice choice)
{
	struct view_settings settings = browser->settings;

	settings.sort = choice.sort;
	settings.sort.reverse = is_current(data, choice) && !data->sort.reverse;
	settings.sort_chosen = true;
	settings.by_exponent = choice.by_exponent;
	return apply(browser, settings, choice.sort.measure.self);
}

static void choose_metric(struct browser *browser, const struct table_widget *widget,
			  enum metric metric)
{
	static const char *const words[] = {
		[METRIC_ELAPSED] = "Elapsed time was", [METRIC_USER] = "User time was",
		[METRIC_SYSTEM] = "System time was",   [METRIC_CPU] = "CPU time was",
		[METRIC_CALLS] = "Calls were",	       [METRIC_MEMORY] = "Memory was",
	};
	const char *const asked = words[metric];
	const struct table *table = table_widget_table(widget);
	struct sort sort = widget->data.sort;

	if (metric == METRIC_MEMORY && !table_knows(table, metric) &&
	    table_knows(table, METRIC_PEAK))
		metric = METRIC_PEAK;
	sort.key = sort.key == SORT_NAME ? SORT_AMOUNT : sort.key;
	sort.measure = (struct measure){ .metric = metric, .self = sort.measure.self };
	if (!table_knows(table, metric))
		browser_say(browser, "%s not measured here", asked);
	else if (table_compares(table) && metric_is_clock(metric) &&
		 measure_shared_clock(table, sort.measure).metric != metric)
		browser_say(browser, "%s measured on one side only", asked);
	else
		choose(browser, &widget->data, (struct sort_choice){ .sort = sort });
}

static void choose_key(struct browser *browser, const struct table_widget *widget,
		       enum sort_key key)
{
	const struct sort sort = { .key = key, .measure = widget->data.sort.measure };

	if (key != SORT_NAME && !table_compares(table_widget_table(widget)))
		browser_say(browser, "That order is for comparisons");
	else
		choose(browser, &widget->data, (struct sort_choice){ .sort = sort });
}

static void choose_exponent(struct browser *browser, const struct table_widget *widget)
{
	const struct view_settings before = browser->settings;
	const struct sort_choice choice = { { .measure = widget->data.sort.measure }, true };

	if (!browser_pane(browser)->view->has_exponents) {
		browser_say(browser, "Growth exponents are in the Timers view");
	} else if (choose(browser, &widget->data, choice) && !widget->data.by_exponent) {
		panes_apply_settings(browser, &before);
		browser_say(browser, "No timer here ran in enough functions of known size");
	}
}

/*
 * Lists the orders that < and > step through, and returns how many. Columns that do not fit the
 * screen are included, since sorting by one brings it in.
 */
static size_t list_choices(const struct table_widget *widget,
			   struct sort_choice choices[COLUMNS_MAX + 2])
{
	const struct table_data *data = &widget->data;
	const struct table *table = table_widget_table(widget);
	const struct sort plain = {
		.measure = measure_known(table, (struct measure){ .self = data->sort.measure.self })
	};
	const struct columns columns = columns_choose(
		table, data->result->key.by,
		data->sort.measure.metric == METRIC_CPU ? &data->sort : &plain, INT_MAX);
	size_t count = 0;

	for (size_t i = 0; i < columns.count; i++) {
		choices[count] = (struct sort_choice){ 0 };
		if (column_sort(&columns.items[i], table, &choices[count].sort) &&
		    choices[count].sort.measure.self == data->sort.measure.self)
			count++;
	}
	if (data->exponents != NULL)
		choices[count++] = (struct sort_choice){ plain, true };
	choices[count++] =
		(struct sort_choice){ .sort = { .key = SORT_NAME, .measure = plain.measure } };
	return count;
}

static void step(struct browser *browser, const struct table_widget *widget, bool right)
{
	struct sort_choice choices[COLUMNS_MAX + 2];
	const size_t count = list_choices(widget, choices);
	size_t at = 0;

	while (at < count - 1 && !is_current(&widget->data, choices[at]))
		at++;
	if (right ? at + 1 < count : at > 0)
		choose(browser, &widget->data, choices[right ? at + 1 : at - 1]);
}

static void choose_column(struct browser *browser, const struct table_widget *widget,
			  uint32_t index)
{
	struct sort_choice choice = { .sort = { .measure = widget->data.sort.measure } };

	if (index >= widget->widths.columns.count)
		return;

	const struct column *column = &widget->widths.columns.items[index];

	if (column_sort(column, table_widget_table(widget), &choice.sort) ||
	    column->kind == COLUMN_SHARE)
		choose(browser, &widget->data, choice);
}

bool sort_keys_act(struct browser *browser, struct table_widget *widget,
		   struct action_request request)
{
	if (request.action == ACTION_SORT_METRIC)
		choose_metric(browser, widget, (enum metric)request.argument);
	else if (request.action == ACTION_SORT_KEY)
		choose_key(browser, widget, (enum sort_key)request.argument);
	else if (request.action == ACTION_SORT_EXPONENT)
		choose_exponent(browser, widget);
	else if (request.action == ACTION_SORT_LEFT || request.action == ACTION_SORT_RIGHT)
		step(browser, widget, request.action == ACTION_SORT_RIGHT);
	else if (request.action == ACTION_SORT_COLUMN)
		choose_column(browser, widget, request.argument);
	else if (request.action == ACTION_SELF)
		apply(browser, browser->settings, !widget->data.sort.measure.self);
	else
		return false;
	return true;
}
