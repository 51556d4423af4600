#include "tui/views/drill.h"

#include <stdlib.h>

#include "common/compare/explain/largest_change.h"
#include "tui/viewer/panes.h"
#include "tui/viewer/table_view.h"
#include "tui/views/views.h"

static void open_row(struct browser *browser, struct pane *pane, uint32_t row,
		     const struct view *view)
{
	struct place *place = listing_place_of_row(browser, pane, row);

	if (listing_is_family(pane->listing, table_key(listing_table(pane->listing), row).label))
		view = pane->view;
	if (place != NULL)
		stack_push(browser, view, place);
}

void drill_to_tree(struct browser *browser, struct pane *pane, uint32_t row)
{
	open_row(browser, pane, row, &tree_view);
}

void drill_to_timers(struct browser *browser, struct pane *pane, uint32_t row)
{
	open_row(browser, pane, row, &timers_view);
}

void drill_to_units(struct browser *browser, struct pane *pane, uint32_t row)
{
	open_row(browser, pane, row,
		 place_holds(pane->place, LABEL_UNIT) ? &tree_view : &units_view);
}

/* How much of a pane's time lies in named rows rather than in the one in brackets, from 0 to 1. */
static double named_share(const struct listing *listing)
{
	const struct table *table = listing_table(listing);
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
	return all > 0 ? named / all : listing->digest.answer->named_count > 0;
}

/* The row that the headline blames, or ROW_NONE. */
static uint32_t blamed_row(const struct listing *listing)
{
	const struct explanation *explanation = listing_explanation(listing);

	for (size_t i = 0; explanation != NULL && i < explanation->cause_count; i++)
		if (label_kind(explanation->causes[i].label) == listing->digest.answer->question.by)
			return table_find(
				listing_table(listing),
				(struct row_key){ explanation->causes[i].label, ROW_NONE, false });
	return ROW_NONE;
}

/* The kind of subject that accounts for most of the place, else its units. NULL if cancelled. */
static const struct view *best_view(struct browser *browser, struct place *place)
{
	static const struct view *const choices[] = { &functions_view, &templates_view,
						      &headers_view };
	const struct origin origin = browser_origin(browser, place);
	const struct view *best = &units_view;
	double best_share = 0;

	for (size_t i = 0; i < COUNT_OF(choices) && best_share < 0.5; i++) {
		if (!origin_has(&origin, choices[i]->by) || place_holds(place, choices[i]->by))
			continue;

		const struct pane *pane = stack_fetch(browser, choices[i], place);

		if (pane == NULL)
			return NULL;

		const double share = named_share(pane->listing);

		if (blamed_row(pane->listing) != ROW_NONE)
			return choices[i];
		if (share > best_share) {
			best = choices[i];
			best_share = share;
		}
	}
	return best;
}

static bool open_subjects(struct browser *browser, struct pane *pane, uint32_t row)
{
	struct place *place = listing_place_of_row(browser, pane, row);
	const struct view *view = place != NULL ? best_view(browser, place) : NULL;

	return view != NULL && stack_push(browser, view, place);
}

void drill_to_subjects(struct browser *browser, struct pane *pane, uint32_t row)
{
	open_subjects(browser, pane, row);
}

/* The child that holds most of a row, or ROW_NONE if the row itself holds more. */
static uint32_t heaviest_child(const struct listing *listing, uint32_t row)
{
	const struct table *table = listing_table(listing);
	struct measure measure = listing->digest.sort.measure;
	uint32_t best = ROW_NONE;

	if (table_compares(table))
		return largest_change_child(table, row, measure);

	struct measure self = measure;

	self.self = true;
	/* In a flat list, the largest total is only what encloses the rest. */
	measure.self = !listing->digest.answer->question.nested;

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

/* From the top, unless the user has chosen a branch. */
static uint32_t end_of_trail(const struct listing *listing)
{
	const struct list *list = &listing->list;
	const uint32_t selected = list_row(list);
	const bool chosen = selected != ROW_NONE && list->scroll.cursor > 0 &&
			    outline_has_children(&list->outline, list_position(list));
	uint32_t row = chosen ? selected : TABLE_TOTAL;

	if (!listing->digest.answer->question.nested && blamed_row(listing) != ROW_NONE)
		return blamed_row(listing);

	for (uint32_t next; (next = heaviest_child(listing, row)) != ROW_NONE;)
		row = next;
	return row;
}

static void select_end_of_trail(struct browser *browser, struct listing *listing)
{
	const uint32_t row = end_of_trail(listing);
	const uint32_t position = outline_find_row(&listing->list.outline, row);

	if (row == ROW_NONE) {
		browser_say(browser, table_compares(listing_table(listing)) ? "Nothing changed here"
									    : "Nothing to follow");
	} else if (position == POSITION_NONE) {
		browser_say(browser, "The trail leads to a row that is not listed here");
	} else {
		list_select(&listing->list, position);
		listing->trail_end = listing->list.selected;
		if (listing->digest.answer->question.by != LABEL_UNIT)
			browser_say(browser, "w again goes on into this row");
	}
}

static bool open_next_stage(struct browser *browser, struct pane *pane, uint32_t row)
{
	const label_id label = table_key(listing_table(pane->listing), row).label;
	const size_t depth = browser->depth;

	if (pane->view->by == LABEL_TIMER || pane->view->by == LABEL_GROUP)
		return open_subjects(browser, pane, row);
	if (pane->view->by == LABEL_UNIT ||
	    (place_holds(pane->place, LABEL_UNIT) && !listing_is_family(pane->listing, label)))
		browser_say(browser, "The trail ends here");
	else
		open_row(browser, pane, row, &units_view);
	return browser->depth > depth;
}

void drill_along_trail(struct browser *browser, struct request request)
{
	struct pane *pane = browser_pane(browser);

	(void)request;
	if (pane->listing == NULL)
		return;

	const struct list *list = &pane->listing->list;
	const bool arrived =
		list_row(list) != ROW_NONE &&
		list->outline.identities[list_position(list)] == pane->listing->trail_end;

	if (!arrived || open_next_stage(browser, pane, list_row(list)))
		select_end_of_trail(browser, browser_pane(browser)->listing);
}
