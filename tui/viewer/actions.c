#include "tui/viewer/actions.h"

#include "tui/browser/panes.h"
#include "tui/browser/save_view.h"
#include "tui/viewer/compare_actions.h"
#include "tui/viewer/tabs.h"

static void flip_families(struct browser *browser)
{
	struct view_settings settings = browser->settings;

	settings.families = !settings.families;
	if (browser_pane(browser)->view->has_families)
		panes_apply_settings(browser, &settings);
	else
		browser_say(browser, "Families are in the Functions, Templates and Source views");
}

static void flip_scaffolding(struct browser *browser)
{
	struct view_settings settings = browser->settings;

	settings.scaffolding = !settings.scaffolding;
	if (panes_apply_settings(browser, &settings))
		browser_say(browser, "Pass managers and recursion are %s",
			    settings.scaffolding ? "shown; Z folds them" : "folded");
}

void actions_perform(struct browser *browser, struct action_request request)
{
	const enum action action = request.action;
	const bool in_overlay = browser_pane(browser)->view->is_overlay;
	const bool goes_back = action == ACTION_ESCAPE || action == ACTION_BACK;

	if (tabs_act(browser, request) || compare_actions_act(browser, action))
		return;
	if (browser->views->open[action] != NULL)
		browser->views->open[action](browser);
	else if (action == ACTION_ESCAPE && browser->mark.drill != NULL && !in_overlay)
		browser->mark.drill = NULL;
	else if (goes_back && browser->is_inner && browser->depth == 1)
		browser->left = true;
	else if (goes_back || (action == ACTION_QUIT && in_overlay))
		panes_pop(browser);
	else if (action == ACTION_QUIT)
		browser->quit = true;
	else if (action == ACTION_FAMILIES)
		flip_families(browser);
	else if (action == ACTION_SCAFFOLDING)
		flip_scaffolding(browser);
	else if (action == ACTION_WHOLE_NAMES)
		browser->settings.whole_names = !browser->settings.whole_names;
	else if (action == ACTION_SAVE)
		save_view_begin(browser);
	else if (action == ACTION_FOLLOW)
		traces_follow(browser->traces, !traces_follows(browser->traces));
	else if (action == ACTION_RELOAD && panes_reload(browser))
		browser_say(browser, "Reloaded");
}
