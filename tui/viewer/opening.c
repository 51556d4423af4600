#include "tui/viewer/opening.h"

#include <string.h>

#include "tui/browser/panes.h"
#include "tui/table/table_widget.h"

/* Waiting is not cost: on a busy machine, a function of 1 ms can rank second by elapsed time. */
static void prefer_cpu_time(struct browser *browser)
{
	const struct pane *pane = browser_pane(browser);
	struct view_settings settings = browser->settings;

	settings.sort.measure =
		measure_of_work(table_widget_table(pane->table_widget), settings.sort.measure);
	if (!settings.sort_chosen && pane->view->by != LABEL_STEP &&
	    !measure_equal(settings.sort.measure, browser->settings.sort.measure))
		panes_apply_settings(browser, &settings);
}

static void prefer_phases(struct browser *browser)
{
	const struct explanation *explanation =
		table_widget_explanation(browser_pane(browser)->table_widget);

	if (!browser->options->view_chosen && explanation != NULL && explanation->by_phase)
		panes_switch(browser, browser->views->find(LABEL_PHASE, false));
}

/* A trace that has only steps shows those. */
static void prefer_steps(struct browser *browser)
{
	const struct dataset dataset = browser_dataset(browser, browser->root);
	const bool as_table = dataset.comparison != NULL || browser->options->sort_chosen;

	if (!browser->options->view_chosen && browser->views->of_builds != NULL &&
	    dataset_has(&dataset, LABEL_STEP) && !dataset_has(&dataset, LABEL_UNIT))
		panes_switch(browser, as_table ? browser->views->find(LABEL_STEP, false)
					       : browser->views->of_builds);
}

static bool is_named(const struct table *tree, uint32_t row, const char *name)
{
	return !table_key(tree, row).aside &&
	       strcmp(label_name(table_key(tree, row).label), name) == 0;
}

/* Where entering a timer leads from a row. In a folded tree that may be back up, or nowhere. */
static uint32_t enter_timer(const struct table *tree, uint32_t from, const char *name)
{
	for (uint32_t row = 0; row < table_count(tree); row++)
		if (table_key(tree, row).parent == from && is_named(tree, row, name))
			return row;
	for (uint32_t row = from; row != ROW_NONE; row = table_key(tree, row).parent)
		if (is_named(tree, row, name))
			return row;
	return from;
}

static void select_work(struct table_widget *widget, const struct open_work *work)
{
	struct fold_list *list = &widget->list;
	uint32_t row = ROW_NONE;

	for (size_t depth = 0; work->pid == 0 && depth < work->timers.count; depth++)
		row = enter_timer(table_widget_table(widget), row, work->timers.items[depth]);
	if (row != ROW_NONE && outline_find_row(&list->outline, row) != POSITION_NONE)
		fold_list_select(list, outline_find_row(&list->outline, row));
}

/* Where a compile was stuck matters most, even if none of that time was measured. */
static void select_stopped_work(struct browser *browser)
{
	const struct pane *pane = browser_pane(browser);
	const struct dataset dataset = browser_dataset(browser, pane->drill);
	const struct trace *trace = dataset.traces[dataset.side_count - 1];
	const struct fold_list *list = &pane->table_widget->list;

	if (pane->view->by != LABEL_TIMER || !pane->view->nested)
		return;
	/* A thread in no function may only have been waiting for one that is in one. */
	for (int in_function = 1; in_function >= 0; in_function--)
		for (size_t i = 0; i < trace_open_count(trace) && !list->moved; i++)
			if ((trace_open(trace, i)->function != LABEL_NONE) == in_function)
				select_work(pane->table_widget, trace_open(trace, i));
}

void opening_choose(struct browser *browser)
{
	if (browser->touched)
		return;
	prefer_steps(browser);
	if (browser_pane(browser)->table_widget == NULL)
		return;
	prefer_cpu_time(browser);
	prefer_phases(browser);
	select_stopped_work(browser);
}
