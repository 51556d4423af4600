/* Turns LLVM's events into timers and subjects, as the importer of time traces does. */
#ifndef LLVM_EVENTS_H
#define LLVM_EVENTS_H

#include "common/llvm/llvm_detail.h"
#include "recorder/llvm/profiler/functions.h"

/* What an event's name stands for. */
struct event_type {
	ptrec_timer timer;
	enum detail_kind detail_kind;
	bool evaluates; /* a constant expression, in Clang */
};

/* What one event has opened. */
struct open_event {
	ptrec_timer timer;
	bool in_header;
	struct function_visit visit;
};

/* Never NULL. It lasts as long as the thread. */
const struct event_type *events_type(struct slice name);

/* Both take effect at the last mark. Templates are left to the caller. */
struct open_event events_open(const struct event_type *type, struct slice detail);
void events_close(const struct open_event *event);

/* When the thread ends. */
void events_free(void);

#endif
