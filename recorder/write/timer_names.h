/* The process's timers and counters, by name and by id. */
#ifndef WRITE_TIMER_NAMES_H
#define WRITE_TIMER_NAMES_H

#include "recorder/base/state.h"

struct timer_name {
	enum pt_kind kind;
	uint32_t id;
	struct timer_name *next_in_bucket;
	const char *name;
	char group[]; /* "" for none; the name follows */
};

/* These two need no lock. timer_names_get takes only an id that timer_names_has accepts. */
bool timer_names_has(enum pt_kind kind, uint32_t id);
const struct timer_name *timer_names_get(uint32_t id);

/* Finds or adds a name, and takes the lock to do so. Returns its id, or 0 on failure. */
uint32_t timer_names_intern(enum pt_kind kind, const char *group, const char *name);
/* With the lock held: sends all the names to a recording that has just opened. */
void timer_names_announce(void);

#endif
