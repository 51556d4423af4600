/* What finds one kind of advice. advice.c has the table of them. */
#ifndef ADVICE_ADVISER_PRIVATE_H
#define ADVICE_ADVISER_PRIVATE_H

#include "common/advice/advice.h"
#include "common/advice/header_graph.h"

/* All but `name` and `finish` may be NULL. */
struct adviser {
	const char *name;
	void *(*begin)(const struct trace *trace);
	/* On the workers, once for each unit. */
	void (*visit)(void *state, unsigned worker, struct header_graph *graph);
	/* Adds its items. On one worker, so a long loop should end on parallel_cancelled(). */
	void (*finish)(void *state, struct trace *trace, struct advice *advice);
	/*
	 * On the workers. Fills in all but the name, or returns false if the unit is
	 * not concerned.
	 */
	bool (*explain)(const struct advice_item *item, struct header_graph *graph,
			struct evidence_unit *evidence);
	void (*release)(void *state);
};

extern const struct adviser drop_include_adviser, precompile_adviser, extern_template_adviser,
	split_adviser;
extern const struct adviser *const advisers[ADVICE_KIND_COUNT];

/* Is a saving large enough to be measured, in units that take `base` together? */
bool advice_is_above_noise(int64_t saving, int64_t base);
/* Takes over what the item owns, and frees it if the saving is not. */
void advice_add_above_noise(struct advice *advice, struct advice_item *item, int64_t base);
void advice_item_add_part(struct advice_item *item, struct advice_part part);

#endif
