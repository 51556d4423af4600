#include "tui/views/drill.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/compare/explain/largest_change.h"
#include "tui/browser/headline_state.h"
#include "tui/browser/panes.h"
#include "tui/browser/table_view.h"

#define MAIN_SHARE 0.5
/* Time is concentrated in a child that holds 1/3 of its parent's, and 1/10 of the whole trail's. */
#define LEAST_OF_PARENT 3
#define LEAST_OF_TRAIL 10

static void open_row(struct browser *browser, struct pane *pane, uint32_t row,
		     const struct view *view)
{
	struct drill_path *drill = table_view_drill_path(browser, pane, row);

	if (table_widget_is_family(pane->table_widget,
				   table_key(table_widget_table(pane->table_widget), row).label))
		view = pane->view;
	if (drill != NULL)
		panes_push(browser, view, drill);
}

void drill_to_tree(struct browser *browser, struct pane *pane, uint32_t row)
{
	open_row(browser, pane, row, browser->views->find(LABEL_TIMER, true));
}

void drill_to_timers(struct browser *browser, struct pane *pane, uint32_t row)
{
	open_row(browser, pane, row, browser->views->find(LABEL_TIMER, false));
}

void drill_to_units(struct browser *browser, struct pane *pane, uint32_t row)
{
	if (drill_path_holds(pane->drill, LABEL_UNIT))
		drill_to_tree(browser, pane, row);
	else
		open_row(browser, pane, row, browser->views->find(LABEL_UNIT, false));
}

/* How much of a pane's time lies in named rows rather than in the one in brackets, from 0 to 1. */
static double named_share(const struct table_widget *widget)
{
	const struct table *table = table_widget_table(widget);
	struct measure measure = measure_known(table, (struct measure){ .self = true });
	double named = 0, all = 0;

	for (uint32_t row = 0; row < table_count(table); row++) {
		for (enum side side = SIDE_A; side <= (enum side)table_compares(table); side++) {
			const double amount =
				(double)llabs(table_value(table, row, side, measure).amount);

			all += amount;
			if (label_kind(table_key(table, row).label) != LABEL_REMAINDER)
				named += amount;
		}
	}
	return all > 0 ? named / all : widget->data.result->named_count > 0;
}

/* The row that the headline blames, or ROW_NONE. */
static uint32_t blamed_row(const struct table_widget *widget)
{
	const struct explanation *explanation = table_widget_explanation(widget);

	for (size_t i = 0; explanation != NULL && i < explanation->cause_count; i++)
		if (grouping_lists(widget->data.result->key.by, explanation->causes[i].label))
			return table_find(
				table_widget_table(widget),
				(struct row_key){ explanation->causes[i].label, ROW_NONE, false });
	return ROW_NONE;
}

/* The view of the kind of subject that holds most of the time, else Units. NULL if cancelled. */
static const struct view *best_view(struct browser *browser, struct drill_path *drill)
{
	static const enum label_kind kinds[] = { LABEL_FUNCTION, LABEL_TEMPLATE, LABEL_HEADER,
						 LABEL_DECLARATION };
	const struct dataset dataset = browser_dataset(browser, drill);
	const struct view *best = browser->views->find(LABEL_UNIT, false);
	double best_share = 0;

	for (size_t i = 0; i < COUNT_OF(kinds) && best_share < MAIN_SHARE; i++) {
		if (!dataset_has(&dataset, kinds[i]) || drill_path_holds(drill, kinds[i]))
			continue;

		const struct pane *pane =
			panes_fetch(browser, browser->views->find(kinds[i], false), drill);

		if (pane == NULL)
			return NULL;

		const double share = named_share(pane->table_widget);

		if (blamed_row(pane->table_widget) != ROW_NONE)
			return pane->view;
		if (share > best_share) {
			best = pane->view;
			best_share = share;
		}
	}
	return best;
}

static bool open_subjects(struct browser *browser, struct pane *pane, uint32_t row)
{
	struct drill_path *drill = table_view_drill_path(browser, pane, row);
	const struct view *view = drill != NULL ? best_view(browser, drill) : NULL;

	return view != NULL && panes_push(browser, view, drill);
}

void drill_to_subjects(struct browser *browser, struct pane *pane, uint32_t row)
{
	open_subjects(browser, pane, row);
}

void drill_to_source(struct browser *browser, struct pane *pane, uint32_t row)
{
	struct drill_path *drill = table_view_drill_path(browser, pane, row);
	const struct pane *source =
		drill != NULL
			? panes_fetch(browser, browser->views->find(LABEL_SUBJECT, false), drill)
			: NULL;

	if (source != NULL)
		panes_push(browser,
			   named_share(source->table_widget) >= MAIN_SHARE
				   ? source->view
				   : browser->views->find(LABEL_TIMER, false),
			   drill);
}

/* The child that holds most of a row, or ROW_NONE if the row itself holds more. */
static uint32_t heaviest_child(const struct table_widget *widget, uint32_t row)
{
	const struct table *table = table_widget_table(widget);
	struct measure measure = widget->data.sort.measure;
	uint32_t best = ROW_NONE;

	if (table_compares(table))
		return largest_change_child(table, row, measure);

	struct measure self = measure;

	self.self = true;
	/* A flat list goes by self time, as the largest total merely encloses the rest. */
	measure.self = !widget->data.result->key.nested;

	int64_t most = row == TABLE_TOTAL ? 0 : table_value(table, row, SIDE_A, self).amount;

	for (uint32_t child = row == TABLE_TOTAL ? 0 : row + 1; child < table_count(table);
	     child++) {
		const struct row_key key = table_key(table, child);

		if (key.parent == row && !key.aside &&
		    table_value(table, child, SIDE_A, measure).amount > most) {
			most = table_value(table, child, SIDE_A, measure).amount;
			best = child;
		}
	}
	return best;
}

/* The branch that the user has selected below the first line, or TABLE_TOTAL. */
static uint32_t chosen_branch(const struct fold_list *list)
{
	return list->moved && list->scroll.cursor > 0 &&
			       outline_has_children(&list->outline, fold_list_position(list))
		       ? fold_list_row(list)
		       : TABLE_TOTAL;
}

static int64_t weight_of(const struct table_widget *widget, uint32_t row)
{
	const struct table *table = table_widget_table(widget);
	struct measure measure = widget->data.sort.measure;

	measure.self = false;
	return table_value(table, row, SIDE_A, measure).amount;
}

static uint32_t end_of_heaviest_path(const struct table_widget *widget)
{
	uint32_t row = chosen_branch(&widget->list);

	if (!widget->data.result->key.nested && blamed_row(widget) != ROW_NONE)
		return blamed_row(widget);
	if (row == TABLE_TOTAL && (row = heaviest_child(widget, row)) == ROW_NONE)
		return row;

	const int64_t least = weight_of(widget, row) / LEAST_OF_TRAIL;
	/* In a comparison the trail must reach the timer that the headline blames. */
	const bool may_stop = !table_compares(table_widget_table(widget));

	for (uint32_t next; (next = heaviest_child(widget, row)) != ROW_NONE; row = next)
		if (may_stop &&
		    weight_of(widget, next) < MAX(least, weight_of(widget, row) / LEAST_OF_PARENT))
			break;
	return row;
}

static void arrive_at(struct browser *browser, struct table_widget *widget, uint32_t row)
{
	const uint32_t position = outline_find_row(&widget->list.outline, row);

	if (row == ROW_NONE) {
		browser_say(browser, table_compares(table_widget_table(widget))
					     ? "Nothing changed here"
					     : "Nothing to follow");
	} else if (position == POSITION_NONE) {
		browser_say(browser, "The trail leads to a row that is not listed here");
	} else {
		fold_list_select(&widget->list, position);
		widget->heaviest_end = widget->list.selected;
		if (widget->data.result->key.by != LABEL_UNIT &&
		    widget->data.result->key.by != LABEL_STEP)
			browser_say(browser, "w again goes on into this row");
	}
}

static bool set_families(struct browser *browser, bool families)
{
	struct view_settings settings = browser->settings;

	settings.families = families;
	return families == browser->settings.families || panes_apply_settings(browser, &settings);
}

/* Opens the view in which the row that leads the headline has the headline's figure. */
static bool follow_hotspot(struct browser *browser)
{
	if (headline_state(browser) == NULL)
		return false;
	if (!headline_state_complete(browser))
		return true;

	const struct hotspot *hotspot = &headline_state(browser)->hotspot;
	const label_id lead = hotspot_lead(hotspot);
	struct drill_path *drill = browser_pane(browser)->drill;

	if (lead == LABEL_NONE)
		return false;
	if (hotspot->phase.label != LABEL_NONE)
		drill = drill_path_with_label(drill, hotspot->phase.label, false);

	const bool in_source = label_is_subject(lead) && label_kind(lead) != LABEL_HEADER;
	const struct view *view =
		browser->views->find(in_source ? LABEL_SUBJECT : label_kind(lead), false);
	const struct pane *here = browser_pane(browser);

	if (drill == NULL || (in_source && !set_families(browser, hotspot->members > 0)) ||
	    !((here->view == view && here->drill == drill) || panes_push(browser, view, drill)))
		return true;

	struct table_widget *widget = browser_pane(browser)->table_widget;

	arrive_at(
		browser, widget,
		table_find(table_widget_table(widget), (struct row_key){ lead, ROW_NONE, false }));
	return true;
}

/* In one trace, the next question about a function or a declaration is what was done to it. */
static bool leads_to_timers(const struct pane *pane, label_id label)
{
	return (label_kind(label) == LABEL_FUNCTION || label_kind(label) == LABEL_DECLARATION) &&
	       !table_compares(table_widget_table(pane->table_widget)) &&
	       pane->drill->scope.path_length == 0 && !drill_path_holds(pane->drill, LABEL_TIMER);
}

static bool open_next_stage(struct browser *browser, struct pane *pane, uint32_t row)
{
	const label_id label = table_key(table_widget_table(pane->table_widget), row).label;
	const size_t depth = browser->depth;

	if (grouping_of(pane->view->by)->reads == LABEL_BIT(LABEL_TIMER))
		return open_subjects(browser, pane, row);
	if (leads_to_timers(pane, label))
		drill_to_tree(browser, pane, row);
	else if (pane->view->by == LABEL_UNIT || pane->view->by == LABEL_STEP ||
		 (drill_path_holds(pane->drill, LABEL_UNIT) &&
		  !table_widget_is_family(pane->table_widget, label)))
		browser_say(browser, "The trail ends here");
	else
		open_row(browser, pane, row, browser->views->find(LABEL_UNIT, false));
	return browser->depth > depth;
}

void drill_heaviest_path(struct browser *browser)
{
	struct pane *pane = browser_pane(browser);

	if (pane->table_widget == NULL)
		return;

	const struct fold_list *list = &pane->table_widget->list;
	const bool arrived = fold_list_row(list) != ROW_NONE &&
			     list->outline.identities[fold_list_position(list)] ==
				     pane->table_widget->heaviest_end;

	if (arrived ? !open_next_stage(browser, pane, fold_list_row(list))
		    : chosen_branch(list) == TABLE_TOTAL && follow_hotspot(browser))
		return;

	struct table_widget *widget = browser_pane(browser)->table_widget;

	arrive_at(browser, widget, end_of_heaviest_path(widget));
}
