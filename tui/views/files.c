/* Each file that a build was read from. */
#include "tui/viewer/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

const struct view files_view = {
	.title = "Files",
	.ops = &table_view_ops,
	.hints = "Enter its tree  m mark  / find  e/u/s sort  i details",
	.by = LABEL_FILE,
	.enter = drill_to_tree,
};
