/* Facts about a template's instance, for ptview's own plugins. It must have been entered. */
#ifndef API_INSTANCES_H
#define API_INSTANCES_H

#include <stdbool.h>

#include "recorder/ptrec.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It is a function that no explicit instantiation covers. */
void instances_mark_implicit(ptrec_subject *instance, bool is_inline);
/* Code in this header, outside any template, was the first to need it. */
void instances_mark_requested(ptrec_subject *instance, const char *header, unsigned line);

#ifdef __cplusplus
}
#endif

#endif
