#include "tui/viewer/actions.h"

#include "tui/viewer/compare_actions.h"
#include "tui/viewer/panes.h"
#include "tui/viewer/save_view.h"
#include "tui/viewer/table_view.h"
#include "tui/viewer/tabs.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

static void go_back(struct browser *browser, struct request request)
{
	if (request.action == ACTION_ESCAPE && browser->mark.place != NULL &&
	    !browser_pane(browser)->view->is_overlay)
		browser->mark.place = NULL;
	else
		stack_pop(browser);
}

static void quit(struct browser *browser, struct request request)
{
	(void)request;
	if (browser_pane(browser)->view->is_overlay)
		stack_pop(browser);
	else
		browser->quit = true;
}

/* The key that opens an overlay also closes it. */
static void toggle_overlay(struct browser *browser, const struct view *view)
{
	if (browser_pane(browser)->view == view)
		stack_pop(browser);
	else
		stack_push(browser, view, browser_pane(browser)->place);
}

static void show_text(struct browser *browser, struct request request)
{
	toggle_overlay(browser, request.action == ACTION_HELP ? &help_view : &about_view);
}

/* The selection is pinned, so that a reload does not put another row in its place. */
static label_id pin_selection(const struct browser *browser)
{
	struct listing *listing = listing_under(browser_pane(browser));

	if (list_row(&listing->list) == ROW_NONE)
		return LABEL_NONE;
	list_select(&listing->list, list_position(&listing->list));
	return table_key(listing_table(listing), list_row(&listing->list)).label;
}

static void show_details(struct browser *browser, struct request request)
{
	(void)request;
	toggle_overlay(browser, pin_selection(browser) != LABEL_NONE ||
						browser_pane(browser)->view == &details_view
					? &details_view
					: &about_view);
}

static void show_growth(struct browser *browser, struct request request)
{
	const label_id label = pin_selection(browser);

	(void)request;
	if (label != LABEL_NONE && label_kind(label) == LABEL_TIMER)
		toggle_overlay(browser, &growth_view);
	else
		browser_say(browser, "Select a timer to plot its growth");
}

static void show_callers(struct browser *browser, struct request request)
{
	const struct pane *pane = browser_pane(browser);
	const label_id label = pin_selection(browser);
	const struct view *view = label != LABEL_NONE ? callers_view(label_kind(label)) : NULL;
	struct place *place = NULL;

	(void)request;
	if (view == NULL)
		browser_say(browser, "Select a timer, function, header or template");
	else if (listing_is_family(listing_under(pane), label))
		browser_say(browser, "Enter lists the family; then select one of it");
	else if ((place = place_with_label(pane->place, label)) != NULL)
		stack_push(browser, view, place);
}

static void flip_setting(struct browser *browser, struct request request)
{
	struct settings settings = browser->settings;

	if (request.action == ACTION_WHOLE_NAMES) {
		browser->settings.whole_names = !settings.whole_names;
	} else if (!browser_pane(browser)->view->has_families) {
		browser_say(browser, "Families are in the Functions and Templates views");
	} else {
		settings.families = !settings.families;
		browser_apply(browser, &settings);
	}
}

static void reload(struct browser *browser, struct request request)
{
	(void)request;
	if (browser_reload(browser))
		browser_say(browser, "Reloaded");
}

static void flip_follow(struct browser *browser, struct request request)
{
	(void)request;
	session_follow(browser->session, !session_follows(browser->session));
}

static void save(struct browser *browser, struct request request)
{
	(void)request;
	saving_begin(browser);
}

static void (*const handlers[ACTION_COUNT])(struct browser *browser, struct request request) = {
	[ACTION_BACK] = go_back,
	[ACTION_ESCAPE] = go_back,
	[ACTION_TRAIL] = drill_along_trail,
	[ACTION_TAB] = tabs_act,
	[ACTION_NEXT_TAB] = tabs_act,
	[ACTION_PREVIOUS_TAB] = tabs_act,
	[ACTION_DETAILS] = show_details,
	[ACTION_ABOUT] = show_text,
	[ACTION_HELP] = show_text,
	[ACTION_CALLERS] = show_callers,
	[ACTION_GROWTH] = show_growth,
	[ACTION_FAMILIES] = flip_setting,
	[ACTION_WHOLE_NAMES] = flip_setting,
	[ACTION_COMPARE] = comparing_toggle,
	[ACTION_SWAP] = comparing_flip,
	[ACTION_HIDE_SMALL] = comparing_flip,
	[ACTION_MARK] = comparing_mark,
	[ACTION_NEXT_TRACE] = comparing_step,
	[ACTION_PREVIOUS_TRACE] = comparing_step,
	[ACTION_SAVE] = save,
	[ACTION_RELOAD] = reload,
	[ACTION_FOLLOW] = flip_follow,
	[ACTION_QUIT] = quit,
};

void actions_perform(struct browser *browser, struct request request)
{
	struct pane *pane = browser_pane(browser);

	if (!pane->view->ops->act(browser, pane, request) && handlers[request.action] != NULL)
		handlers[request.action](browser, request);
}

void actions_move(struct browser *browser, struct request request)
{
	struct pane *pane = browser_pane(browser);

	if (request.action == ACTION_UP || request.action == ACTION_DOWN ||
	    (request.action >= ACTION_PAGE_UP && request.action <= ACTION_SCROLL_DOWN))
		pane->view->ops->act(browser, pane, request);
}
