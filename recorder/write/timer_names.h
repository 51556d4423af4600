/* The process's timers and counters, and the way of every name into the trace. */
#ifndef THREAD_TIMER_NAMES_H
#define THREAD_TIMER_NAMES_H

#include "recorder/base/state.h"

struct timer_name {
	enum pt_kind kind;
	uint32_t id;
	struct timer_name *next_in_bucket;
	const char *name;
	char group[]; /* "" for none; the name follows */
};

/* These two need no lock. An id must be one that names_has. */
bool names_has(enum pt_kind kind, uint32_t id);
const struct timer_name *names_timer(uint32_t id);
uint32_t names_count(void);

/* The length at which a name is kept. Counts a long name, and a NULL, which it replaces. */
size_t names_measure(const char **name);
uint64_t names_hash(const char *text, size_t length, uint64_t seed);
/* Copies as much as a title has room for. */
void names_set_title(char title[TITLE_SIZE], const char *name, size_t length);

/* With the lock held: a measured name, terminated at its length, until the next call. */
const char *names_cut(const char *name, size_t length);
/* With the lock held: sends a name to the trace, ahead of any node that is written later. */
void names_announce(uint32_t label, const char *group, const char *name, size_t length);
void names_announce_timers(void);

#endif
