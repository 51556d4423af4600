/*
 * Where the compiler is. GCC announces few ends, so the plugin does not start and stop timers in
 * pairs. It names the position that GCC has reached, and every timer that does not enclose that
 * position is stopped. A move takes effect at the last ptrec_mark.
 */
#ifndef GCC_POSITION_H
#define GCC_POSITION_H

#include "recorder/gcc/base/subject.h"

/* A node in the tree of phases, passes and included headers. It lasts as long as the process. */
struct position {
	position *parent, *phase;
	/*
	 * The position under which the current function or declaration is entered: this one, or
	 * for a per-function pass the nearest ancestor that is not such a pass.
	 */
	position *anchor;
	unsigned depth;
	ptrec_timer timer; /* 0 for a header */
	subject header;
};

struct phase_positions {
	position *parse, *lower, *gimplify, *ipa, *backend, *finish;
};

extern phase_positions phase;

/* `front_end` names the first phase, which the compiler is then in. */
void position_begin(const char *front_end);
/* Closes everything. */
void position_end();

position *position_new(position *parent, ptrec_timer timer, bool per_function);
position *position_new_header(position *parent, ptrec_subject *header);

position *position_now();
subject *position_subject();

/* `inner` is a function, a declaration or null. The frames stay open while GCC parses. */
void position_move(position *target, subject *inner);
/* The same, but counts a call even if the compiler is already there. */
void position_restart(position *target, subject *inner);

#endif
