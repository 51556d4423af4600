/* Shares the width of the screen among figures, bars and names. */
#ifndef TABLE_WIDTHS_H
#define TABLE_WIDTHS_H

#include "tui/table/table_data.h"
#include "tui/table/table_draw.h"

#define EXPONENT_WIDTH 5

struct widths widths_choose(const struct table_data *data, int width);

#endif
