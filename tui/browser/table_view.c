#include "tui/browser/table_view.h"

#include <stdlib.h>

#include "tui/browser/panes.h"
#include "tui/browser/search.h"
#include "tui/browser/sort_keys.h"
#include "tui/output/printout.h"
#include "tui/table/table_draw.h"

static label_id target_of(const struct pane *pane)
{
	const struct scope *scope = &pane->drill->scope;

	for (size_t i = scope->term_count; pane->view->shows_callers && i-- > 0;)
		if (scope->terms[i].label != LABEL_NONE &&
		    grouping_lists(pane->view->by, scope->terms[i].label))
			return scope->terms[i].label;
	return LABEL_NONE;
}

/*
 * The title shows the number of functions once that query is cached. For a small trace it is cheap
 * enough to run at once.
 */
static void count_functions(struct browser *browser)
{
	const struct query_key query_key = { .dataset = browser_dataset(browser, browser->root),
					     .drill = browser->root,
					     .by = LABEL_FUNCTION };

	if (query_key.dataset.comparison == NULL &&
	    dataset_has(&query_key.dataset, LABEL_FUNCTION) && dataset_is_small(&query_key.dataset))
		query_cache_release(query_cache_get(&browser->cache, &query_key, NULL));
}

struct query_key table_view_query_key(const struct browser *browser, const struct view *view,
				      const struct drill_path *drill)
{
	struct query_key query_key = { .dataset = browser_dataset(browser, drill),
				       .drill = drill,
				       .by = view->by,
				       .nested = view->nested,
				       .folded = view->by == LABEL_TIMER &&
						 !browser->settings.scaffolding,
				       .measure = browser->settings.sort.measure };

	query_key.families = view->has_families && browser->settings.families &&
			     !query_key_lists_members(&query_key);
	return query_key;
}

static bool may_need_much_memory(const struct browser *browser, const struct query_key *key)
{
	return grouping_of(key->by)->reads & LABEL_SUBJECT_BITS &&
	       !dataset_is_small(&key->dataset) && !drill_path_holds(key->drill, LABEL_FUNCTION) &&
	       !drill_path_holds(key->drill, LABEL_UNIT) &&
	       query_cache_peek(&browser->cache, key) == NULL;
}

static const struct progress *begin_step(void *browser, const char *activity)
{
	return browser_progress(browser, activity);
}

/* Verdicts are about clocks, so a comparison keeps to those. */
static struct sort sort_for(const struct browser *browser, const struct pane *pane)
{
	struct sort sort = browser->settings.sort;

	if (pane->view->by == LABEL_STEP && !browser->settings.sort_chosen &&
	    browser_dataset(browser, pane->drill).comparison == NULL)
		sort.measure.metric = METRIC_WALL_SHARE;
	if (pane->view->self_first)
		sort.measure.self = !browser->settings.totals_chosen;
	return sort;
}

bool table_view_prepare(struct browser *browser, struct pane *pane)
{
	const struct table_spec spec = {
		.key = table_view_query_key(browser, pane->view, pane->drill),
		.sort = sort_for(browser, pane),
		.has_exponents = pane->view->has_exponents,
		.by_exponent = browser->settings.by_exponent,
		.spare_tiny = pane->view->spares_tiny,
		.hide_small = browser->settings.hide_small,
		.target = target_of(pane),
		.lines = (uint32_t)browser->host->canvas->height * 3 / 4,
		.cache = &browser->cache,
		.progress = begin_step,
		.context = browser,
	};

	if (pane->table_widget == NULL) {
		pane->table_widget = xcalloc(1, sizeof(*pane->table_widget));
		/* A guess that serves until it is first drawn. */
		pane->table_widget->list.scroll.height = spec.lines;
	}
	if (may_need_much_memory(browser, &spec.key))
		panes_make_room(browser);
	if (!table_widget_update(pane->table_widget, &spec))
		return false;
	count_functions(browser);
	return true;
}

void table_view_draw(struct browser *browser, struct pane *pane, struct area area)
{
	const struct table_draw_options options = {
		.marked = browser->mark.drill != NULL ? browser->mark.label : LABEL_NONE,
		.whole_names = browser->settings.whole_names,
		.empty_text = traces_follows(browser->traces) ? "Waiting for figures"
							      : "Nothing was recorded here",
	};

	table_draw(pane->table_widget, &options, browser->host->canvas, area);
}

static struct drill_path *drill_to_path(const struct pane *pane, uint32_t row)
{
	const struct table *table = table_widget_table(pane->table_widget);
	const size_t length = (size_t)table_depth(table, row) + 1;
	label_id *path = xcalloc(length, sizeof(*path));

	for (size_t i = length; i-- > 0; row = table_key(table, row).parent)
		path[i] = table_key(table, row).label;
	return drill_path_with_path(pane->drill, path, length,
				    pane->table_widget->data.result->key.folded);
}

struct drill_path *table_view_drill_path(struct browser *browser, const struct pane *pane,
					 uint32_t row)
{
	const struct table *table = table_widget_table(pane->table_widget);
	const label_id label = table_key(table, row).label;

	if (pane->view->nested && pane->view->by == LABEL_TIMER)
		return drill_to_path(pane, row);

	/* So that the next view adds up to this row. */
	const bool innermost = pane->view->by == LABEL_SUBJECT && !pane->view->nested;
	struct drill_path *drill = table_widget_is_family(pane->table_widget, label)
					   ? drill_path_with_family(pane->drill, label, innermost)
					   : drill_path_with_label(pane->drill, label, innermost);

	if (drill == NULL)
		browser_say(browser, "The scope cannot be narrowed further");
	return drill;
}

bool table_view_act(struct browser *browser, struct pane *pane, struct action_request request)
{
	struct table_widget *widget = pane->table_widget;

	if (request.action != ACTION_ENTER)
		return fold_list_act(&widget->list, request) ||
		       sort_keys_act(browser, widget, request) ||
		       search_act(browser, widget, request);
	if (table_widget_pin_selection(widget) != LABEL_NONE)
		pane->view->enter(browser, pane, fold_list_row(&widget->list));
	else
		fold_list_act(&widget->list,
			      (struct action_request){ ACTION_TOGGLE,
						       (uint32_t)widget->list.scroll.cursor });
	return true;
}

static char *status(const struct pane *pane)
{
	const struct scroll *scroll = &pane->table_widget->list.scroll;

	return xasprintf("%s of %s",
			 number_count((int64_t)scroll->cursor + (scroll->count > 0)).text,
			 number_count((int64_t)scroll->count).text);
}

/* The file gets every row that the filter keeps, folded or not. */
int table_view_save(struct browser *browser, struct pane *pane, const char *path)
{
	const struct table_widget *widget = pane->table_widget;
	const struct outline *outline = &widget->list.outline;
	const struct dataset dataset = browser_dataset(browser, pane->drill);
	const struct query query = query_key_to_query(&widget->data.result->key);
	bool *kept = xcalloc(outline->row_count, sizeof(*kept));
	uint32_t *rows = xcalloc(outline->row_count, sizeof(*rows));
	struct printout printout = { .table = table_widget_table(widget),
				     .query = &query,
				     .traces = { dataset.traces[SIDE_A], dataset.traces[SIDE_B] },
				     .comparison = dataset.comparison,
				     .explanation = table_widget_explanation(widget),
				     .exponents = widget->data.exponents,
				     .sort = widget->data.sort,
				     .order = rows,
				     .filter =
					     widget->filter ? pattern_text(widget->filter) : NULL };

	if (query_cache_locate(widget->data.result, NULL))
		printout.locations = widget->data.result->locations;
	for (uint32_t position = 0; position < outline->count; position++)
		if (outline_small_rows(outline, position) == NULL)
			kept[outline->rows[position]] = true;
	for (uint32_t i = 0; i < outline->row_count; i++)
		if (kept[widget->data.order[i]])
			rows[printout.order_count++] = widget->data.order[i];

	const int result = printout_save(&printout, printout_format_of_path(path), path);

	free(rows);
	free(kept);
	return result;
}

const struct view_ops table_view_ops = { .prepare = table_view_prepare,
					 .draw = table_view_draw,
					 .act = table_view_act,
					 .status = status,
					 .save = table_view_save };
