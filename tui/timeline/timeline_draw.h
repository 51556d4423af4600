/* Lays a timeline out: its axis, each track's lanes and graph, and the lines that explain them. */
#ifndef TIMELINE_TIMELINE_DRAW_H
#define TIMELINE_TIMELINE_DRAW_H

#include "tui/terminal/canvas.h"
#include "tui/timeline/timeline.h"

/* `captions` has a raw line to put above each track, or NULL. It scrolls to the selected lane. */
void timeline_draw(struct timeline *timeline, char *const *captions, struct canvas *canvas,
		   struct area area);
/* The height at which nothing is left out. */
int timeline_draw_height(const struct timeline *timeline);

#endif
