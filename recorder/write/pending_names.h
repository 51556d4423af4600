/* New names wait in the side file until the next write to the trace. All with the lock held. */
#ifndef WRITE_PENDING_NAMES_H
#define WRITE_PENDING_NAMES_H

#include "recorder/base/state.h"

/* The name will reach the trace before any node that is written later. */
void pending_names_add(uint32_t label, const char *group, const char *name, size_t length);
/* Gives a subject the next id, and returns its label. The id is 0 if they have run out. */
uint32_t pending_names_add_subject(enum pt_kind kind, const char *name, size_t length);
/* The names that it refers to must have been added already. */
void pending_names_add_attribute(struct pt_attribute attribute);

#endif
