/*
 * Where the compiler is. GCC announces few ends, so the plugin does not start and stop timers in
 * pairs: it names the place that is reached, and whatever does not enclose that place is closed.
 */
#ifndef GCC_POSITION_H
#define GCC_POSITION_H

#include "recorder/gcc/gcc.h"

/* A function's row. It counts one call, however often the compiler comes back to it. */
struct row {
	ptrec_subject *subject;
	bool entered;
};

/* A node in the tree of phases, passes and included headers. It lasts as long as the process. */
struct place {
	place *parent;
	/* Where a function stands on the path: this place, or the one above per-function passes. */
	place *anchor;
	unsigned depth;
	ptrec_timer timer; /* 0 for a header */
	row header;
};

struct phases {
	place *parse, *lower, *gimplify, *ipa, *backend, *finish;
};

extern phases phase;

/* `front_end` names the first phase, which the compiler is then in. */
void place_begin(const char *front_end);
/* Closes everything. */
void place_end();

place *place_new(place *parent, ptrec_timer timer, bool per_function);
place *place_new_header(place *parent, ptrec_subject *header);

place *place_now();
row *place_function();

/* `function` may be null. */
void place_move(place *target, row *function);
/* The same, but counts a call even if the compiler is already there. */
void place_restart(place *target, row *function);

#endif
