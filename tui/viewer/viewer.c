#include "tui/viewer/viewer.h"

#include <stdlib.h>

#include "tui/browser/headline_state.h"
#include "tui/browser/panes.h"
#include "tui/table/table_widget.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/viewer/actions.h"
#include "tui/viewer/frame.h"
#include "tui/viewer/opening.h"

/* A refresh that takes under a second shows no progress. */
#define REFRESH_QUIET_TICKS 20

struct compare_mode viewer_first_compare_mode(const struct viewer_options *options)
{
	return (struct compare_mode){ .compare = options->compare,
				      .other = 1,
				      .common = options->common };
}

struct browser *viewer_new(const struct viewer_options *options, const struct view_set *views,
			   struct traces *traces, const struct viewer_host *host)
{
	struct browser *browser = xcalloc(1, sizeof(*browser));

	browser->options = options;
	browser->views = views;
	browser->traces = traces;
	browser->host = host;
	browser->root = drill_path_root();
	browser->stamp = 1;
	browser->settings =
		(struct view_settings){ .compare_mode = viewer_first_compare_mode(options),
					.sort = options->sort,
					.sort_chosen = options->sort_chosen,
					.scaffolding = options->scaffolding,
					.families = options->query.relabel != NULL };
	return browser;
}

static void close_inner(struct browser *browser)
{
	struct traces *traces = browser->inner->traces;

	viewer_free(browser->inner);
	traces_free(traces);
	browser->inner = NULL;
}

void viewer_free(struct browser *browser)
{
	if (browser->inner != NULL)
		close_inner(browser);
	panes_free(browser);
	query_cache_free(&browser->cache);
	drill_path_free(browser->root);
	pattern_free(browser->search_pattern);
	free(browser->notice);
	free(browser);
}

/* Elapsed time is only the default, so replacing it needs no notice. */
static void say_if_unmeasured(struct browser *browser)
{
	const struct table_data *data = &browser_pane(browser)->table_widget->data;
	struct measure asked = browser->options->sort.measure;

	asked.self = data->sort.measure.self; /* which the view may choose */
	if (asked.metric != METRIC_ELAPSED && !measure_equal(asked, data->sort.measure))
		browser_say(browser, "Sorted by %s, as %s was not measured",
			    describe_measure(data->sort.measure), describe_measure(asked));
}

bool viewer_start(struct browser *browser, char **error)
{
	const struct query *query = &browser->options->query;
	const bool whole = scope_is_whole(&query->scope);
	struct drill_path *drill =
		whole ? browser->root : drill_path_of_scope(browser->root, &query->scope);

	*error = NULL;
	if (!panes_push(browser, browser->views->find(query->by, query->nested), drill))
		return false;
	opening_choose(browser);
	headline_state_update(browser);
	if (browser_pane(browser)->table_widget == NULL)
		return true;
	say_if_unmeasured(browser);
	if (whole || traces_follows(browser->traces) ||
	    table_matched(table_widget_table(browser_pane(browser)->table_widget)))
		return true;

	char *scope = describe_scope(&query->scope);

	*error = xasprintf("nothing matches %s", scope);
	free(scope);
	return false;
}

void viewer_open_inner(struct browser *browser, const struct viewer_options *options,
		       const struct view_set *views)
{
	struct traces *traces = traces_new(options->paths, options->path_count, false);
	const struct compare_mode compare_mode = viewer_first_compare_mode(options);
	char *error = NULL;

	browser->inner = viewer_new(options, views, traces, browser->host);
	browser->inner->is_inner = true;
	if (traces_load(traces, &compare_mode, browser_progress(browser, "Reading"), &error) &&
	    viewer_start(browser->inner, &error))
		return;
	close_inner(browser);
	browser_say(browser, "%s", error != NULL ? error : "Cancelled");
	free(error);
}

struct browser *viewer_shown(struct browser *browser)
{
	return browser->inner != NULL ? browser->inner : browser;
}

static void end_task(struct browser *browser)
{
	if (browser->task.cancelled)
		browser_say(browser, "Cancelled");
	browser->task = (struct task){ 0 };
	panes_trim(browser);
}

void viewer_refresh(struct browser *browser)
{
	browser = viewer_shown(browser);
	browser->task.quiet_ticks = REFRESH_QUIET_TICKS;
	if (panes_reload(browser))
		opening_choose(browser);
	headline_state_update(browser);

	const bool cancelled = browser->task.cancelled;

	end_task(browser);
	if (cancelled) {
		traces_follow(browser->traces, false);
		browser_say(browser, "No longer following; F resumes");
	}
}

/* The selection can be moved while a prompt is open. */
static bool moves_up_or_down(enum action action)
{
	return action == ACTION_UP || action == ACTION_DOWN ||
	       (action >= ACTION_PAGE_UP && action <= ACTION_SCROLL_DOWN);
}

void viewer_press(struct browser *browser, struct key_event event)
{
	if (event.key == 0)
		return;
	if (browser->inner != NULL) {
		viewer_press(browser->inner, event);
		browser->quit = browser->inner->quit;
		if (browser->inner->left)
			close_inner(browser);
		return;
	}
	free(browser->notice);
	browser->notice = NULL;
	browser->touched = true;

	struct pane *pane = browser_pane(browser);
	const struct action_request request =
		event.key == PRESS_CLICK
			? canvas_request_at(browser->host->canvas, event.x, event.y)
			: keys_request(event.key);

	if (browser->prompt.ops != NULL) {
		if (!prompt_press(&browser->prompt, browser, event.key) &&
		    moves_up_or_down(request.action))
			pane->view->ops->act(browser, pane, request);
	} else if (!pane->view->ops->act(browser, pane, request)) {
		actions_perform(browser, request);
	}
	headline_state_update(browser);
	end_task(browser);
}

void viewer_settle(struct browser *browser)
{
	browser = viewer_shown(browser);
	browser->task.yields = true;
	prompt_settle(&browser->prompt, browser);
	end_task(browser);
}

bool viewer_idle(struct browser *browser)
{
	const bool changed = headline_state_idle(viewer_shown(browser));

	end_task(viewer_shown(browser));
	return changed;
}

void viewer_draw(struct browser *browser)
{
	frame_draw(viewer_shown(browser));
}

bool viewer_has_quit(const struct browser *browser)
{
	return browser->quit;
}
