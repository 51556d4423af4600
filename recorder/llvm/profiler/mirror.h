/*
 * Records the events that begin inside libLLVM, whose own calls cannot be redirected. The profiler
 * reads the clock just before it changes its stack, and that call can be. It sets a mark; the
 * change is copied at the next allocation or reading of the clock, and takes effect at the mark.
 * So a pass is in the side file as soon as it allocates, with no signal handler or thread.
 */
#ifndef LLVM_MIRROR_H
#define LLVM_MIRROR_H

#include <stdbool.h>

/* Redirects libLLVM's calls. Returns false if there is no call of the clock to redirect. */
bool mirror_install(unsigned layout);
/* Does an installed mirror see an event begin and end? For a check, as it may crash. */
bool mirror_probe(void);

/* Gives this thread a profiler, and mirrors the events that begin from now on. */
void mirror_start(void);
/* Closes what is open, at the last mark. */
void mirror_stop(void);

/* Copies the profiler's last change. Returns whether a mirrored event is open. */
bool mirror_catch_up(void);

/* The events that begin or end between these two are not mirrored. None may be open. */
void mirror_pause(void);
void mirror_resume(void);

#endif
