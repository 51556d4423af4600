/* The functions that this thread has worked on. One function may have several symbols. */
#ifndef LLVM_FUNCTIONS_H
#define LLVM_FUNCTIONS_H

#include "common/base/slice.h"
#include "recorder/ptrec.h"

struct function {
	ptrec_subject *subject;
	const void *declaration; /* Clang's, or NULL */
	const char *symbol;	 /* that it is named by, or NULL */
	unsigned visits;
	unsigned size; /* as counted so far */
};

/* Both return NULL if memory runs out. */
struct function *functions_declare(const void *declaration, const char *name);
/* Also finds the original of a clone. Returns NULL if there is none and `add` is false. */
struct function *functions_by_symbol(struct slice symbol, bool add);
struct function *functions_by_declaration(const void *declaration);

/* Says that Clang emits the function under this symbol. */
void functions_add_symbol(struct function *function, struct slice symbol);

/* Open until it is left, at the last mark. */
struct function_visit {
	struct function *entered; /* NULL if it was the innermost function already */
	struct function *outer;
};

/* `function` may be NULL. */
struct function_visit functions_enter(struct function *function);
void functions_leave(struct function_visit visit);
/* NULL outside every function. */
struct function *functions_innermost(void);

/* When the thread ends. */
void functions_free(void);

#endif
