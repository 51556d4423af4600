/* Each compilation unit, added up over the files that name it. */
#include "tui/viewer/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

const struct view units_view = {
	.title = "Units",
	.ops = &table_view_ops,
	.hints = "Enter its tree  m mark  / find  e/u/s sort  i details",
	.by = LABEL_UNIT,
	.enter = drill_to_tree,
};
