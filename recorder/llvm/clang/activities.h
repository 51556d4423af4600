/*
 * Joins the front end's events with its crash notes. An event gives the timer, and the note that
 * follows it gives the declaration: so a function is one subject from its parsing to its symbol.
 */
#ifndef LLVM_ACTIVITIES_H
#define LLVM_ACTIVITIES_H

#include "recorder/llvm/clang/ast.h"
#include "recorder/llvm/profiler/events.h"

/* What one event has opened. */
struct activity {
	const struct event_type *type;
	struct open_event event;
	ptrec_subject *template;
	struct function_visit visit;
};

void activities_start(void);
void activities_stop(void);
/* For LTO: the link cannot tell which functions were static, and each must keep one row. */
void activities_merge_statics(void);

bool activities_need_detail(const struct event_type *type);
void activities_begin(struct activity *activity, const struct event_type *type,
		      struct slice detail);
/* Follows each begin, with the place where the activity stays until it ends. */
void activities_keep(struct activity *activity);
void activities_end(struct activity *activity);
/* Opens the timer that was waiting for a note, without reading Clang's memory. */
void activities_crash(void);

#endif
