#include "tui/viewer/viewer.h"

#include <stdlib.h>

#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/viewer/actions.h"
#include "tui/viewer/frame.h"
#include "tui/viewer/panes.h"
#include "tui/viewer/table_view.h"
#include "tui/viewer/tabs.h"

/* A refresh that takes under a second shows no progress. */
#define REFRESH_QUIET_TICKS 20

static bool tick(void *context, size_t done, size_t total)
{
	struct browser *browser = context;
	const struct viewer_host *host = browser->host;
	struct task *task = &browser->task;

	if (host->ended(host->context) || (task->yields && host->key_waiting(host->context)))
		return false;
	if (task->quiet_ticks > 0) {
		task->quiet_ticks--;
		return true;
	}
	if (task->yields)
		frame_draw_typing(browser);
	else
		frame_draw_progress(host->canvas, task->activity, done, total);
	host->show(host->context);
	task->cancelled |= !task->yields && host->cancels(host->context);
	return !task->cancelled;
}

const struct progress *browser_progress(struct browser *browser, const char *activity)
{
	browser->task.activity = activity;
	browser->task.progress = (struct progress){ tick, browser };
	return &browser->task.progress;
}

struct compare_mode viewer_first_compare_mode(const struct viewer_options *options)
{
	return (struct compare_mode){ .compare = options->compare, .other = 1 };
}

struct browser *viewer_new(const struct viewer_options *options, struct traces *traces,
			   const struct viewer_host *host)
{
	struct browser *browser = xcalloc(1, sizeof(*browser));

	browser->options = options;
	browser->traces = traces;
	browser->host = host;
	browser->root = drill_path_root();
	browser->stamp = 1;
	browser->settings =
		(struct view_settings){ .compare_mode = viewer_first_compare_mode(options),
					.sort = options->sort,
					.families = options->query.relabel != NULL };
	return browser;
}

void viewer_free(struct browser *browser)
{
	panes_free(browser);
	query_cache_free(&browser->cache);
	drill_path_free(browser->root);
	pattern_free(browser->search_pattern);
	free(browser->notice);
	free(browser);
}

/* Elapsed time is only the default, so no word is due when another clock stands in for it. */
static void say_if_unmeasured(struct browser *browser)
{
	const struct table_data *data = &browser_pane(browser)->table_widget->data;
	const struct measure asked = browser->options->sort.measure;

	if (asked.metric != METRIC_ELAPSED && !measure_equal(asked, data->sort.measure))
		browser_say(browser, "Sorted by %s, as %s was not measured",
			    measure_name(data->sort.measure), measure_name(asked));
}

bool viewer_start(struct browser *browser, char **error)
{
	const struct query *query = &browser->options->query;
	const bool whole = scope_is_whole(&query->scope);
	struct drill_path *drill =
		whole ? browser->root : drill_path_of_scope(browser->root, &query->scope);

	*error = NULL;
	if (!panes_push(browser, tabs_view_of(query), drill))
		return false;
	say_if_unmeasured(browser);
	if (whole || traces_follows(browser->traces) ||
	    table_matched(table_widget_table(browser_pane(browser)->table_widget)))
		return true;

	char *scope = describe_scope(&query->scope);

	*error = xasprintf("nothing matches %s", scope);
	free(scope);
	return false;
}

struct pane *browser_pane(const struct browser *browser)
{
	return browser->depth > 0 ? browser->stack[browser->depth - 1] : NULL;
}

struct dataset browser_dataset(const struct browser *browser, const struct drill_path *drill)
{
	return traces_dataset(browser->traces, &browser->settings.compare_mode, drill);
}

void browser_say(struct browser *browser, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *raw = xvasprintf(format, arguments);
	va_end(arguments);
	free(browser->notice);
	browser->notice = printable(raw);
	free(raw);
}

static bool report(struct browser *browser, char *error)
{
	if (error != NULL)
		browser_say(browser, "%s", error);
	free(error);
	return false;
}

bool panes_apply_settings(struct browser *browser, const struct view_settings *settings)
{
	const struct view_settings before = browser->settings;
	char *error = NULL;

	if (!traces_load(browser->traces, &settings->compare_mode,
			 browser_progress(browser, "Reading"), &error))
		return report(browser, error);
	browser->settings = *settings;
	browser->stamp++;
	if (panes_prepare(browser, browser_pane(browser)))
		return true;
	browser->settings = before;
	browser->stamp++;
	return false;
}

bool panes_reload(struct browser *browser)
{
	char *error = NULL;

	if (!traces_reload(browser->traces, browser_progress(browser, "Reading"), &error))
		return report(browser, error);
	browser->stamp++;
	panes_drop_stale(browser);

	const bool prepared = panes_prepare(browser, browser_pane(browser));

	panes_drop_stale(browser);
	return prepared;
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
	browser->task.quiet_ticks = REFRESH_QUIET_TICKS;
	panes_reload(browser);

	const bool cancelled = browser->task.cancelled;

	end_task(browser);
	if (cancelled) {
		traces_follow(browser->traces, false);
		browser_say(browser, "No longer following; F resumes");
	}
}

void viewer_press(struct browser *browser, struct key_event event)
{
	if (event.key == 0)
		return;
	free(browser->notice);
	browser->notice = NULL;

	const bool typing = browser->prompt.ops != NULL;
	const struct action_request request =
		event.key == PRESS_CLICK
			? canvas_request_at(browser->host->canvas, event.x, event.y)
			: keys_request(event.key);

	if (!typing)
		actions_perform(browser, request);
	else if (!prompt_press(&browser->prompt, browser, event.key))
		actions_move(browser, request);
	end_task(browser);
}

void viewer_settle(struct browser *browser)
{
	browser->task.yields = true;
	prompt_settle(&browser->prompt, browser);
	end_task(browser);
}

void viewer_draw(struct browser *browser)
{
	frame_draw(browser);
}

bool viewer_has_quit(const struct browser *browser)
{
	return browser->quit;
}
