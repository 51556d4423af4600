#include "tui/table/widths.h"

#include <sys/param.h>

/*
 * Names get half the width. From VERY_WIDE on, a comparison gives them a fixed width instead, to
 * make room for all three clocks.
 */
#define VERY_WIDE 160
#define TIMER_NAME_WIDTH 48
#define OTHER_NAME_WIDTH 72
/* From this width on, bars get room before optional columns. Below it they get what is left. */
#define WIDE 100

#define CLOCKS_WIDTH 96 /* of all three, compared */
#define LEAST_BAR 3
#define MOST_BAR 16
#define MOST_SIDE_BAR 8
#define MOST_CHANGE_BAR 10

static int room_for_figures(const struct table_data *data, int width)
{
	/* Names and their places need more. */
	if (data->result->key.by == LABEL_SUBJECT && !table_compares(data->result->table))
		return width * 3 / 10;
	/* The headings of self times need more, and timers that are not indented can spare it. */
	if (data->result->key.by == LABEL_TIMER && !data->result->key.nested && width < WIDE)
		return width * 3 / 5;
	if (width < VERY_WIDE || !table_compares(data->result->table))
		return width / 2;
	return width - (data->result->key.by == LABEL_TIMER ? TIMER_NAME_WIDTH : OTHER_NAME_WIDTH);
}

static int room_kept_for_bars(bool compares, int width, int room)
{
	if (width < WIDE)
		return 0;
	return (!compares ? 2 : room < CLOCKS_WIDTH + 9 * LEAST_BAR ? 4 : 9) * LEAST_BAR;
}

static void share_among_bars(struct widths *widths, bool compares, int room)
{
	if (room <= LEAST_BAR)
		return;
	if (!compares) {
		widths->amount_bar = MIN(room - 1, MOST_BAR);
	} else if (room < 4 * LEAST_BAR) {
		widths->change_bar = room - 1;
	} else {
		widths->bar_for_each_side = room >= 7 * LEAST_BAR;

		const int sides = widths->bar_for_each_side ? 2 : 1;

		widths->amount_bar = MIN(room / (sides + 1) - 1, MOST_SIDE_BAR);
		widths->change_bar =
			MIN(room - sides * (widths->amount_bar + 1) - 1, MOST_CHANGE_BAR);
	}
}

struct widths widths_choose(const struct table_data *data, int width)
{
	const struct table *table = data->result->table;
	const bool compares = table_compares(table);
	struct widths widths = { .width = width };
	int room = room_for_figures(data, width);

	widths.shows_exponent = data->exponents != NULL &&
				(data->by_exponent || width >= (compares ? WIDE : WIDE * 3 / 4));
	room -= widths.shows_exponent ? WIDTHS_EXPONENT + 1 : 0;

	const int for_columns = room - room_kept_for_bars(compares, width, room);

	widths.columns = columns_choose(table, data->result->key.by, &data->sort,
					for_columns > 0 ? (size_t)for_columns : 0);
	widths.bars_after = widths.columns.count;
	for (size_t i = 0; i < widths.columns.count; i++) {
		if (widths.columns.items[i].kind == COLUMN_PERCENT)
			widths.bars_after = i + 1;
		widths.shows_verdict |= widths.columns.items[i].kind == COLUMN_VERDICT;
	}
	share_among_bars(&widths, compares, room - (int)columns_width(&widths.columns));
	return widths;
}
