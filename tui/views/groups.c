/* Each group of timers. */
#include "tui/viewer/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

const struct view groups_view = {
	.title = "Groups",
	.ops = &table_view_ops,
	.hints = "Enter its timers  e/u/s sort  S self  / find  i details",
	.by = LABEL_GROUP,
	.enter = drill_to_timers,
};
