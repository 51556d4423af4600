/* Every view. */
#ifndef VIEWS_VIEWS_H
#define VIEWS_VIEWS_H

#include "tui/viewer/view.h"

extern const struct view tree_view, timers_view, functions_view, units_view, flame_view;
extern const struct view headers_view, templates_view, groups_view, files_view;
extern const struct view details_view, about_view, growth_view, help_view;

/* The paths that reach a label of this kind; NULL for a kind that does not nest. */
const struct view *callers_view(enum label_kind kind);

#endif
