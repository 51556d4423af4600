/* Tells from outside whether a link has work that the hook could record. */
#ifndef RECORD_LTO_LINK_H
#define RECORD_LTO_LINK_H

#include "tui/record/watch/watched.h"

/* Is the running process an lld that has LLVM as a shared library, and is given bitcode? */
bool lto_link_is_recordable(const struct watched *process, const struct step *step);

#endif
