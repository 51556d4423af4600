#include "tui/history/history_browser.h"

#include <stdlib.h>

#include "tui/browser/panes.h"
#include "tui/browser/table_view.h"
#include "tui/browser/text_view.h"
#include "tui/history/history_phrases.h"
#include "tui/history/history_view.h"
#include "tui/views/views.h"

#define MOST_TABS 24
#define WIDTH_FOR_PROGRAM_NAME 60

/* Those of the ordinary viewer that are tables, with their keys; then one for any other rows. */
static struct view views[MOST_TABS + 1];
static struct view_tab tabs[MOST_TABS];

static struct view view_like(const struct view *table)
{
	return (struct view){ .title = table->title,
			      .ops = &history_view_ops,
			      .hints = HISTORY_VIEW_HINTS,
			      .applies = table->applies,
			      .by = table->by,
			      .nested = table->nested,
			      .has_families = table->has_families };
}

static uint32_t copy_tabs(void)
{
	uint32_t count = 0;

	for (uint32_t i = 0; i < views_all.tab_count && count < MOST_TABS; i++) {
		const struct view *view = views_all.tabs[i].view;

		/* Each point is another file. */
		if (view->by == LABEL_FILE || views_all.find(view->by, view->nested) != view)
			continue;
		views[count] = view_like(view);
		tabs[count] = views_all.tabs[i];
		tabs[count].view = &views[count];
		count++;
	}
	return count;
}

static const struct view *find(enum label_kind by, bool nested)
{
	for (const struct view *view = views; view->ops != NULL; view++)
		if (view->by == by && view->nested == nested)
			return view;
	views[MOST_TABS] = view_like(views_all.find(by, nested));
	return &views[MOST_TABS];
}

static void draw_title(const struct browser *browser, struct pen pen)
{
	const struct series *series = history_view_series(browser_base_pane(browser_pane(browser)));
	const bool wide = pen_room(&pen) >= WIDTH_FOR_PROGRAM_NAME;
	char *figure = history_figure(series), *shown = printable(figure);
	char *count = history_count(series->history);
	char *level = xasprintf(" %s %s %s ", wide ? shown : "",
				history_amount(series, series->total.levels.last).text,
				history_net_change(&series->total).text);

	pen_fill(pen, STYLE_BANNER, " ");
	pen_write_last(&pen, STYLE_BANNER, level);
	pen_write(&pen, STYLE_BANNER, wide ? " ptview  History  " : " ");
	if (pen_room(&pen) > pen_text_width(count) + 4) {
		pen_write_raw(&pen, STYLE_BANNER, series->history->name,
			      pen_room(&pen) - pen_text_width(count) - 2, CUT_START);
		pen_space(&pen, STYLE_BANNER, 2);
	}
	pen_write(&pen, STYLE_BANNER, count);
	free(level);
	free(count);
	free(shown);
	free(figure);
}

static void add_point(struct text_box *box, const struct series *series, size_t index)
{
	const struct point *point = &series->history->points[index];
	const char *skipped = series_why_skipped(series, index);

	if (skipped != NULL)
		text_box_add(box, STYLE_WARNING, point->label, "%s is skipped: %s", point->path,
			     skipped);
	else
		text_box_add(box, STYLE_PLAIN, point->label, "%8s  %s  %s",
			     history_amount(series, series->total.amounts[index]).text,
			     point->recorded != NULL ? point->recorded : "", point->path);
}

static bool prepare_points(struct browser *browser, struct pane *pane)
{
	const struct series *series = history_view_series(browser_base_pane(pane));
	struct strings warnings = history_warnings(series);
	struct text_box box = { 0 };

	(void)browser;
	for (size_t i = 0; i < warnings.count; i++)
		text_box_add(&box, STYLE_WARNING, "warning", "%s", warnings.items[i]);
	strings_free(&warnings);
	text_box_add_heading(&box, "Points");
	for (size_t i = 0; i < series->history->count; i++)
		add_point(&box, series, i);
	text_view_set(pane, &box);
	return true;
}

static void open_points(struct browser *browser)
{
	static const struct view_ops ops = TEXT_VIEW_OPS(prepare_points);
	static const struct view view = {
		.title = "Points", .ops = &ops, .hints = TEXT_VIEW_HINTS, .is_overlay = true
	};

	panes_toggle_overlay(browser, &view);
}

struct history_browser *history_browser_new(const char *const *paths, size_t count,
					    struct history *history, struct series *series,
					    struct sort sort)
{
	struct history_browser *shared = xmalloc(sizeof(*shared));
	const struct level_change *largest = levels_largest(&series->total.levels);
	size_t last = history->count - 1;

	while (history->points[last].skipped != NULL)
		last--;
	*shared = (struct history_browser){
		.options = { (const char *const *)&shared->last_path, 1, .query = series->query,
			     .view_chosen = true, .sort = sort },
		.views = { tabs, copy_tabs(), find, .draw_title = draw_title, .context = shared,
			   .open = { [ACTION_HELP] = help_open,
				     [ACTION_ABOUT] = open_points,
				     [ACTION_DETAILS] = open_points } },
		.paths = paths,
		.path_count = count,
		.last_path = xstrdup(history->points[last].path),
		.history = history,
		.first_series = series,
		.point = largest != NULL ? largest->at : last,
		.mark = HISTORY_NO_MARK,
	};
	return shared;
}

void history_browser_free(struct history_browser *shared)
{
	series_free(shared->first_series);
	history_free(shared->history);
	free(shared->compared_timers);
	free(shared->last_path);
	free(shared);
}
