/* Draws a table: the headings, then a line for each row with its figures, bars and name. */
#ifndef TABLE_TABLE_DRAW_H
#define TABLE_TABLE_DRAW_H

#include "tui/table/table_widget.h"
#include "tui/terminal/pen.h"

struct table_draw_options {
	label_id marked;	/* its rows get a mark; or LABEL_NONE */
	bool whole_names;	/* the selected name is spelled out below the rows */
	const char *empty_text; /* shown if there are no rows and no filter */
};

void table_draw(struct table_widget *widget, const struct table_draw_options *options,
		struct canvas *canvas, struct area area);

#endif
