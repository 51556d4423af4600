#include "tui/viewer/compare_actions.h"

#include <stdlib.h>

#include "tui/browser/panes.h"
#include "tui/browser/table_view.h"

/* Two means of the same runs may differ by this much through rounding. */
#define ROUNDING_NS 1000

static bool refuse_among_marks(struct browser *browser)
{
	const bool marked = browser_pane(browser)->drill->pair != NULL;

	if (marked)
		browser_say(browser, "Two marked rows are being compared; go back first");
	return marked;
}

/* Switches between comparing the paths and adding them up as one build. */
static void toggle_compare(struct browser *browser)
{
	struct view_settings settings = browser->settings;

	settings.compare_mode.compare = !settings.compare_mode.compare;
	if (traces_path_count(browser->traces) < 2)
		browser_say(browser, "Only one path was given; m marks two rows to compare");
	else if (!refuse_among_marks(browser))
		panes_apply_settings(browser, &settings);
}

static void flip_setting(struct browser *browser, enum action action)
{
	struct view_settings settings = browser->settings;
	bool *flag = action == ACTION_SWAP ? &settings.compare_mode.swapped : &settings.hide_small;

	*flag = !*flag;
	if (browser_dataset(browser, browser_pane(browser)->drill).comparison == NULL)
		browser_say(browser, "Nothing is being compared");
	else
		panes_apply_settings(browser, &settings);
}

static void toggle_common(struct browser *browser)
{
	struct view_settings settings = browser->settings;
	struct comparison *comparison =
		browser_dataset(browser, browser_pane(browser)->drill).comparison;

	settings.compare_mode.common = !settings.compare_mode.common;
	if (comparison == NULL)
		browser_say(browser, "Nothing is being compared");
	else if (refuse_among_marks(browser))
		return;
	else if (settings.compare_mode.common &&
		 comparison_shared_units(comparison, NULL)->count == 0)
		browser_say(browser, "The sides have no unit in common");
	else
		panes_apply_settings(browser, &settings);
}

static void step_to_trace(struct browser *browser, enum action action)
{
	const size_t others = traces_path_count(browser->traces) - 1;
	struct view_settings settings = browser->settings;

	if (others < 2 || !settings.compare_mode.compare) {
		browser_say(browser, "That steps through a comparison of three traces or more");
	} else if (!refuse_among_marks(browser)) {
		const size_t steps = action == ACTION_NEXT_TRACE ? 1 : others - 1;

		settings.compare_mode.other =
			(settings.compare_mode.other - 1 + steps) % others + 1;
		panes_apply_settings(browser, &settings);
	}
}

/* Translates a drill path from a comparison's joint labels into one side's own labels. */
static struct drill_path *own_drill_path(struct browser *browser,
					 const struct comparison *comparison, enum side side,
					 const struct drill_path *joint)
{
	struct scope scope = comparison_own_scope(comparison, side, &joint->scope);

	return drill_path_of_scope(browser->root, &scope);
}

/*
 * Does the drill path keep exactly the row's time? It may not: a compared row can join several
 * clones, or lie on a path from which the comparison left out some timers.
 */
static bool holds_row(struct browser *browser, struct trace *trace, const struct drill_path *drill,
		      const struct figures *row)
{
	const struct query query = { .by = LABEL_UNIT, .scope = drill->scope };
	struct rows *rows = query_run(trace, &query, browser_progress(browser, "Marking"));

	if (rows == NULL)
		return false;

	const bool holds =
		llabs(saturating_subtract(rows_total(rows)->elapsed, row->elapsed)) <=
			ROUNDING_NS &&
		llabs(saturating_subtract(rows_total(rows)->cpu, row->cpu)) <= ROUNDING_NS;

	rows_free(rows);
	if (!holds)
		browser_say(browser, "This row joins several; c shows them apart, to be marked");
	return holds;
}

/* In a comparison a row stands for side B, unless only A has it. */
static struct row_mark mark_of_selection(struct browser *browser, const struct pane *pane)
{
	const struct table *table = table_widget_table(pane->table_widget);
	const uint32_t row = fold_list_row(&pane->table_widget->list);
	const label_id label = row != ROW_NONE ? table_key(table, row).label : LABEL_NONE;
	const struct dataset dataset = browser_dataset(browser, pane->drill);

	if (label == LABEL_NONE || !(label_is_subject(label) || label_kind(label) == LABEL_UNIT ||
				     label_kind(label) == LABEL_FILE)) {
		browser_say(browser,
			    "Mark a unit, file, function, header, template or declaration");
		return (struct row_mark){ 0 };
	}
	if (pane->view->nested) {
		browser_say(browser, "A row of a chain cannot be marked; go back to its own view");
		return (struct row_mark){ 0 };
	}
	if (table_widget_is_family(pane->table_widget, label) ||
	    (pane->drill->family != LABEL_NONE && pane->table_widget->data.members == NULL)) {
		browser_say(browser, "A family cannot be marked, only one of its members");
		return (struct row_mark){ 0 };
	}

	const enum side side =
		table_compares(table) && table_figures(table, row, SIDE_B, false) != NULL ? SIDE_B
											  : SIDE_A;
	struct drill_path *drill = table_view_drill_path(browser, pane, row);

	if (drill == NULL || dataset.comparison == NULL)
		return (struct row_mark){ dataset.indexes[side], drill, label, pane->drill };
	drill = own_drill_path(browser, dataset.comparison, side, drill);
	if (!holds_row(browser, dataset.traces[side], drill,
		       table_figures(table, row, side, false)))
		drill = NULL;
	return (struct row_mark){ dataset.indexes[side], drill, label, pane->drill };
}

/* The first mark is side A, also while the sides of the traces are swapped. */
static void compare_marks(struct browser *browser, struct row_mark first, struct row_mark second)
{
	const bool swapped = browser->settings.compare_mode.swapped;

	if (panes_push(browser, browser->views->find(LABEL_TIMER, true),
		       drill_path_of_marks(browser->root, swapped ? second : first,
					   swapped ? first : second)))
		browser->mark.drill = NULL;
}

static void mark_row(struct browser *browser)
{
	const struct pane *pane = browser_pane(browser);

	if (pane->table_widget == NULL || refuse_among_marks(browser))
		return;

	const struct row_mark first = browser->mark, mark = mark_of_selection(browser, pane);

	if (mark.drill == NULL)
		return;
	if (first.drill == NULL)
		browser->mark = mark;
	else if (first.label == mark.label && first.trace == mark.trace &&
		 first.chosen_in == mark.chosen_in)
		browser->mark.drill = NULL;
	else
		compare_marks(browser, first, mark);
}

bool compare_actions_act(struct browser *browser, enum action action)
{
	if (action == ACTION_COMPARE)
		toggle_compare(browser);
	else if (action == ACTION_SWAP || action == ACTION_HIDE_SMALL)
		flip_setting(browser, action);
	else if (action == ACTION_COMMON)
		toggle_common(browser);
	else if (action == ACTION_NEXT_TRACE || action == ACTION_PREVIOUS_TRACE)
		step_to_trace(browser, action);
	else if (action == ACTION_MARK)
		mark_row(browser);
	else
		return false;
	return true;
}
