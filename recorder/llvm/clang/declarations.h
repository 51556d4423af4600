/*
 * Finds the costly declarations at file scope. Clang does not say where one begins, but it shows
 * many boundaries between two: a function's body, an #include, a namespace, a finished declaration.
 * A stretch between two boundaries that takes a millisecond belongs to what it declared. In a long
 * evaluation, the parser's position tells which declaration that is.
 *
 * Call these only outside every function and template, and before the next mark is set.
 */
#ifndef LLVM_DECLARATIONS_H
#define LLVM_DECLARATIONS_H

#include "recorder/llvm/clang/ast.h"

/* What the time since the last mark was spent on, as far as the caller knows. */
enum declaration_work {
	DECLARATION_ANY,
	DECLARATION_EVALUATION,	 /* a constant, or other work on a single declaration */
	DECLARATION_INITIALIZER, /* nothing yet, but the last variable is about to be evaluated */
};

/* Makes the stretch a subject, from the last mark on, if it has become costly. */
void declarations_update(enum declaration_work work);
/* The same in the middle of an evaluation, which may never end. It sets its own marks. */
void declarations_sample(void);
/* Ends the stretch now. `decl` is what it was about, or NULL if Clang did not say. */
void declarations_boundary(const struct decl *decl);

/* Says that Clang is emitting `decl`, from the last boundary to the next. */
void declarations_expect(const struct decl *decl);

/* Until some declaration has been seen, the others cannot be found. */
void declarations_see(const struct decl *decl);
bool declarations_can_be_found(void);

/* Returns what declarations_leave_namespace needs. */
const struct decl_context *declarations_enter_namespace(const struct decl *decl);
void declarations_leave_namespace(const struct decl_context *outer);
/* A boundary, after which Clang may free its declarations. */
void declarations_forget(void);

#endif
