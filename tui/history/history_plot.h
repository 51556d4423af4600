/* The large plot of one row of a history: its points, its level, and a mark at each change. */
#ifndef HISTORY_HISTORY_PLOT_H
#define HISTORY_HISTORY_PLOT_H

#include "common/history/series.h"
#include "tui/terminal/pen.h"

#define HISTORY_PLOT_LEAST_WIDTH 24
#define HISTORY_PLOT_LEAST_HEIGHT 5

struct history_plot {
	const struct series *series;
	const struct series_row *row;
	size_t point; /* the cursor */
	size_t mark;  /* another point to show; there is none if it is past the last */
};

/* One column wide: an arrow for a shift, a tilde for creep. */
const char *history_plot_mark(const struct level_change *change);
/* A click asks for ACTION_TOGGLE with the nearest point. */
void history_plot_draw(const struct history_plot *plot, struct canvas *canvas, struct area area);

#endif
