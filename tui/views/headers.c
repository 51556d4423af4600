/* Each header, over all the times that it was included. */
#include "tui/viewer/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

const struct view headers_view = {
	.title = "Headers",
	.ops = &table_view_ops,
	.hints = "Enter its units  b include chains  S self  / find  i details",
	.by = LABEL_HEADER,
	.enter = drill_to_units,
};
