/* Leads from the selected row to its source code: shows the lines, or opens an editor on them. */
#ifndef VIEWS_SOURCE_LINES_H
#define VIEWS_SOURCE_LINES_H

#include "tui/browser/browser.h"
#include "tui/widgets/text_box.h"

/* Adds the row's locations, and the lines around the first. Nothing if it has none. */
void source_lines_add(struct text_box *box, struct browser *browser, const struct pane *table);
/* Runs the user's editor at the first location of the selected row. */
void source_lines_edit(struct browser *browser);

/* The same two for a given place. The trace's attributes must have been read. */
void source_lines_add_at(struct text_box *box, struct trace *trace, struct location location);
void source_lines_edit_at(struct browser *browser, struct trace *trace, struct location location);

#endif
