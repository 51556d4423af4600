#include "recorder/llvm/clang/crash_notes.h"

#include <stdint.h>

#include "common/base/alloc.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/thread_local.h"

#define VTABLE_HEADER 2 /* words before the one that an object points to */

/* llvm::PrettyStackTraceEntry, and Clang's two kinds that name a declaration. */
struct entry {
	const void *const *methods;
	const struct entry *next;
	union {
		struct {
			const void *context;
			const struct decl *decl;
			uint32_t location;
			const char *message;
		} of_sema;
		struct {
			const struct decl *decl;
			uint32_t location;
			const void *sources;
			const char *message;
		} of_codegen;
	};
};

static const struct {
	const char *message;
	enum note_kind kind;
} kinds[] = {
	{ "LLVM IR generation of declaration", NOTE_PARSED },
	{ "parsing function body", NOTE_PARSING_FUNCTION },
	{ "parsing function try block", NOTE_PARSING_FUNCTION },
	{ "instantiating class definition", NOTE_INSTANTIATING },
	{ "instantiating function definition", NOTE_INSTANTIATING },
	{ "Generating code for declaration", NOTE_EMITTING },
	{ "parsing namespace", NOTE_PARSING_NAMESPACE },
};

static THREAD_LOCAL const struct note_listener *own_listener;
static THREAD_LOCAL const struct entry *unread;
static const void *const *sema_vtable, *const *codegen_vtable;
static void (*real_construct)(const struct entry *entry);
static void (*real_destroy)(const struct entry *entry);

static enum note_kind kind_of(const char *message)
{
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (message[0] == kinds[i].message[0] && strcmp(message, kinds[i].message) == 0)
			return kinds[i].kind;
	return NOTE_OTHER;
}

void crash_notes_catch_up(void)
{
	const struct entry *entry = unread;
	struct note note = { .identity = entry };

	if (entry == NULL)
		return;
	unread = NULL;
	if (entry->methods == sema_vtable + VTABLE_HEADER) {
		note.decl = entry->of_sema.decl;
		note.kind = kind_of(entry->of_sema.message);
	} else if (entry->methods == codegen_vtable + VTABLE_HEADER) {
		note.decl = entry->of_codegen.decl;
		note.kind = kind_of(entry->of_codegen.message);
	}
	if (note.decl != NULL)
		own_listener->begun(&note);
}

static void hooked_construct(const struct entry *entry)
{
	if (own_listener != NULL) {
		crash_notes_catch_up();
		unread = entry;
	}
	real_construct(entry);
}

static void hooked_destroy(const struct entry *entry)
{
	if (own_listener != NULL) {
		crash_notes_catch_up();
		own_listener->ending(entry);
	}
	real_destroy(entry);
}

void crash_notes_listen(const struct note_listener *listener)
{
	static const struct host_symbol vtables[] = {
		HOST_SYMBOL("_ZTVN5clang25PrettyDeclStackTraceEntryE", NULL, &sema_vtable),
		HOST_SYMBOL("_ZTVN5clang20PrettyStackTraceDeclE", NULL, &codegen_vtable),
	};
	static const struct host_symbol calls[] = {
		HOST_SYMBOL("_ZN4llvm21PrettyStackTraceEntryC2Ev", hooked_construct,
			    &real_construct),
		HOST_SYMBOL("_ZN4llvm21PrettyStackTraceEntryD2Ev", hooked_destroy, &real_destroy),
	};

	unread = NULL;
	own_listener = NULL;
	/* A note that was seen to begin but not to end would be read when it is gone. */
	if (listener != NULL && host_find(vtables, COUNT_OF(vtables)) &&
	    host_redirect(ast_library(), calls, COUNT_OF(calls)) == COUNT_OF(calls))
		own_listener = listener;
}
