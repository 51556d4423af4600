/* Records every #include, also those that a guard skips. The check of a compiler tries it. */
#ifndef LLVM_INCLUDE_GRAPH_H
#define LLVM_INCLUDE_GRAPH_H

#include "recorder/api/includes.h"

typedef void include_listener(const struct include_directive *directive, const char *path);

/* Replaces includes_add as what hears of each directive. */
void include_graph_listen(include_listener *listener);
/* Call it as each "Frontend" event begins. Only the first call acts. */
void include_graph_attach(void);

#endif
