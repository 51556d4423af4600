/*
 * In a link, a thread optimises one module after another. Before LLVM 21 no event spans a module,
 * and only the last one, the code generator's, names it. A module is recorded as a header.
 */
#ifndef LLVM_MODULES_H
#define LLVM_MODULES_H

#include "recorder/llvm/profiler/events.h"

/* Until this is called, no module is recorded. */
void modules_enable(void);
/* Has any thread run a pass? */
bool modules_were_seen(void);

/* Before an event is opened. Returns whether the module ends with it. */
bool modules_see(const struct event_type *type, struct slice detail);
/* At the last mark. There need not be an open module. */
void modules_leave(void);

#endif
