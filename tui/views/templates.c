/* Each instance of a template, or each family of them. */
#include "tui/viewer/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

const struct view templates_view = {
	.title = "Templates",
	.ops = &table_view_ops,
	.hints = "Enter its units  f families  b chains  S self  / find  W whole names  i details",
	.by = LABEL_TEMPLATE,
	.has_families = true,
	.enter = drill_to_units,
};
