/*
 * Pairs begin events with end events by their times, whatever their order in the file. An end
 * closes the innermost open span of its name, or else the innermost of all.
 */
#ifndef CHROME_PAIRING_H
#define CHROME_PAIRING_H

#include "common/import/chrome/lane.h"

/* Events that may pair with each other. */
struct series_key {
	uint64_t local;	 /* tells the series from all others */
	uint64_t shared; /* equal in all processes where its id may cross them; else 0 */
	uint32_t lane;
	bool in_pairs; /* the producer may have written each end right after its beginning */
};

/* A zeroed struct is empty. */
struct pairing {
	struct series *series;
	size_t count, capacity;
	size_t sound_from; /* the series before this one were broken off by damage */
	struct map by_key;
	size_t end_count;
	size_t unpaired; /* events that were left out */
};

void pairing_add_beginning(struct pairing *pairing, const struct series_key *key, int64_t time,
			   struct span_name name);
/* The timer of an unnamed end is LLVM_EVENTS_NONE. */
void pairing_add_end(struct pairing *pairing, const struct series_key *key, struct lane *lanes,
		     int64_t time, struct span_name name);
/* No earlier event will pair with a later one, since the damaged text may have held its partner. */
void pairing_note_damage(struct pairing *pairing);
/*
 * Adds the spans to their lanes. A span with no end lasts as long
 * as the span around it, or until `last_time`.
 */
void pairing_finish(struct pairing *pairing, struct lane *lanes, size_t lane_count,
		    int64_t last_time);
void pairing_free(struct pairing *pairing);

#endif
