/*
 * For its crash reports, Clang keeps a stack of notes on what it is doing, such as "parsing
 * function body" with the declaration. They tell overloads apart, which events do not, and every
 * version has them. A note is still empty when it is pushed, so it is read at the next chance.
 */
#ifndef LLVM_CRASH_NOTES_H
#define LLVM_CRASH_NOTES_H

#include "recorder/llvm/clang/ast.h"

enum note_kind {
	NOTE_OTHER, /* names a declaration, and no more */
	NOTE_PARSING_FUNCTION,
	NOTE_PARSING_NAMESPACE,
	NOTE_INSTANTIATING, /* a function or a class */
	NOTE_PARSED,	    /* a declaration of the translation unit is complete */
	NOTE_EMITTING,
};

struct note {
	const void *identity; /* while it is on the stack */
	enum note_kind kind;
	const struct decl *decl; /* never NULL */
};

struct note_listener {
	void (*begun)(const struct note *note);
	void (*ending)(const void *identity); /* for every note, even one with no declaration */
};

/* For the notes of this thread. NULL stops it. */
void crash_notes_listen(const struct note_listener *listener);
/* Passes on the last note, if that has not been done. */
void crash_notes_catch_up(void);

#endif
