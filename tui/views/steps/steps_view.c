#include "tui/views/steps/steps_view.h"

#include "common/trace/builds.h"
#include "tui/browser/panes.h"
#include "tui/browser/table_view.h"
#include "tui/views/steps/build_view.h"
#include "tui/views/steps/step_details.h"
#include "tui/views/steps/step_unit.h"

/* A step that the row stands for on that side, or NULL. */
static const struct step *step_of(const struct dataset *dataset, enum side side, label_id row)
{
	if (dataset->comparison != NULL)
		comparison_own_labels(dataset->comparison, side, row, &row);
	return builds_find_step(dataset->traces[side], row);
}

/* To the tree of a compile; to the timeline for any other step. */
static void enter(struct browser *browser, struct pane *pane, uint32_t row)
{
	const struct dataset dataset = browser_dataset(browser, pane->drill);
	const label_id label = table_key(table_widget_table(pane->table_widget), row).label;
	const enum side side = dataset.side_count > 1 && step_of(&dataset, SIDE_B, label) != NULL
				       ? SIDE_B
				       : SIDE_A;
	const struct step *step = step_of(&dataset, side, label);

	if (step == NULL)
		browser_say(browser,
			    "This is time with no step, and processes too short to be seen");
	else if (!step_unit_open(browser, side, step))
		build_view_show_step(browser, side, step->name);
}

static bool applies(const struct view *view, const struct dataset *dataset)
{
	return dataset_has(dataset, view->by);
}

const struct view steps_view = {
	.title = "Steps",
	.ops = &table_view_ops,
	.hints = "Enter open  K memory  L wall share  e/U sort  0 timeline  / find  i details",
	.applies = applies,
	.by = LABEL_STEP,
	.enter = enter,
};

static bool knows(struct browser *browser, const struct view *view, enum metric metric)
{
	const struct pane *pane = panes_fetch(browser, view, browser_pane(browser)->drill);

	return pane != NULL && table_knows(table_widget_table(pane->table_widget), metric);
}

/* The first row is selected. */
static void open_sorted(struct browser *browser, const struct view *view, struct sort sort)
{
	struct view_settings settings = browser->settings;

	settings.sort = sort;
	settings.sort_chosen = true;
	settings.by_exponent = false;
	if (panes_switch(browser, view) && panes_apply_settings(browser, &settings))
		fold_list_act(&browser_pane(browser)->table_widget->list,
			      (struct action_request){ .action = ACTION_FIRST });
}

void steps_view_open_by_wall_share(struct browser *browser)
{
	if (knows(browser, &steps_view, METRIC_WALL_SHARE))
		open_sorted(browser, &steps_view,
			    (struct sort){ .measure.metric = METRIC_WALL_SHARE });
	else
		browser_say(browser, "There are no steps here; ptview record keeps them");
}

void steps_view_open_by_peak(struct browser *browser)
{
	const struct view *units = browser->views->find(LABEL_UNIT, false);
	const struct sort sort = { .key = SORT_B, .measure.metric = METRIC_PEAK };

	if (knows(browser, &steps_view, METRIC_PEAK))
		open_sorted(browser, &steps_view, sort);
	else if (knows(browser, units, METRIC_PEAK))
		open_sorted(browser, units, sort);
	else
		browser_say(browser,
			    "Peak memory was not measured here; ptview record measures it");
}

void steps_view_add_details(struct text_box *box, const struct dataset *dataset, label_id row)
{
	for (enum side side = SIDE_A; side < dataset->side_count; side++) {
		const struct step *step = step_of(dataset, side, row);

		if (step == NULL)
			continue;
		text_box_add_heading(box, dataset->side_count == 1 ? "A step of this name"
					  : side == SIDE_A	   ? "Side A"
								   : "Side B");
		step_details_add_command(box, step);
	}
}
