/* The Details view: all that is known about the selected row. */
#include <stdlib.h>

#include "common/advice/rebuild.h"
#include "tui/browser/panes.h"
#include "tui/browser/table_view.h"
#include "tui/browser/text_view.h"
#include "tui/output/printer.h"
#include "tui/text/describe.h"
#include "tui/views/about.h"
#include "tui/views/source_lines.h"
#include "tui/views/steps/steps_view.h"
#include "tui/views/views.h"

#define MOST_UNITS 20

struct details {
	struct text_box box;
	const struct table_widget *widget;
	const struct table *table;
	uint32_t row;
};

static void add_names(struct details *details)
{
	struct text_box *box = &details->box;
	const struct row_key key = table_key(details->table, details->row);
	const enum label_kind by = details->widget->data.result->key.by;

	text_box_add(
		box, STYLE_STRONG,
		table_widget_is_family(details->widget, key.label)
			? "family"
			: describe_kind(label_is_subject(key.label) ? label_kind(key.label) : by),
		"%s", label_shown(key.label));
	if (printer_symbol(key.label) != NULL)
		text_box_add(box, STYLE_PLAIN, "symbol", "%s", printer_symbol(key.label));
	if (printer_group(key.label) != NULL)
		text_box_add(box, STYLE_PLAIN, "group", "%s", printer_group(key.label));
	for (uint32_t row = key.parent; row != ROW_NONE;
	     row = table_key(details->table, row).parent)
		text_box_add(box, STYLE_PLAIN, row == key.parent ? "within" : "", "%s",
			     label_shown(table_key(details->table, row).label));
	if (key.aside)
		text_box_add(box, STYLE_WARNING, "aside",
			     "overlaps other rows, and is in no total");
}

static void add_cells(struct details *details, enum style style, const char *label,
		      const struct number cells[4])
{
	text_box_add(&details->box, style, label, "%10s %10s %10s %7s", cells[0].text,
		     cells[1].text, cells[2].text, cells[3].text);
}

static struct number cell(const struct details *details, enum column_kind kind, enum side side,
			  struct measure measure)
{
	const struct column column = { .kind = kind, .measure = measure, .side = side };

	return column_cell(&column, details->table, details->row);
}

static void add_compared(struct details *details, const char *label, struct measure measure)
{
	add_cells(details, STYLE_PLAIN, label,
		  (struct number[]){ cell(details, COLUMN_VALUE, SIDE_A, measure),
				     cell(details, COLUMN_VALUE, SIDE_B, measure),
				     cell(details, COLUMN_CHANGE, SIDE_A, measure),
				     cell(details, COLUMN_PERCENT, SIDE_A, measure) });
}

static void add_measure(struct details *details, struct measure total)
{
	const struct number none = { "" };
	const bool calls = total.metric == METRIC_CALLS;
	struct measure self = total;

	self.self = true;
	if (!table_compares(details->table)) {
		add_cells(details, STYLE_PLAIN, describe_measure(total),
			  (struct number[]){
				  cell(details, COLUMN_VALUE, SIDE_A, total),
				  calls ? none : cell(details, COLUMN_VALUE, SIDE_A, self),
				  calls ? none : cell(details, COLUMN_AVERAGE, SIDE_A, total),
				  calls ? none : cell(details, COLUMN_SHARE, SIDE_A, total) });
		return;
	}
	add_compared(details, describe_measure(total), total);
	if (!calls && (table_value(details->table, details->row, SIDE_A, total).amount !=
			       table_value(details->table, details->row, SIDE_A, self).amount ||
		       table_value(details->table, details->row, SIDE_B, total).amount !=
			       table_value(details->table, details->row, SIDE_B, self).amount))
		add_compared(details, "  self", self);
}

static void add_if_known(struct details *details, struct measure measure)
{
	if (table_value(details->table, details->row, SIDE_A, measure).known ||
	    table_value(details->table, details->row, SIDE_B, measure).known)
		add_measure(details, measure);
}

/* Elapsed time less CPU time, at least 0. Unknown unless both are fully known. */
static struct number waiting(const struct details *details, enum side side, bool self)
{
	const struct value elapsed = table_value(details->table, details->row, side,
						 (struct measure){ METRIC_ELAPSED, .self = self });
	const struct value cpu = table_value(details->table, details->row, side,
					     (struct measure){ METRIC_CPU, .self = self });
	const int64_t wait = saturating_subtract(elapsed.amount, cpu.amount);

	if (!elapsed.known || !cpu.known || elapsed.partial || cpu.partial)
		return (struct number){ NUMBER_UNKNOWN };
	return number_duration(wait > 0 ? wait : 0);
}

static void add_figures(struct details *details)
{
	static const struct number headings[2][4] = {
		{ { "Total" }, { "Self" }, { "Per call" }, { "Share" } },
		{ { "A" }, { "B" }, { "Change" }, { "%" } },
	};
	const bool compares = table_compares(details->table);
	const struct measure clock = measure_known(details->table, (struct measure){ 0 });

	text_box_add(&details->box, STYLE_PLAIN, NULL, "%s", "");
	add_cells(details, STYLE_STRONG, "", headings[compares]);
	for (enum metric metric = METRIC_ELAPSED; metric < METRIC_FIRST_RESERVED; metric++) {
		if (metric == METRIC_CALLS)
			add_cells(details, STYLE_PLAIN, "waiting",
				  (struct number[4]){ waiting(details, SIDE_A, false),
						      waiting(details, compares, !compares) });
		add_measure(details, (struct measure){ .metric = metric });
	}
	if (compares)
		add_cells(details, STYLE_PLAIN, "per call",
			  (struct number[4]){ cell(details, COLUMN_AVERAGE, SIDE_A, clock),
					      cell(details, COLUMN_AVERAGE, SIDE_B, clock) });
	for (enum metric metric = METRIC_FIRST_RESERVED; metric < METRIC_COUNTER; metric++)
		add_if_known(details, (struct measure){ .metric = metric });
	for (size_t i = 0; i < table_counter_count(details->table); i++)
		add_if_known(details, (struct measure){ METRIC_COUNTER,
							table_counter(details->table, i), false });
}

static void add_part(struct details *details, int64_t amount, const char *more, const char *less)
{
	const struct value change = { .amount = amount, .known = true };

	text_box_add(&details->box, STYLE_PLAIN, amount < 0 ? less : more, "%10s",
		     number_change(change, details->widget->data.sort.measure.metric).text);
}

static void add_verdict(struct details *details)
{
	static const char *const presences[] = {
		[PRESENT_NEW] = "new: only side B has it",
		[PRESENT_GONE] = "gone: only side A has it",
		[PRESENT_BELOW_THRESHOLD] =
			"below threshold: one side may have dropped it as too short",
	};
	const struct judgement *judgement = table_judgement(details->table, details->row);
	const enum presence presence = table_presence(details->table, details->row);
	struct text_box *box = &details->box;

	if (presence != PRESENT_IN_BOTH)
		text_box_add(box, STYLE_PLAIN, "presence", "%s", presences[presence]);
	if (table_judgement(details->table, TABLE_TOTAL)->verdict == VERDICT_UNTESTED)
		text_box_add(box, STYLE_PLAIN, "verdict", "untested: that takes %d runs a side",
			     COMPARISON_RUNS_NEEDED);
	else
		text_box_add(box, STYLE_PLAIN, "verdict", "%s%s", verdict_word(judgement),
			     metric_is_clock(details->widget->data.sort.measure.metric)
				     ? ""
				     : " in time");
	if (judgement->has_spread)
		text_box_add(box, STYLE_PLAIN, "interval", "between %s and %s",
			     number_change(table_bound(details->table, details->row, false),
					   METRIC_ELAPSED)
				     .text,
			     number_change(table_bound(details->table, details->row, true),
					   METRIC_ELAPSED)
				     .text);
	if (judgement->has_spread)
		text_box_add(box, STYLE_PLAIN, "spread", "%s in A, %s in B",
			     number_duration(judgement->spread[SIDE_A]).text,
			     number_duration(judgement->spread[SIDE_B]).text);
}

static void add_change(struct details *details)
{
	const struct table_data *data = &details->widget->data;
	char *heading = xasprintf("Change in %s%s", data->sort.measure.self ? "self " : "",
				  describe_measure(data->sort.measure));
	struct call_split split;

	text_box_add_heading(&details->box, heading);
	free(heading);
	if (breakdown_by_calls(details->table, details->row, data->sort.measure, &split)) {
		const bool timed = metric_is_clock(data->sort.measure.metric);

		add_part(details, split.from_calls, "ran more often", "ran less often");
		add_part(details, split.from_cost, timed ? "slower each time" : "more each time",
			 timed ? "faster each time" : "less each time");
	}
	if (data->churn != NULL && data->churn[details->row].grew != 0 &&
	    data->churn[details->row].shrank != 0) {
		add_part(details, data->churn[details->row].grew, "grew inside", "");
		add_part(details, data->churn[details->row].shrank, "", "shrank inside");
	}
	add_verdict(details);
}

static void list_units(struct details *details, const struct table *units, const uint32_t *order,
		       struct measure measure)
{
	const struct column column = { .kind = table_compares(units) ? COLUMN_CHANGE : COLUMN_VALUE,
				       .measure = measure };
	const uint32_t count = table_count(units);

	for (uint32_t i = 0; i < count && i < MOST_UNITS; i++)
		text_box_add(&details->box, STYLE_PLAIN, NULL, "%10s  %s",
			     column_cell(&column, units, order[i]).text,
			     label_display(table_key(units, order[i]).label));
	if (count > MOST_UNITS)
		text_box_add(&details->box, STYLE_FAINT, NULL, "%10s  and %s more", "",
			     number_count(count - MOST_UNITS).text);
}

/* If the user cancels this query, the other details are still shown. */
static void add_units(struct details *details, struct browser *browser, const struct pane *table)
{
	const struct drill_path *drill = table_view_drill_path(browser, table, details->row);

	if (drill == NULL)
		return;

	const struct query_key query_key =
		table_view_query_key(browser, browser->views->find(LABEL_UNIT, false), drill);
	struct cached_result *result = query_cache_get(&browser->cache, &query_key,
						       browser_progress(browser, "Finding units"));

	text_box_add_heading(&details->box, "Units");
	if (result == NULL) {
		text_box_add(&details->box, STYLE_FAINT, NULL, "not read");
		return;
	}

	const struct sort sort = { .measure = measure_for_total(
					   result->table, details->widget->data.sort.measure) };
	uint32_t *order = table_order(result->table, &sort, NULL);

	list_units(details, result->table, order, sort.measure);
	free(order);
	query_cache_release(result);
}

static void add_rebuild(struct details *details, struct browser *browser, struct trace *trace,
			const char *label)
{
	const struct measure cpu = { .metric = METRIC_CPU };
	const struct measure clock = measure_known_clock(details->table, cpu);
	struct rebuild rebuild;

	if (!rebuild_find(trace, table_key(details->table, details->row).label, clock.metric,
			  &rebuild, browser_progress(browser, "Finding units")))
		text_box_add(&details->box, STYLE_FAINT, label, "not read");
	else if (rebuild.unit_count > 0 && rebuild.total > 0)
		text_box_add(
			&details->box, STYLE_PLAIN, label,
			"%s%s unit%s, %s of %s time, %s of all compiling",
			rebuild.is_lower_bound ? "at least " : "",
			number_count(rebuild.unit_count).text, describe_plural(rebuild.unit_count),
			number_duration(rebuild.time).text,
			clock.metric == METRIC_CPU ? "CPU" : measure_name(clock),
			number_percent(100.0 * (double)rebuild.time / (double)rebuild.total).text);
	else
		text_box_add(&details->box, STYLE_FAINT, label, "no unit is known to include it");
}

static void add_cost_of_touching(struct details *details, struct browser *browser,
				 const struct dataset *dataset)
{
	static const char *const labels[2][2] = { { "rebuilds" }, { "in A", "in B" } };

	text_box_add_heading(&details->box, "Cost of touching it");
	for (size_t side = 0; side < dataset->side_count; side++)
		add_rebuild(details, browser, dataset->traces[side],
			    labels[dataset->side_count > 1][side > 0]);
}

static void add_unit_metadata(struct details *details, const struct dataset *dataset)
{
	for (size_t side = 0; side < dataset->side_count; side++) {
		text_box_add_heading(&details->box, dataset->side_count == 1 ? "Recording"
						    : side == SIDE_A	     ? "Side A"
									     : "Side B");

		label_id unit = table_key(details->table, details->row).label;

		if (dataset->comparison != NULL)
			comparison_own_labels(dataset->comparison, (enum side)side, unit, &unit);
		about_add_metadata(&details->box, dataset->traces[side], unit);
	}
}

static void describe(struct details *details, struct browser *browser, const struct pane *table)
{
	const struct dataset dataset = browser_dataset(browser, table->drill);

	add_names(details);
	source_lines_add(&details->box, browser, table);
	add_figures(details);
	if (table_compares(details->table))
		add_change(details);
	if (label_kind(table_key(details->table, details->row).label) == LABEL_HEADER)
		add_cost_of_touching(details, browser, &dataset);
	if (table->view->by == LABEL_UNIT)
		add_unit_metadata(details, &dataset);
	else if (table->view->by == LABEL_STEP)
		steps_view_add_details(&details->box, &dataset,
				       table_key(details->table, details->row).label);
	else if (!table->view->nested || table->view->by == LABEL_TIMER ||
		 table->view->by == LABEL_DIRECTORY)
		add_units(details, browser, table);
}

static bool prepare(struct browser *browser, struct pane *pane)
{
	const struct pane *table = browser_base_pane(pane);
	struct details details = { .widget = table->table_widget,
				   .table = table_widget_table(table->table_widget),
				   .row = fold_list_row(&table->table_widget->list) };

	if (details.row != ROW_NONE)
		describe(&details, browser, table);
	else
		text_box_add(&details.box, STYLE_FAINT, NULL, "The row is no longer there");
	text_view_set(pane, &details.box);
	return true;
}

static const struct view_ops ops = TEXT_VIEW_OPS(prepare);

static const struct view details_view = {
	.title = "Details",
	.ops = &ops,
	.hints = TEXT_VIEW_HINTS "  V edit  I trace details",
	.is_overlay = true,
};

/* With no row selected, the details are those of the trace. */
void details_open(struct browser *browser)
{
	const struct pane *pane = browser_pane(browser);

	if (table_widget_pin_selection(browser_base_pane(pane)->table_widget) != LABEL_NONE ||
	    pane->view == &details_view)
		panes_toggle_overlay(browser, &details_view);
	else
		about_open(browser);
}
