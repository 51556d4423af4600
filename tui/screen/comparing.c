#include "tui/screen/comparing.h"

#include "tui/screen/listing.h"
#include "tui/screen/stack.h"
#include "tui/views/views.h"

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
	if (listing_is_family(pane->listing, label) ||
	    (pane->place->family != LABEL_NONE && pane->listing->digest.members == NULL)) {
		browser_say(browser, "A family cannot be marked, only one of its members");
		return (struct mark){ 0 };
	}

	const bool in_b = table_compares(table) && table_figures(table, row, SIDE_B, false) != NULL;

	return (struct mark){ origin.indexes[in_b], listing_place_of_row(browser, pane, row),
			      label };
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
	else if (first.place == mark.place && first.trace == mark.trace)
		browser->mark.place = NULL;
	else
		compare_marks(browser, first, mark);
}
