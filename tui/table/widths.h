/* Shares the width of the screen among a table's figures, bars and names. */
#ifndef TABLE_WIDTHS_H
#define TABLE_WIDTHS_H

#include "tui/table/table_data.h"
#include "tui/text/column.h"

#define WIDTHS_EXPONENT 5

/* The width of a bar leaves out the space after it, and is 0 if there is no such bar. */
struct widths {
	int width; /* of the screen that they were chosen for; 0 if they are out of date */
	struct columns columns;
	size_t bars_after; /* how many columns stand before the bars */
	int amount_bar;	   /* in a comparison, one for both sides or one for each */
	bool bar_for_each_side;
	int change_bar;
	bool shows_exponent;
	bool shows_verdict;
};

struct widths widths_choose(const struct table_data *data, int width);

#endif
