#include "tui/table/widths.h"

/* Names get half the width, but give way where that lets a comparison show all three clocks. */
#define VERY_WIDE 160
#define TIMER_NAME_WIDTH 48
#define OTHER_NAME_WIDTH 72
/* From here on bars come before the lesser columns. Below it they get what those leave. */
#define WIDE 100

#define CLOCKS_WIDTH 96 /* of all three, compared */
#define LEAST_BAR 3
#define MOST_BAR 16
#define MOST_SIDE_BAR 8
#define MOST_CHANGE_BAR 10

static int at_most(int value, int most)
{
	return value < most ? value : most;
}

static int room_for_figures(const struct digest *digest, int width)
{
	if (width < VERY_WIDE || !table_compares(digest->answer->table))
		return width / 2;
	return width -
	       (digest->answer->question.by == LABEL_TIMER ? TIMER_NAME_WIDTH : OTHER_NAME_WIDTH);
}

static int room_kept_for_bars(bool compares, int width, int room)
{
	if (width < WIDE)
		return 0;
	return (!compares ? 2 : room < CLOCKS_WIDTH + 9 * LEAST_BAR ? 4 : 9) * LEAST_BAR;
}

static void share_among_bars(struct grid *grid, bool compares, int room)
{
	if (room <= LEAST_BAR)
		return;
	if (!compares) {
		grid->amount_bar = at_most(room - 1, MOST_BAR);
	} else if (room < 4 * LEAST_BAR) {
		grid->change_bar = room - 1;
	} else {
		grid->bar_for_each_side = room >= 7 * LEAST_BAR;

		const int sides = grid->bar_for_each_side ? 2 : 1;

		grid->amount_bar = at_most(room / (sides + 1) - 1, MOST_SIDE_BAR);
		grid->change_bar =
			at_most(room - sides * (grid->amount_bar + 1) - 1, MOST_CHANGE_BAR);
	}
}

struct grid layout_grid(const struct digest *digest, int width)
{
	const struct table *table = digest->answer->table;
	const bool compares = table_compares(table);
	struct grid grid = { .width = width };
	int room = room_for_figures(digest, width);

	grid.shows_exponent = digest->exponents != NULL &&
			      (digest->by_exponent || width >= (compares ? WIDE : WIDE * 3 / 4));
	room -= grid.shows_exponent ? EXPONENT_WIDTH + 1 : 0;

	const int for_columns = room - room_kept_for_bars(compares, width, room);

	grid.columns = columns_choose(table, digest->answer->question.by, &digest->sort,
				      for_columns > 0 ? (size_t)for_columns : 0);
	grid.bars_after = grid.columns.count;
	for (size_t i = 0; i < grid.columns.count; i++) {
		if (grid.columns.items[i].kind == COLUMN_PERCENT)
			grid.bars_after = i + 1;
		grid.shows_verdict |= grid.columns.items[i].kind == COLUMN_VERDICT;
	}
	share_among_bars(&grid, compares, room - (int)columns_width(&grid.columns));
	return grid;
}
