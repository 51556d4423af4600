/* The views that are plain tables. Each says what its rows are, and where Enter leads. */
#include "tui/browser/panes.h"
#include "tui/browser/table_view.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

static bool has_rows(const struct view *view, const struct dataset *dataset)
{
	return grouping_applies(view->by, dataset->traces[SIDE_A]) ||
	       grouping_applies(view->by, dataset->traces[dataset->side_count - 1]);
}

static bool has_several_files(const struct view *view, const struct dataset *dataset)
{
	(void)view;
	return dataset->comparison == NULL && dataset->counts[SIDE_A].several_files;
}

static bool has_directories(const struct view *view, const struct dataset *dataset)
{
	(void)view;
	return dataset->counts[SIDE_A].directories || dataset->counts[SIDE_B].directories;
}

/* Timers as they nest, with functions, headers and templates spliced out. */
const struct view tables_tree = {
	.title = "Tree",
	.ops = &table_view_ops,
	.hints = "Enter drill in  e/u/s sort  / find  i details  w costliest  Z scaffolding  S "
		 "self  p growth",
	.by = LABEL_TIMER,
	.nested = true,
	.enter = drill_to_subjects,
};

/* Each timer once, wherever it ran. */
const struct view tables_timers = {
	.title = "Timers",
	.ops = &table_view_ops,
	.hints = "Enter drill in  b callers  p growth  S self  e/u/s sort  / find  i details",
	.by = LABEL_TIMER,
	.self_first = true,
	.has_exponents = true,
	.enter = drill_to_subjects,
};

/* Each function once, whatever timers and units it was in. */
const struct view tables_functions = {
	.title = "Functions",
	.ops = &table_view_ops,
	.hints = "Enter its tree  / find  m mark  f families  i details  e/u/s sort  W whole "
		 "names",
	.applies = has_rows,
	.by = LABEL_FUNCTION,
	.has_families = true,
	.enter = drill_to_tree,
};

/* Each compilation unit, added up over the files that name it. */
const struct view tables_units = {
	.title = "Units",
	.ops = &table_view_ops,
	.hints = "Enter its tree  m mark  / find  e/u/s sort  i details",
	.by = LABEL_UNIT,
	.enter = drill_to_tree,
};

/* The directories of the units, as they nest. */
const struct view tables_directories = {
	.title = "Directories",
	.ops = &table_view_ops,
	.hints = "Enter its units  h/l fold  S self  / find  e/u/s sort  i details",
	.applies = has_directories,
	.by = LABEL_DIRECTORY,
	.nested = true,
	.enter = drill_to_units,
};

/* Each header, over all the times that it was included. */
const struct view tables_headers = {
	.title = "Headers",
	.ops = &table_view_ops,
	.hints = "Enter its units  b chains  S self  / find  i details",
	.applies = has_rows,
	.by = LABEL_HEADER,
	.enter = drill_to_units,
};

/* Each instance of a template, or each family of them. */
const struct view tables_templates = {
	.title = "Templates",
	.ops = &table_view_ops,
	.hints = "Enter its units  f families  b chains  S self  / find  W whole names  i details",
	.applies = has_rows,
	.by = LABEL_TEMPLATE,
	.has_families = true,
	.enter = drill_to_units,
};

/* Each declaration at file scope. It has no tab, as the Source view lists them too. */
const struct view tables_declarations = {
	.title = "Declarations",
	.ops = &table_view_ops,
	.hints = "Enter its tree  V edit  S self  / find  i details",
	.by = LABEL_DECLARATION,
	.enter = drill_to_tree,
};

/* Subjects of every kind, each with its own time only. */
const struct view tables_source = {
	.title = "Source",
	.ops = &table_view_ops,
	.hints = "Enter its tree  V edit  i details  f families  b chains  / find  W whole "
		 "names",
	.applies = has_rows,
	.by = LABEL_SUBJECT,
	.has_families = true,
	.enter = drill_to_tree,
};

/* The front end, the optimiser, the code generator, and the rest. */
const struct view tables_phases = {
	.title = "Phases",
	.ops = &table_view_ops,
	.hints = "Enter its source  w costliest  e/u/s sort  i details",
	.by = LABEL_PHASE,
	.enter = drill_to_source,
};

/* Each group of timers. */
const struct view tables_groups = {
	.title = "Groups",
	.ops = &table_view_ops,
	.hints = "Enter its timers  e/u/s sort  S self  / find  i details",
	.applies = has_rows,
	.by = LABEL_GROUP,
	.enter = drill_to_timers,
};

/* Each file that a build was read from. */
const struct view tables_files = {
	.title = "Files",
	.ops = &table_view_ops,
	.hints = "Enter its tree  m mark  / find  e/u/s sort  i details",
	.applies = has_several_files,
	.by = LABEL_FILE,
	.enter = drill_to_tree,
};

#define CALLERS(kind, name, drill)                                                                 \
	{                                                                                          \
		.title = (name), .ops = &table_view_ops,                                           \
		.hints = "Enter drill in  h/l fold  e/u/s sort  / find  i details", .by = (kind),  \
		.nested = true, .shows_callers = true, .enter = (drill)                            \
	}

/* The paths that reach one timer or subject. */
static const struct view callers[] = {
	CALLERS(LABEL_TIMER, "Callers", drill_to_subjects),
	CALLERS(LABEL_FUNCTION, "Enclosing functions", drill_to_tree),
	CALLERS(LABEL_HEADER, "Include chains", drill_to_units),
	CALLERS(LABEL_TEMPLATE, "Instantiation chains", drill_to_units),
	CALLERS(LABEL_DECLARATION, "Enclosing declarations", drill_to_tree),
	CALLERS(LABEL_SUBJECT, "Source chains", drill_to_tree),
};

const struct view *tables_callers(enum label_kind kind)
{
	for (size_t i = 0; i < COUNT_OF(callers); i++)
		if (callers[i].by == kind)
			return &callers[i];
	return NULL;
}

void tables_open_callers(struct browser *browser)
{
	const struct pane *pane = browser_pane(browser);
	struct table_widget *widget = browser_base_pane(pane)->table_widget;
	const label_id label = table_widget_pin_selection(widget);
	const bool named = label != LABEL_NONE && label_kind(label) != LABEL_REMAINDER;
	const struct view *view = named ? tables_callers(browser_base_pane(pane)->view->by) : NULL;
	struct drill_path *drill = NULL;

	if (view == NULL)
		browser_say(browser, "Select a timer, function, header, template or declaration");
	else if (table_widget_is_family(widget, label))
		browser_say(browser, "Enter lists the family; then select one of it");
	else if ((drill = drill_path_with_label(pane->drill, label, false)) != NULL)
		panes_push(browser, view, drill);
}
