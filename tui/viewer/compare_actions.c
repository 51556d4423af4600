#include "tui/viewer/compare_actions.h"

#include <stdlib.h>

#include "tui/viewer/panes.h"
#include "tui/viewer/table_view.h"
#include "tui/views/views.h"

/* By which two means of the same runs may differ. */
#define ROUNDING_NS 1000

static bool refuse_among_marks(struct browser *browser)
{
	const bool marked = browser_pane(browser)->place->pair != NULL;

	if (marked)
		browser_say(browser, "Two marked rows are being compared; go back first");
	return marked;
}

void comparing_toggle(struct browser *browser, struct request request)
{
	struct settings settings = browser->settings;

	(void)request;
	settings.viewpoint.compare = !settings.viewpoint.compare;
	if (session_path_count(browser->session) < 2)
		browser_say(browser, "Only one path was given; m marks two rows to compare");
	else if (!refuse_among_marks(browser))
		browser_apply(browser, &settings);
}

void comparing_flip(struct browser *browser, struct request request)
{
	struct settings settings = browser->settings;
	bool *flag =
		request.action == ACTION_SWAP ? &settings.viewpoint.swapped : &settings.hide_small;

	*flag = !*flag;
	if (browser_origin(browser, browser_pane(browser)->place).comparison == NULL)
		browser_say(browser, "Nothing is being compared");
	else
		browser_apply(browser, &settings);
}

void comparing_step(struct browser *browser, struct request request)
{
	const size_t others = session_path_count(browser->session) - 1;
	struct settings settings = browser->settings;

	if (others < 2 || !settings.viewpoint.compare) {
		browser_say(browser, "That steps through a comparison of three traces or more");
	} else if (!refuse_among_marks(browser)) {
		const size_t steps = request.action == ACTION_NEXT_TRACE ? 1 : others - 1;

		settings.viewpoint.other = (settings.viewpoint.other - 1 + steps) % others + 1;
		browser_apply(browser, &settings);
	}
}

static label_id own_label(const struct comparison *comparison, enum side side, label_id joint)
{
	label_id own = joint;

	return comparison_own_labels(comparison, side, joint, &own) > 0 ? own : joint;
}

/* The same place in one side's own names, where a comparison has given joint ones. */
static struct place *own_place(struct browser *browser, const struct comparison *comparison,
			       enum side side, const struct place *joint)
{
	struct scope scope = joint->scope;

	for (size_t i = 0; i < scope.term_count; i++)
		if (scope.terms[i].label != LABEL_NONE)
			scope.terms[i].label = own_label(comparison, side, scope.terms[i].label);
	return place_of_scope(browser->root, &scope);
}

/* No one name may stand for the row: it can join clones, or lie on a path with timers left out. */
static bool holds_row(struct browser *browser, struct trace *trace, const struct place *place,
		      const struct figures *row)
{
	const struct query query = { .by = LABEL_UNIT, .scope = place->scope };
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
static struct mark mark_of_selection(struct browser *browser, const struct pane *pane)
{
	const struct table *table = listing_table(pane->listing);
	const uint32_t row = list_row(&pane->listing->list);
	const label_id label = row != ROW_NONE ? table_key(table, row).label : LABEL_NONE;
	const struct origin origin = browser_origin(browser, pane->place);

	if (label == LABEL_NONE || !(label_is_subject(label) || label_kind(label) == LABEL_UNIT ||
				     label_kind(label) == LABEL_FILE)) {
		browser_say(browser, "Mark a unit, file, function, header or template");
		return (struct mark){ 0 };
	}
	if (pane->view->nested) {
		browser_say(browser, "A row of a chain cannot be marked; go back to its own view");
		return (struct mark){ 0 };
	}
	if (listing_is_family(pane->listing, label) ||
	    (pane->place->family != LABEL_NONE && pane->listing->digest.members == NULL)) {
		browser_say(browser, "A family cannot be marked, only one of its members");
		return (struct mark){ 0 };
	}

	const enum side side =
		table_compares(table) && table_figures(table, row, SIDE_B, false) != NULL ? SIDE_B
											  : SIDE_A;
	struct place *place = listing_place_of_row(browser, pane, row);

	if (place == NULL || origin.comparison == NULL)
		return (struct mark){ origin.indexes[side], place, label, pane->place };
	place = own_place(browser, origin.comparison, side, place);
	if (!holds_row(browser, origin.traces[side], place, table_figures(table, row, side, false)))
		place = NULL;
	return (struct mark){ origin.indexes[side], place, label, pane->place };
}

/* The first mark is side A, also while the sides of the traces are swapped. */
static void compare_marks(struct browser *browser, struct mark first, struct mark second)
{
	const bool swapped = browser->settings.viewpoint.swapped;

	if (stack_push(browser, &tree_view,
		       place_of_marks(browser->root, swapped ? second : first,
				      swapped ? first : second)))
		browser->mark.place = NULL;
}

void comparing_mark(struct browser *browser, struct request request)
{
	const struct pane *pane = browser_pane(browser);

	(void)request;
	if (pane->listing == NULL || refuse_among_marks(browser))
		return;

	const struct mark first = browser->mark, mark = mark_of_selection(browser, pane);

	if (mark.place == NULL)
		return;
	if (first.place == NULL)
		browser->mark = mark;
	else if (first.label == mark.label && first.trace == mark.trace &&
		 first.chosen_in == mark.chosen_in)
		browser->mark.place = NULL;
	else
		compare_marks(browser, first, mark);
}
