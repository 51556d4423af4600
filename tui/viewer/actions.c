#include "tui/viewer/actions.h"

#include "tui/viewer/compare_actions.h"
#include "tui/viewer/panes.h"
#include "tui/viewer/save_view.h"
#include "tui/viewer/tabs.h"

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
	[ACTION_TAB] = tabs_act,
	[ACTION_SELECT_TAB] = tabs_act,
	[ACTION_NEXT_TAB] = tabs_act,
	[ACTION_PREVIOUS_TAB] = tabs_act,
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
	if (browser->views->open[request.action] != NULL)
		browser->views->open[request.action](browser);
	else if (handlers[request.action] != NULL)
		handlers[request.action](browser, request);
}
