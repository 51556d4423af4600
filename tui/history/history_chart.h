/* What the History view holds of a series, and how it is drawn. */
#ifndef HISTORY_HISTORY_CHART_H
#define HISTORY_HISTORY_CHART_H

#include "common/history/origin.h"
#include "tui/terminal/pen.h"
#include "tui/widgets/scroll.h"

/* The most changes that are listed above the plot. */
#define HISTORY_CHART_MOST_LISTED 4

struct known_origin {
	const struct level_change *change;
	struct origin origin;
};

struct history_chart {
	struct series *series;
	uint32_t generation; /* of the history that it is from */
	uint32_t *order;
	struct scroll scroll; /* over the total, and then the rows in order */
	struct known_origin *origins;
	size_t origin_count, origin_capacity;
};

/* The row on this line of the list. */
const struct series_row *history_chart_row(const struct history_chart *chart, size_t line);
/* The shift at this point, or else the creep that ends there; or NULL. */
const struct level_change *history_chart_change_at(const struct series_row *row, size_t point);
/* The index of the first change to list, so that those near `point` are among `listed`. */
size_t history_chart_first_listed(const struct series_row *row, size_t point, size_t listed);
/* NULL if it has not been looked for. */
const struct origin *history_chart_origin(const struct history_chart *chart,
					  const struct level_change *change);

/* A click on a row asks for ACTION_SELECT, and one on a point for ACTION_TOGGLE. */
void history_chart_draw(struct history_chart *chart, size_t point, size_t mark,
			struct canvas *canvas, struct area area);

#endif
