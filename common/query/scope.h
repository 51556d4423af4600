/* A scope says which paths of a trace a query keeps, such as those in one function of one unit. */
#ifndef QUERY_SCOPE_H
#define QUERY_SCOPE_H

#include "common/trace/trace.h"

#define SCOPE_MAX_TERMS 16

/*
 * One condition: the path must hold `label`. If that is LABEL_NONE, it must hold any label of
 * `kind` that a user could mean by `text`. A unit, a file or a group can be a term too. The label
 * of a row in brackets, such as [outside functions], keeps the paths that hold no function.
 */
struct scope_term {
	label_id label;
	enum label_kind kind;
	const char *text; /* borrowed */
	bool glob;	  /* `text` is a pattern, as for the shell, but * matches slashes too */
	bool innermost;	  /* of a subject: leaves out the time of other subjects inside it */
};

/* A zeroed scope keeps everything. */
struct scope {
	struct scope_term terms[SCOPE_MAX_TERMS]; /* all must be met */
	size_t term_count;
	const label_id *path; /* borrowed; if given, a path's timers must begin with these */
	size_t path_length;
	bool path_folded; /* the path is one of a folded tree; see struct query */
};

enum label_kind scope_term_kind(const struct scope_term *term);
/* False for LABEL_NONE. */
bool scope_term_is_met_by(const struct scope_term *term, label_id label);

/* Does it keep everything? */
bool scope_is_whole(const struct scope *scope);
/* Both look at the terms only, and not at the path. */
bool scope_has_kind(const struct scope *scope, enum label_kind kind);
bool scope_has_label(const struct scope *scope, label_id label);
/* Does the unit meet the terms about units and files? */
bool scope_keeps_unit(const struct scope *scope, const struct unit *unit);

/* Takes as a glob each name of a unit that could be one, unless a unit of the trace has it. */
void scope_find_globs(struct scope *scope, const struct trace *trace);
/* Adds a term. The scope must have room for it. */
void scope_add_label(struct scope *scope, label_id label);
/*
 * What both scopes keep. The path of `inner`, if it has one, replaces that of `outer`. If the terms
 * do not all fit, the result keeps nothing, since fewer terms would keep too much.
 */
struct scope scope_within(const struct scope *outer, const struct scope *inner);

#endif
