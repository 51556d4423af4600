/*
 * What the front end has open inside its position: the function that it parses, and the chain of
 * templates that it instantiates. Every change takes effect at the last ptrec_mark.
 */
#ifndef GCC_FRAMES_H
#define GCC_FRAMES_H

#include "recorder/gcc/base/subject.h"

enum frame_kind {
	FRAME_FUNCTION,
	FRAME_TEMPLATE,
	FRAME_TIMER,
};

struct frame {
	frame_kind kind;
	subject *entered; /* null for a timer */
	ptrec_timer timer;
	/* The instantiation in which it was opened. Only ever compared, as GCC may free both. */
	const void *level;
	const_tree instance;
};

/* Outermost first. */
extern vec<frame> frames;

void frames_push(const frame &opened);
void frames_pop_to(unsigned count);

/* Around a change of what lies below the frames. */
void frames_suspend();
void frames_resume();

#endif
