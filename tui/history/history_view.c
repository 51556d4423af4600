#include "tui/history/history_view.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/names/family.h"
#include "common/query/measure.h"
#include "tui/browser/panes.h"
#include "tui/browser/save_view.h"
#include "tui/history/history_browser.h"
#include "tui/history/history_chart.h"
#include "tui/history/history_printout.h"
#include "tui/table/pattern.h"
#include "tui/viewer/viewer.h"
#include "tui/views/views.h"

#define LEAP_POINTS 10

const struct series *history_view_series(const struct pane *pane)
{
	return ((const struct history_chart *)pane->state)->series;
}

static const struct series_row *selected_row(const struct history_chart *chart)
{
	return history_chart_row(chart, chart->scroll.cursor);
}

static void free_chart(struct history_chart *chart)
{
	for (size_t i = 0; i < chart->origin_count; i++)
		origin_free(&chart->origins[i].origin);
	free(chart->origins);
	free(chart->order);
	series_free(chart->series);
}

/* False if cancelled. */
static bool find_origin(struct browser *browser, struct history_chart *chart,
			const struct level_change *change)
{
	struct origin origin;

	if (change == NULL || history_chart_origin(chart, change) != NULL)
		return true;
	if (!origin_find(&origin, chart->series, selected_row(chart), change,
			 browser_progress(browser, "Explaining")))
		return false;
	RESERVE(chart->origins, chart->origin_capacity, chart->origin_count + 1);
	chart->origins[chart->origin_count++] = (struct known_origin){ change, origin };
	return true;
}

/* Each takes a comparison, so this is not done for rows that the selection only passes over. */
static void find_listed_origins(struct browser *browser, struct history_chart *chart)
{
	const struct series_row *row = selected_row(chart);
	const size_t first = history_chart_first_listed(row, history_browser_of(browser)->point,
							HISTORY_CHART_MOST_LISTED);

	for (size_t i = first; i < row->levels.count && i < first + HISTORY_CHART_MOST_LISTED; i++)
		if (!find_origin(browser, chart, &row->levels.changes[i]))
			return;
}

static bool is_current(const struct series *series, const struct query *query,
		       struct measure measure)
{
	return series != NULL && series->query.relabel == query->relabel &&
	       series->query.folded == query->folded && measure_equal(series->measure, measure) &&
	       series->query.scope.term_count == query->scope.term_count;
}

static struct series *fetch_series(struct browser *browser, const struct query *query)
{
	struct history_browser *shared = history_browser_of(browser);
	struct series *series = shared->first_series;

	shared->first_series = NULL;
	return series != NULL ? series
			      : series_query(shared->history, query, browser->settings.sort.measure,
					     browser_progress(browser, "Adding up"));
}

static void select_label(struct history_chart *chart, label_id label)
{
	chart->scroll.cursor = 0;
	for (size_t line = chart->scroll.count; line-- > 0;)
		if (history_chart_row(chart, line)->key.label == label)
			chart->scroll.cursor = line;
}

static bool prepare(struct browser *browser, struct pane *pane)
{
	const struct history_browser *shared = history_browser_of(browser);
	const bool families = browser->settings.families && pane->view->has_families;
	const struct query query = { .by = pane->view->by,
				     .nested = pane->view->nested,
				     .folded = pane->view->by == LABEL_TIMER &&
					       pane->view->nested && !browser->settings.scaffolding,
				     .scope = pane->drill->scope,
				     .relabel = families ? family_relabel : NULL };

	if (pane->state == NULL)
		pane->state = xcalloc(1, sizeof(struct history_chart));

	struct history_chart *chart = pane->state;
	const label_id selected = chart->series ? selected_row(chart)->key.label : LABEL_NONE;
	size_t count = SIZE_MAX;

	if (chart->generation != shared->generation ||
	    !is_current(chart->series, &query, browser->settings.sort.measure)) {
		struct series *series = fetch_series(browser, &query);

		if (series == NULL)
			return false;
		free_chart(chart);
		*chart = (struct history_chart){ series, .generation = shared->generation };
	}
	free(chart->order);
	chart->order = series_order(chart->series, &browser->settings.sort, &count);
	chart->scroll.count = count + 1;
	select_label(chart, selected);
	find_listed_origins(browser, chart);
	return true;
}

static void draw(struct browser *browser, struct pane *pane, struct area area)
{
	const struct history_browser *shared = history_browser_of(browser);

	history_chart_draw(pane->state, shared->point, shared->mark, browser->host->canvas, area);
}

/* The next change of the row in this direction; or the cursor, if there is none. */
static size_t next_change(struct browser *browser, const struct series_row *row, bool forward)
{
	const size_t point = history_browser_of(browser)->point, count = row->levels.count;

	for (size_t i = 0; i < count; i++) {
		const size_t at = row->levels.changes[forward ? i : count - 1 - i].at;

		if (forward ? at > point : at < point)
			return at;
	}
	browser_say(browser, "No %s change of this row", forward ? "later" : "earlier");
	return point;
}

static bool move_cursor(struct browser *browser, struct history_chart *chart,
			struct action_request request)
{
	struct history_browser *shared = history_browser_of(browser);
	const struct level_change *largest = levels_largest(&selected_row(chart)->levels);
	const enum action action = request.action;
	const size_t step = action == ACTION_LEFT || action == ACTION_RIGHT ? 1 : LEAP_POINTS;

	if (action == ACTION_LEFT || action == ACTION_SORT_LEFT)
		shared->point -= MIN(shared->point, step);
	else if (action == ACTION_RIGHT || action == ACTION_SORT_RIGHT)
		shared->point = MIN(shared->point + step, shared->history->count - 1);
	else if (action == ACTION_NEXT_BUILD || action == ACTION_PREVIOUS_BUILD)
		shared->point =
			next_change(browser, selected_row(chart), action == ACTION_NEXT_BUILD);
	else if (action == ACTION_HEAVIEST_PATH)
		shared->point = largest != NULL ? largest->at : shared->point;
	else if (action == ACTION_TOGGLE)
		shared->point = request.argument;
	else
		return false;
	find_listed_origins(browser, chart);
	return true;
}

/* With the mark; or else across the change at the cursor; or else with the point before. */
static const char *choose_pair(const struct history_browser *shared,
			       const struct level_change *change, size_t pair[2])
{
	const struct point *points = shared->history->points;

	pair[SIDE_A] = pair[SIDE_B] = shared->point;
	if (points[shared->point].skipped != NULL)
		return "This point is skipped";
	if (shared->mark != HISTORY_NO_MARK && shared->mark != shared->point) {
		pair[shared->mark > shared->point] = shared->mark;
	} else if (change != NULL) {
		pair[SIDE_A] = change->typical[SIDE_A];
		pair[SIDE_B] = change->typical[SIDE_B];
	} else {
		do
			if (pair[SIDE_A]-- == 0)
				return "No point comes before this one";
		while (points[pair[SIDE_A]].skipped != NULL);
	}
	return NULL;
}

static void compare(struct browser *browser, const struct history_chart *chart)
{
	struct history_browser *shared = history_browser_of(browser);
	const struct series *series = chart->series;
	const struct series_row *row = selected_row(chart);
	const struct level_change *change = history_chart_change_at(row, shared->point);
	size_t pair[2];
	const char *obstacle = choose_pair(shared, change, pair);

	if (obstacle != NULL) {
		browser_say(browser, "%s", obstacle);
		return;
	}
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		shared->compared_paths[side] = shared->history->points[pair[side]].path;
	free(shared->compared_timers);
	shared->compared = (struct viewer_options){ shared->compared_paths,
						    2,
						    .compare = true,
						    .query = series->query,
						    .sort.measure = series->measure,
						    .view_chosen = true,
						    .sort_chosen = true };

	struct query *query = &shared->compared.query;

	query->scope = origin_scope(series, row, &shared->compared_timers);
	/* Within one row, other rows of its kind say little. */
	if (row != &series->total && query->relabel == NULL && query->by != LABEL_STEP) {
		query->by = LABEL_TIMER;
		query->nested = true;
	}
	viewer_open_inner(browser, &shared->compared, &views_all);
	if (browser->inner != NULL && change != NULL && shared->mark == HISTORY_NO_MARK &&
	    (pair[SIDE_A] != change->from || pair[SIDE_B] != change->at))
		browser_say(browser->inner,
			    "These are the nearest undisturbed runs; Esc goes back");
}

static void mark_point(struct browser *browser)
{
	struct history_browser *shared = history_browser_of(browser);

	if (shared->history->points[shared->point].skipped != NULL)
		browser_say(browser, "This point is skipped");
	else
		shared->mark = shared->mark == shared->point ? HISTORY_NO_MARK : shared->point;
}

/* The old history goes only once the screen is made from the new one. */
static void reload(struct browser *browser, struct pane *pane)
{
	struct history_browser *shared = history_browser_of(browser);
	const struct history_browser before = *shared;
	char *error = NULL;
	struct history *fresh = history_load(shared->paths, shared->path_count,
					     browser_progress(browser, "Reading"), &error);

	if (fresh == NULL) {
		browser_say(browser, "%s", error != NULL ? error : "Cancelled");
		free(error);
		return;
	}
	shared->history = fresh;
	shared->generation++;
	shared->point = MIN(shared->point, fresh->count - 1);
	shared->mark = HISTORY_NO_MARK;
	browser->stamp++;
	if (panes_prepare(browser, pane)) {
		history_free(before.history);
		browser_say(browser, "Reloaded");
	} else {
		*shared = before;
		history_free(fresh);
	}
}

static bool choose_figure(struct browser *browser, struct pane *pane, struct action_request request)
{
	const struct view_settings before = browser->settings;
	struct view_settings settings = before;
	struct sort *sort = &settings.sort;

	if (request.action == ACTION_SORT_METRIC) {
		sort->measure = (struct measure){ request.argument, .self = sort->measure.self };
	} else if (request.action == ACTION_SELF) {
		sort->measure.self = !sort->measure.self;
	} else if (request.action == ACTION_SORT_KEY) {
		const enum sort_key key = request.argument == SORT_NAME ? SORT_NAME : SORT_AMOUNT;

		sort->reverse = sort->key == key && !sort->reverse;
		sort->key = key;
	} else {
		return false;
	}
	if (panes_apply_settings(browser, &settings) &&
	    isnan(history_view_series(pane)->total.levels.last)) {
		panes_apply_settings(browser, &before);
		browser_say(browser, "No point has a total of %s", measure_name(sort->measure));
	}
	return true;
}

static void find_row(struct browser *browser, bool forward)
{
	struct history_chart *chart = browser_pane(browser)->state;
	struct scroll *scroll = &chart->scroll;

	if (browser->search_pattern == NULL) {
		browser_say(browser, "Nothing to find again; / starts a search");
		return;
	}
	for (size_t i = 1; i <= scroll->count; i++) {
		const size_t line =
			(scroll->cursor + (forward ? i : scroll->count - i)) % scroll->count;

		if (line > 0 && pattern_matches(browser->search_pattern,
						history_chart_row(chart, line)->key.label)) {
			scroll->cursor = line;
			return;
		}
	}
	browser_say(browser, "Nothing matches %s", pattern_text(browser->search_pattern));
}

static void accept_search(void *context, const char *text)
{
	struct browser *browser = context;

	pattern_free(browser->search_pattern);
	browser->search_pattern = pattern_new(text);
	find_row(browser, true);
}

static bool act(struct browser *browser, struct pane *pane, struct action_request request)
{
	static const struct prompt_ops find_prompt = { .label = " find: ",
						       .accept = accept_search };
	struct history_browser *shared = history_browser_of(browser);
	struct history_chart *chart = pane->state;
	const enum action action = request.action;

	if (action == ACTION_ENTER)
		compare(browser, chart);
	else if (action == ACTION_SELECT)
		chart->scroll.cursor = request.argument;
	else if (action == ACTION_MARK)
		mark_point(browser);
	else if (action == ACTION_ESCAPE && shared->mark != HISTORY_NO_MARK)
		shared->mark = HISTORY_NO_MARK;
	else if (action == ACTION_RELOAD)
		reload(browser, pane);
	else if (action == ACTION_FIND)
		prompt_open(&browser->prompt, &find_prompt, "");
	else if (action == ACTION_FIND_NEXT || action == ACTION_FIND_PREVIOUS)
		find_row(browser, action == ACTION_FIND_NEXT);
	else if (action == ACTION_FOLLOW || action == ACTION_COMPARE)
		browser_say(browser, "In a history, Enter compares and r reloads");
	else
		return scroll_act(&chart->scroll, action) || move_cursor(browser, chart, request) ||
		       choose_figure(browser, pane, request);
	return true;
}

static char *status(const struct pane *pane)
{
	const struct scroll *scroll = &((const struct history_chart *)pane->state)->scroll;

	return scroll->cursor == 0
		       ? xasprintf("%zu row%s", scroll->count - 1, scroll->count == 2 ? "" : "s")
		       : xasprintf("%zu of %zu", scroll->cursor, scroll->count - 1);
}

static int save(struct browser *browser, struct pane *pane, const char *path)
{
	const enum printout_format format = printout_format_of_path(path);
	char *text = NULL;
	size_t length = 0;

	errno = ENOTSUP;
	if (!history_printout_has_format(format))
		return -1;

	FILE *file = open_memstream(&text, &length);

	if (file == NULL)
		return -1;

	const bool done = history_printout_write(
		(struct history_printout){ history_view_series(pane), browser->settings.sort,
					   .top = SIZE_MAX },
		format, file, browser_progress(browser, "Explaining"));

	if (fclose(file) == 0 && done)
		return save_view_text(text, path);
	free(text);
	errno = done ? ENOMEM : ECANCELED;
	return -1;
}

static void release(struct pane *pane)
{
	if (pane->state != NULL)
		free_chart(pane->state);
	free(pane->state);
}

const struct view_ops history_view_ops = { prepare, draw, act, status, save, release };
