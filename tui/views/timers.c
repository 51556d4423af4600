/* Each timer once, wherever it ran. */
#include "tui/viewer/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

const struct view timers_view = {
	.title = "Timers",
	.ops = &table_view_ops,
	.hints = "Enter drill in  b callers  p growth  S self  e/u/s sort  / find  i details",
	.by = LABEL_TIMER,
	.has_exponents = true,
	.enter = drill_to_subjects,
};
