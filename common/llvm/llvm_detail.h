/*
 * An event of LLVM's time trace has a name and a detail. These are the rules for what the detail
 * means, which the importer and the hook share so that their traces compare. Needs only libc.
 */
#ifndef LLVM_DETAIL_H
#define LLVM_DETAIL_H

#include "common/base/slice.h"

/* What an event's detail holds. */
enum detail_kind {
	DETAIL_PLAIN, /* nothing of use */
	DETAIL_ROOT,  /* likewise, and the event spans a whole compile or link */
	DETAIL_MODULE,
	DETAIL_HEADER,
	DETAIL_PASS_NAME,
	DETAIL_CLASS_INSTANCE,
	DETAIL_FUNCTION_INSTANCE, /* a qualified name with no parameters */
	DETAIL_EMITTED_FUNCTION,  /* likewise */
	DETAIL_PARSED_FUNCTION,	  /* an unqualified name */
	DETAIL_SYMBOL,
	DETAIL_PASS,	 /* a symbol, a loop, a cycle of the call graph or the module */
	DETAIL_ANALYSIS, /* likewise, but the function may be only declared */
};

enum detail_kind llvm_detail_kind(const char *event_name);
/* The f of "f", "(f)" and "loop %x in function f". */
struct slice llvm_detail_function(struct slice detail);
/* As opposed to "[module]", "f, g", "<unnamed loop>", or the "a.c" that Clang 14 gives a module. */
bool llvm_detail_is_symbol(struct slice function);
/* Drops what changes from link to link: "/tmp/a-9a2699.o" is "a.o", "l.a(b.o at 8)" "l.a(b.o)". */
const char *llvm_detail_module(char *name);

#endif
