/*
 * Names, interned once for the whole program: equal labels have equal ids in every trace.
 * Safe on any thread. Ids depend on the order of loading, so nothing may be sorted by them.
 * The strings are raw bytes from files, and live as long as the program.
 */
#ifndef NAMES_LABEL_H
#define NAMES_LABEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/format/layout.h"

typedef uint32_t label_id;

#define LABEL_NONE 0

enum label_kind {
	LABEL_TIMER = PT_TIMER,
	LABEL_COUNTER = PT_COUNTER,
	LABEL_FUNCTION = PT_FUNCTION,
	LABEL_HEADER = PT_HEADER,
	LABEL_TEMPLATE = PT_TEMPLATE,
	LABEL_DECLARATION = PT_DECLARATION,
	LABEL_SOURCE_FILE = PT_SOURCE_FILE,
	LABEL_UNIT = PT_KIND_COUNT,
	LABEL_FILE,	 /* that units were read from */
	LABEL_DIRECTORY, /* that units are in, by their names */
	LABEL_STEP,	 /* a process of a build */
	LABEL_GROUP,	 /* of timers */
	LABEL_PHASE,	 /* of compiling, such as the front end */
	LABEL_SUBJECT,	 /* no label has it: in a query it stands for all kinds of subject */
	LABEL_REMAINDER, /* a row in brackets, for time outside every label of some kind */
};

/* For sets of kinds. */
#define LABEL_BIT(kind) (1u << (kind))
#define LABEL_SUBJECT_BITS                                                                         \
	(LABEL_BIT(LABEL_FUNCTION) | LABEL_BIT(LABEL_HEADER) | LABEL_BIT(LABEL_TEMPLATE) |         \
	 LABEL_BIT(LABEL_DECLARATION))

/*
 * `name` need not be terminated; it is cut at a NUL and at PT_MAX_STRING bytes. `owner` tells equal
 * names apart: it is a timer's group, the file of a static function or a header, or LABEL_NONE.
 */
label_id label_intern(enum label_kind kind, label_id owner, const char *name, size_t length);
label_id label_get(enum label_kind kind, const char *name);
/* `group` may be NULL or empty. */
label_id label_timer(const char *group, const char *name);

enum label_kind label_kind(label_id label);

static inline bool label_kind_is_subject(enum label_kind kind)
{
	return LABEL_BIT(kind) & LABEL_SUBJECT_BITS;
}

bool label_is_subject(label_id label);
/* As recorded: for a function, its symbol where there is one. */
const char *label_name(label_id label);
/* A timer's LABEL_GROUP, or LABEL_NONE. */
label_id label_group(label_id label);
/* A timer's LABEL_PHASE, or LABEL_NONE if it takes that of what encloses it. */
label_id label_phase(label_id timer);
/* The LABEL_SOURCE_FILE of a subject that is local to one file, or LABEL_NONE. */
label_id label_local_file(label_id label);
/* The subject of the same name that is local to `file`, which may be LABEL_NONE. */
label_id label_in_file(label_id label, label_id file);

/* Demangled on first use. The very pointer of label_name where there is nothing to demangle. */
const char *label_display(label_id label);
/*
 * The name for people, where programs get label_display. A header or a source file is relative to
 * the project if that is known, has no "./", and reads as <vector> if it is the system's.
 */
const char *label_shown(label_id label);
/* Orders by displayed name, then symbol, then group. */
int label_compare(label_id left, label_id right);
/* A fixed order that needs no demangling, for breaking ties. */
int label_compare_raw(label_id left, label_id right);
/* A hash of the name alone, so the same in every run of ptview. LABEL_NONE gives `seed`. */
uint64_t label_hash(label_id label, uint64_t seed);
/*
 * Would a user who types `text` mean this label? It may be the symbol, the displayed name with or
 * without parameters, GROUP/NAME for a timer, the last components of a unit's or header's path, a
 * header as it is shown, or FILE:NAME for a static function.
 */
bool label_answers_to(label_id label, const char *text);

/* Frees every label, for fuzzers. No id or string may be used again, and no thread may run. */
void label_forget_all(void);

#endif
