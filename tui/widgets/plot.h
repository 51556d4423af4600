/* Plots time against size on logarithmic axes, where a power law is a straight line. */
#ifndef WIDGETS_PLOT_H
#define WIDGETS_PLOT_H

#include "common/query/growth.h"
#include "tui/terminal/pen.h"

#define PLOT_LEAST_WIDTH 24
#define PLOT_LEAST_HEIGHT 6
#define PLOT_NUMBERED 9 /* a number has one cell */

/* The points in each cell are counted once, so that a redraw need not visit every point. */
struct plot {
	int width, height;	  /* inside the axes; 0 until it is first drawn */
	double least[2], most[2]; /* logarithms of size, then of amount */
	uint8_t *counts;	  /* for each cell, up to 255 */
};

void plot_free(struct plot *plot);

/* The first `named` points show as their numbers, from 1. There must be a point. */
void plot_draw(struct plot *plot, const struct growth *growth, size_t named, size_t selected,
	       struct canvas *canvas, struct area area);

#endif
