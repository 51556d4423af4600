/*
 * One build, or two above each other, on an axis of time: what is in sight, and what
 * is selected.
 */
#ifndef TIMELINE_TIMELINE_H
#define TIMELINE_TIMELINE_H

#include "tui/terminal/keys.h"
#include "tui/timeline/track.h"

#define TIMELINE_MAX_TRACKS 2

/* A zeroed struct is empty. */
struct timeline {
	struct track tracks[TIMELINE_MAX_TRACKS];
	uint32_t track_count;
	int64_t length;	    /* of the longest build; at least 1 */
	int64_t from, span; /* in sight; a span of 0 shows all, however long that grows */

	uint32_t current; /* the track that has the selection */
	uint32_t stretch; /* selected; TRACK_NO_STRETCH if the track has none */
	uint32_t step;	  /* of that stretch, to find it again in a later copy of the build */
	int64_t anchor;	  /* the time that zooming and changing lanes keep to */
	bool moved;    /* by the user; until then the selection is the largest share of wall time */
	uint32_t page; /* lanes in sight, as last drawn */
};

/* Borrows the builds. The window and the selection stay, as far as they can. */
void timeline_set(struct timeline *timeline, const struct build *const *builds, uint32_t count);
void timeline_free(struct timeline *timeline);

int64_t timeline_span(const struct timeline *timeline);
/* The selected step, or NULL. */
const struct step *timeline_step(const struct timeline *timeline);
/* Selects a stretch of the current track, and brings it into sight. Ignores TRACK_NO_STRETCH. */
void timeline_select(struct timeline *timeline, uint32_t stretch);
/* Selects in another track, near the same time. */
void timeline_choose_track(struct timeline *timeline, uint32_t track);
/* What a click on a stretch asks for. */
struct action_request timeline_click(uint32_t track, uint32_t stretch);
/* Moves, zooms or selects. False if the request is none of these. */
bool timeline_act(struct timeline *timeline, struct action_request request);

#endif
