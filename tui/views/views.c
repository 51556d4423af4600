#include "tui/views/views.h"

#include "common/base/alloc.h"
#include "tui/browser/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/source_lines.h"
#include "tui/views/steps/build_view.h"
#include "tui/views/steps/steps_view.h"

/* From left to right. A key never changes, so that it opens the same view in every trace. */
static const struct view_tab tabs[] = {
	{ &tables_tree, '1', NULL },
	{ &tables_timers, '2', NULL },
	{ &tables_functions, '3', "No function was recorded" },
	{ &tables_units, '4', NULL },
	{ &flame_view, '5', NULL },
	{ &tables_source, 'O', "No function, template, declaration or header was recorded" },
	{ &tables_phases, 'H', NULL },
	{ &build_view, '0', "This trace has no steps; ptview record keeps them" },
	{ &advice_view, 'X', "Advice needs headers or steps; ptview record keeps them" },
	{ &tables_headers, '6', "No header was recorded" },
	{ &tables_templates, '7', "No template was recorded" },
	{ &tables_groups, '8', "No timer has a group" },
	{ &tables_files, '9', "Files are listed for one build that was read from several" },
	{ &steps_view, 'L', NULL },
	{ &tables_directories, 'D', "No unit lies in a directory" },
};

static const struct view *find(enum label_kind by, bool nested)
{
	for (size_t i = 0; i < COUNT_OF(tabs); i++) {
		const struct view *view = tabs[i].view;

		if (view->ops == &table_view_ops && view->by == by && view->nested == nested)
			return view;
	}
	if (by == LABEL_DECLARATION && !nested)
		return &tables_declarations;
	return nested && tables_callers(by) != NULL ? tables_callers(by) : &tables_tree;
}

const struct view_set views_all = {
	.tabs = tabs,
	.tab_count = COUNT_OF(tabs),
	.find = find,
	.of_builds = &build_view,
	.open = {
		[ACTION_STEPS] = steps_view_open_by_wall_share,
		[ACTION_PEAKS] = steps_view_open_by_peak,
		[ACTION_EDIT] = source_lines_edit,
		[ACTION_DETAILS] = details_open,
		[ACTION_ABOUT] = about_open,
		[ACTION_GROWTH] = growth_view_open,
		[ACTION_HELP] = help_open,
		[ACTION_CALLERS] = tables_open_callers,
		[ACTION_HEAVIEST_PATH] = drill_heaviest_path,
	},
};
