/* From one timer, function, header or template back to the paths that reach it. */
#include "tui/viewer/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

#define CALLERS(kind, name, drill)                                                                 \
	{                                                                                          \
		.title = (name), .ops = &table_view_ops,                                           \
		.hints = "Enter drill in  h/l fold  e/u/s sort  / find  i details", .by = (kind),  \
		.nested = true, .shows_callers = true, .enter = (drill)                            \
	}

static const struct view views[] = {
	CALLERS(LABEL_TIMER, "Callers", drill_to_subjects),
	CALLERS(LABEL_FUNCTION, "Enclosing functions", drill_to_tree),
	CALLERS(LABEL_HEADER, "Include chains", drill_to_units),
	CALLERS(LABEL_TEMPLATE, "Instantiation chains", drill_to_units),
};

const struct view *callers_view(enum label_kind kind)
{
	for (size_t i = 0; i < COUNT_OF(views); i++)
		if (views[i].by == kind)
			return &views[i];
	return NULL;
}
