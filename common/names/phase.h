/* The stages that most compilers share, and the one table that sorts their timers into them. */
#ifndef NAMES_PHASE_H
#define NAMES_PHASE_H

enum phase {
	PHASE_INHERITED, /* the timer takes the phase of what encloses it */
	PHASE_FRONT_END,
	PHASE_OPTIMISER,
	PHASE_CODE_GENERATOR,
	PHASE_OTHER, /* also of the time that no timer with a phase encloses */
};

/* `group` is empty for a timer that has none. label_phase remembers the answer. */
enum phase phase_of_timer(const char *group, const char *name);
/* "front end", "optimiser", "code generator" or "other". */
const char *phase_name(enum phase phase);

#endif
