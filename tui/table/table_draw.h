/* The table widget: headings, then a line for each row with figures, bars and its name. */
#ifndef TABLE_TABLE_DRAW_H
#define TABLE_TABLE_DRAW_H

#include "tui/text/column.h"
#include "tui/viewer/view.h"

/* The widths of bars leave out the space after each. A width of 0 means none. */
struct widths {
	int width; /* that it was laid out for; 0 if it is out of date */
	struct columns columns;
	size_t bars_after; /* how many columns stand before the bars */
	int amount_bar;	   /* in a comparison, one for both sides or one for each */
	bool bar_for_each_side;
	int change_bar;
	bool shows_exponent;
	bool shows_verdict;
};

void table_draw(struct browser *browser, struct pane *pane, struct area area);

#endif
