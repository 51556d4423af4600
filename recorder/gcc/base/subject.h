/* A function, template, declaration or header. */
#ifndef GCC_SUBJECT_H
#define GCC_SUBJECT_H

#include "recorder/gcc/base/gcc.h"

/* It counts one call, however often the compiler comes back to it. */
struct subject {
	ptrec_subject *handle;
	bool entered;
};

/* The subject lasts as long as the process. */
subject *subject_new(ptrec_kind kind, const char *name);
/* `local`: another file may have a subject of the same name. */
void subject_locate(const subject *located, location_t defined_at, bool local);

/* Both take effect at the last ptrec_mark. */
void subject_enter(subject *entering);
void subject_leave(const subject *leaving);

#endif
