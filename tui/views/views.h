/* Every view, and the one table of them that a command hands to the viewer. */
#ifndef VIEWS_VIEWS_H
#define VIEWS_VIEWS_H

#include "tui/browser/view.h"

extern const struct view_set views_all;

/* The tabs. */
extern const struct view tables_tree, tables_timers, tables_functions, tables_units, tables_headers,
	tables_templates, tables_groups, tables_files, tables_directories, tables_source,
	tables_phases, flame_view;

extern const struct view advice_view;

/* Only --by and drilling open this one. */
extern const struct view tables_declarations;

/* The views that a key opens. */
void details_open(struct browser *browser);
void about_open(struct browser *browser);
void growth_view_open(struct browser *browser);
void help_open(struct browser *browser);
void tables_open_callers(struct browser *browser);

/* The paths that reach a label of this kind; NULL for a kind that does not nest. */
const struct view *tables_callers(enum label_kind kind);

#endif
