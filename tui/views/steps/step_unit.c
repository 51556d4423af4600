#include "tui/views/steps/step_unit.h"

#include <stdlib.h>

#include "tui/browser/panes.h"
#include "tui/table/table_widget.h"

/* Ninja's log names only the object, and Clang writes its time trace beside that. */
static label_id find_unit(const struct trace *trace, const struct step *step)
{
	const char *dot = strrchr(step->target, '.');
	char *beside =
		xasprintf("/%.*s.json", dot != NULL ? (int)(dot - step->target) : 0, step->target);
	label_id found = LABEL_NONE;

	for (size_t i = 0; i < trace_unit_count(trace) && found == LABEL_NONE; i++) {
		const struct unit *unit = trace_unit(trace, i);

		if (step->unit != LABEL_NONE
			    ? unit->name == step->unit
			    : step->kind == STEP_COMPILE && (ends_with(unit->file, beside) ||
							     strcmp(unit->file, beside + 1) == 0))
			found = unit->name;
	}
	free(beside);
	return found;
}

/* The name that a comparison gives to the unit. LABEL_NONE if cancelled. */
static label_id joint_label(struct browser *browser, const struct comparison *comparison,
			    enum side side, label_id unit)
{
	const struct pane *units =
		panes_fetch(browser, browser->views->find(LABEL_UNIT, false), browser->root);

	if (units == NULL)
		return LABEL_NONE;

	const struct table *table = table_widget_table(units->table_widget);

	for (uint32_t row = 0; row < table_count(table); row++) {
		label_id own = table_key(table, row).label;

		comparison_own_labels(comparison, side, own, &own);
		if (own == unit)
			return table_key(table, row).label;
	}
	return unit;
}

bool step_unit_open(struct browser *browser, enum side side, const struct step *step)
{
	const struct dataset dataset = browser_dataset(browser, browser_pane(browser)->drill);
	const struct comparison *comparison = browser_dataset(browser, browser->root).comparison;
	label_id unit = find_unit(dataset.traces[side], step);

	if (unit == LABEL_NONE)
		return false;
	if (comparison != NULL)
		unit = joint_label(browser, comparison, side, unit);
	if (unit != LABEL_NONE)
		panes_push(browser, browser->views->find(LABEL_TIMER, true),
			   drill_path_with_label(browser->root, unit, false));
	return true;
}
