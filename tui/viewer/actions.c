#include "tui/viewer/actions.h"

#include "tui/viewer/compare_actions.h"
#include "tui/viewer/panes.h"
#include "tui/viewer/save_view.h"
#include "tui/viewer/table_view.h"
#include "tui/viewer/tabs.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

static void go_back(struct browser *browser, struct action_request request)
{
	if (request.action == ACTION_ESCAPE && browser->mark.drill != NULL &&
	    !browser_pane(browser)->view->is_overlay)
		browser->mark.drill = NULL;
	else
		panes_pop(browser);
}

static void quit(struct browser *browser, struct action_request request)
{
	(void)request;
	if (browser_pane(browser)->view->is_overlay)
		panes_pop(browser);
	else
		browser->quit = true;
}

/* The key that opens an overlay also closes it. */
static void toggle_overlay(struct browser *browser, const struct view *view)
{
	if (browser_pane(browser)->view == view)
		panes_pop(browser);
	else
		panes_push(browser, view, browser_pane(browser)->drill);
}

static void show_text(struct browser *browser, struct action_request request)
{
	toggle_overlay(browser, request.action == ACTION_HELP ? &help_view : &about_view);
}

/* The selection is pinned, so that a reload does not put another row in its place. */
static label_id pin_selection(const struct browser *browser)
{
	struct table_widget *widget = table_view_under(browser_pane(browser));

	if (fold_list_row(&widget->list) == ROW_NONE)
		return LABEL_NONE;
	fold_list_select(&widget->list, fold_list_position(&widget->list));
	return table_key(table_widget_table(widget), fold_list_row(&widget->list)).label;
}

static void show_details(struct browser *browser, struct action_request request)
{
	(void)request;
	toggle_overlay(browser, pin_selection(browser) != LABEL_NONE ||
						browser_pane(browser)->view == &details_view
					? &details_view
					: &about_view);
}

static void show_growth(struct browser *browser, struct action_request request)
{
	const label_id label = pin_selection(browser);

	(void)request;
	if (label != LABEL_NONE && label_kind(label) == LABEL_TIMER)
		toggle_overlay(browser, &growth_view);
	else
		browser_say(browser, "Select a timer to plot its growth");
}

static void show_callers(struct browser *browser, struct action_request request)
{
	const struct pane *pane = browser_pane(browser);
	const label_id label = pin_selection(browser);
	const struct view *view = label != LABEL_NONE ? callers_view(label_kind(label)) : NULL;
	struct drill_path *drill = NULL;

	(void)request;
	if (view == NULL)
		browser_say(browser, "Select a timer, function, header or template");
	else if (table_widget_is_family(table_view_under(pane), label))
		browser_say(browser, "Enter lists the family; then select one of it");
	else if ((drill = drill_path_with_label(pane->drill, label)) != NULL)
		panes_push(browser, view, drill);
}

static void flip_setting(struct browser *browser, struct action_request request)
{
	struct view_settings settings = browser->settings;

	if (request.action == ACTION_WHOLE_NAMES) {
		browser->settings.whole_names = !settings.whole_names;
	} else if (!browser_pane(browser)->view->has_families) {
		browser_say(browser, "Families are in the Functions and Templates views");
	} else {
		settings.families = !settings.families;
		panes_apply_settings(browser, &settings);
	}
}

static void reload(struct browser *browser, struct action_request request)
{
	(void)request;
	if (panes_reload(browser))
		browser_say(browser, "Reloaded");
}

static void flip_follow(struct browser *browser, struct action_request request)
{
	(void)request;
	traces_follow(browser->traces, !traces_follows(browser->traces));
}

static void save(struct browser *browser, struct action_request request)
{
	(void)request;
	save_view_begin(browser);
}

static void (*const handlers[ACTION_COUNT])(struct browser *browser,
					    struct action_request request) = {
	[ACTION_BACK] = go_back,
	[ACTION_ESCAPE] = go_back,
	[ACTION_HEAVIEST_PATH] = drill_heaviest_path,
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
	[ACTION_COMPARE] = compare_actions_toggle,
	[ACTION_SWAP] = compare_actions_flip,
	[ACTION_HIDE_SMALL] = compare_actions_flip,
	[ACTION_MARK] = compare_actions_mark,
	[ACTION_NEXT_TRACE] = compare_actions_step,
	[ACTION_PREVIOUS_TRACE] = compare_actions_step,
	[ACTION_SAVE] = save,
	[ACTION_RELOAD] = reload,
	[ACTION_FOLLOW] = flip_follow,
	[ACTION_QUIT] = quit,
};

void actions_perform(struct browser *browser, struct action_request request)
{
	struct pane *pane = browser_pane(browser);

	if (!pane->view->ops->act(browser, pane, request) && handlers[request.action] != NULL)
		handlers[request.action](browser, request);
}

void actions_move(struct browser *browser, struct action_request request)
{
	struct pane *pane = browser_pane(browser);

	if (request.action == ACTION_UP || request.action == ACTION_DOWN ||
	    (request.action >= ACTION_PAGE_UP && request.action <= ACTION_SCROLL_DOWN))
		pane->view->ops->act(browser, pane, request);
}
