#include "tui/viewer/table_view.h"

#include <stdlib.h>
#include <string.h>

#include "tui/output/printout.h"
#include "tui/viewer/panes.h"
#include "tui/viewer/search.h"
#include "tui/viewer/sort_keys.h"

const struct view_ops table_view_ops = { .prepare = table_view_prepare,
					 .draw = table_draw,
					 .act = table_view_act,
					 .status = table_view_status,
					 .save = table_view_save };

void table_widget_unload(struct table_widget *widget)
{
	table_data_free(&widget->data, &(struct table_data){ 0 });
	fold_list_unload(&widget->list);
}

void table_widget_free(struct table_widget *widget)
{
	if (widget == NULL)
		return;
	table_widget_unload(widget);
	fold_list_free(&widget->list);
	pattern_free(widget->filter);
	free(widget);
}

const struct table *table_widget_table(const struct table_widget *widget)
{
	return widget->data.result->table;
}

const struct explanation *table_widget_explanation(const struct table_widget *widget)
{
	return widget->data.explanation_result != NULL
		       ? widget->data.explanation_result->explanation
		       : NULL;
}

struct table_widget *table_view_under(const struct pane *pane)
{
	while (pane->table_widget == NULL)
		pane = pane->below;
	return pane->table_widget;
}

bool table_widget_is_family(const struct table_widget *widget, label_id label)
{
	return widget->data.result->key.families && label_is_subject(label);
}

static label_id target_of(const struct pane *pane)
{
	const struct scope *scope = &pane->drill->scope;

	for (size_t i = scope->term_count; pane->view->shows_callers && i-- > 0;)
		if (scope->terms[i].label != LABEL_NONE &&
		    label_kind(scope->terms[i].label) == pane->view->by)
			return scope->terms[i].label;
	return LABEL_NONE;
}

static bool *match_filter(struct browser *browser, struct table_widget *widget,
			  const struct table_data *data)
{
	const struct table *table = data->result->table;
	bool *matches =
		pattern_match_all(widget->filter, table, browser_progress(browser, "Filtering"));

	if (matches == NULL)
		return NULL;
	widget->match_count = 0;
	for (uint32_t row = 0; row < table_count(table); row++) {
		matches[row] &= data->members == NULL || data->members[row];
		widget->match_count += matches[row];
	}
	return matches;
}

static void select_first_hit(struct fold_list *list)
{
	for (uint32_t position = 0; position < list->outline.count; position++) {
		if (list->outline.flags[position] & VISIBILITY_HIT) {
			fold_list_select(list, position);
			return;
		}
	}
}

static bool make_list(struct browser *browser, struct pane *pane, const struct table_data *data)
{
	struct table_widget *widget = pane->table_widget;
	bool *matches = widget->filter != NULL ? match_filter(browser, widget, data) : NULL;
	const struct visibility_rules rules = {
		.table = data->result->table,
		.order = data->order,
		.sort = data->sort,
		.nested = pane->view->nested,
		.spare_tiny = pane->view->spares_tiny || data->by_exponent,
		.hide_small = browser->settings.hide_small && !pane->view->spares_tiny,
		.matches = matches != NULL ? matches : data->members,
		.target = target_of(pane)
	};

	if (widget->filter != NULL && matches == NULL)
		return false;
	fold_list_show(&widget->list, outline_build(&rules), widget->filter != NULL);
	if (widget->outdated ? widget->filter != NULL
			     : rules.target != LABEL_NONE && !widget->list.moved)
		select_first_hit(&widget->list);
	widget->hide_small = browser->settings.hide_small;
	widget->outdated = false;
	free(matches);
	return true;
}

/* The title gives the count once some pane has asked; of a small trace, it is asked for here. */
static void count_functions(struct browser *browser)
{
	const struct query_key query_key = { .dataset = browser_dataset(browser, browser->root),
					     .drill = browser->root,
					     .by = LABEL_FUNCTION };

	if (query_key.dataset.comparison == NULL &&
	    dataset_has(&query_key.dataset, LABEL_FUNCTION) && dataset_is_small(&query_key.dataset))
		query_cache_release(query_cache_get(&browser->cache, &query_key, NULL));
}

static bool may_need_much_memory(const struct browser *browser, const struct pane *pane)
{
	const struct query_key query_key = table_view_query_key(browser, pane->view, pane->drill);

	return label_kind_is_subject(query_key.by) && !dataset_is_small(&query_key.dataset) &&
	       !drill_path_holds(pane->drill, LABEL_FUNCTION) &&
	       !drill_path_holds(pane->drill, LABEL_UNIT) &&
	       query_cache_peek(&browser->cache, &query_key) == NULL;
}

bool table_view_prepare(struct browser *browser, struct pane *pane)
{
	if (pane->table_widget == NULL) {
		pane->table_widget = xcalloc(1, sizeof(*pane->table_widget));
		/* A guess that serves until it is first drawn. */
		pane->table_widget->list.scroll.height =
			(size_t)browser->host->canvas->height * 3 / 4;
	}

	struct table_widget *widget = pane->table_widget;
	struct table_data next;

	if (may_need_much_memory(browser, pane))
		panes_make_room(browser);
	if (!table_data_make(browser, pane, &widget->data, &next))
		return false;
	if ((next.order != widget->data.order || widget->outdated ||
	     widget->hide_small != browser->settings.hide_small) &&
	    !make_list(browser, pane, &next)) {
		table_data_free(&next, &widget->data);
		return false;
	}
	table_data_free(&widget->data, &next);
	widget->data = next;
	widget->widths.width = 0;
	count_functions(browser);
	return true;
}

bool search_set_filter(struct browser *browser, struct pane *pane, const char *text)
{
	struct table_widget *widget = pane->table_widget;
	struct pattern *before = widget->filter;

	if (strcmp(text, before != NULL ? pattern_text(before) : "") == 0)
		return true;
	widget->filter = pattern_new(text);
	widget->outdated = true;
	fold_list_forget_filtered_folds(&widget->list);
	pane->stamp = 0;

	const bool done = panes_prepare(browser, pane);

	pattern_free(done ? before : widget->filter);
	if (!done)
		widget->filter = before;
	widget->outdated = false;
	return done;
}

static struct drill_path *drill_to_path(struct drill_path *drill, const struct table *table,
					uint32_t row)
{
	const size_t length = (size_t)table_depth(table, row) + 1;
	label_id *path = xcalloc(length, sizeof(*path));

	for (size_t i = length; i-- > 0; row = table_key(table, row).parent)
		path[i] = table_key(table, row).label;
	return drill_path_with_path(drill, path, length);
}

struct drill_path *table_view_drill_path(struct browser *browser, const struct pane *pane,
					 uint32_t row)
{
	const struct table *table = table_widget_table(pane->table_widget);
	const label_id label = table_key(table, row).label;

	if (pane->view->nested && pane->view->by == LABEL_TIMER)
		return drill_to_path(pane->drill, table, row);

	struct drill_path *drill = table_widget_is_family(pane->table_widget, label)
					   ? drill_path_with_family(pane->drill, label)
					   : drill_path_with_label(pane->drill, label);

	if (drill == NULL)
		browser_say(browser, "The scope cannot be narrowed further");
	return drill;
}

static void enter(struct browser *browser, struct pane *pane)
{
	struct fold_list *list = &pane->table_widget->list;

	if (fold_list_row(list) == ROW_NONE) {
		fold_list_act(list, (struct action_request){ ACTION_TOGGLE,
							     (uint32_t)list->scroll.cursor });
		return;
	}
	fold_list_select(list, fold_list_position(list));
	pane->view->enter(browser, pane, fold_list_row(list));
}

bool table_view_act(struct browser *browser, struct pane *pane, struct action_request request)
{
	struct table_widget *widget = pane->table_widget;

	if (request.action == ACTION_ENTER)
		enter(browser, pane);
	else if (request.action == ACTION_ESCAPE && widget->filter != NULL)
		search_set_filter(browser, pane, "");
	else
		return fold_list_act(&widget->list, request) ||
		       sort_keys_act(browser, widget, request) ||
		       search_act(browser, widget, request);
	return true;
}

char *table_view_status(const struct pane *pane)
{
	const struct scroll *scroll = &pane->table_widget->list.scroll;

	return xasprintf("%s of %s",
			 number_count((int64_t)scroll->cursor + (scroll->count > 0)).text,
			 number_count((int64_t)scroll->count).text);
}

/* Folds are a way to look, so a file has every row that the filter keeps. */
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
				     .sort = widget->data.sort,
				     .order = rows,
				     .filter =
					     widget->filter ? pattern_text(widget->filter) : NULL };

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
