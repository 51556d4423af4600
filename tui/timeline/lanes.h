/* Draws the lines of a timeline that run along its axis, a column for each slice of time. */
#ifndef TIMELINE_LANES_H
#define TIMELINE_LANES_H

#include "tui/terminal/pen.h"
#include "tui/timeline/timeline.h"

/* Each fills the room that the pen has. `track` is an index into the timeline's tracks. */

void lanes_draw_axis(const struct timeline *timeline, struct pen pen);
/* The steps of one job, as boxes. */
void lanes_draw_job(const struct timeline *timeline, uint32_t track, uint32_t lane, struct pen pen);
/* The part of the graph of busy cores that lies between two fractions of the capacity. */
void lanes_draw_busy(const struct timeline *timeline, uint32_t track, double low, double high,
		     struct pen pen);
/* Where many cores stood idle: a box with the name of the step that was running. */
void lanes_draw_idle(const struct timeline *timeline, uint32_t track, struct pen pen);

#endif
