/* Each function once, whatever timers and units it was in. */
#include "tui/viewer/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

const struct view functions_view = {
	.title = "Functions",
	.ops = &table_view_ops,
	.hints = "Enter its timers  / find  m mark  f families  i details  e/u/s sort  W whole "
		 "names",
	.by = LABEL_FUNCTION,
	.has_families = true,
	.enter = drill_to_tree,
};
