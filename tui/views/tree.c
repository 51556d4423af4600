/* Timers as they nest, with functions, headers and templates spliced out. */
#include "tui/viewer/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

const struct view tree_view = {
	.title = "Tree",
	.ops = &table_view_ops,
	.hints = "Enter drill in  e/u/s sort  / find  i details  w heaviest  S self  p growth",
	.by = LABEL_TIMER,
	.nested = true,
	.enter = drill_to_subjects,
};
