#include "common/query/scope.h"

#include <fnmatch.h>
#include <string.h>

#include "common/query/directories.h"

enum label_kind scope_term_kind(const struct scope_term *term)
{
	return term->label != LABEL_NONE ? label_kind(term->label) : term->kind;
}

/* Like a plain name, a glob may leave out the first components of a path. */
static bool glob_matches(const char *glob, const char *path)
{
	for (const char *slash; fnmatch(glob, path, 0) != 0; path = slash + 1)
		if ((slash = strchr(path, '/')) == NULL)
			return false;
	return true;
}

bool scope_term_is_met_by(const struct scope_term *term, label_id label)
{
	const bool is_unit = label != LABEL_NONE && label_kind(label) == LABEL_UNIT;

	if (term->glob)
		return is_unit && glob_matches(term->text, label_name(label));
	if (is_unit && term->label != LABEL_NONE && label_kind(term->label) == LABEL_DIRECTORY)
		return directories_hold(label_name(term->label), label_name(label));
	if (term->label != LABEL_NONE)
		return label == term->label;
	return label != LABEL_NONE && label_kind(label) == term->kind &&
	       label_answers_to(label, term->text);
}

bool scope_is_whole(const struct scope *scope)
{
	return scope->term_count == 0 && scope->path_length == 0;
}

bool scope_has_kind(const struct scope *scope, enum label_kind kind)
{
	for (size_t i = 0; i < scope->term_count; i++)
		if (scope_term_kind(&scope->terms[i]) == kind)
			return true;
	return false;
}

bool scope_has_label(const struct scope *scope, label_id label)
{
	for (size_t i = 0; i < scope->term_count; i++)
		if (scope->terms[i].label == label)
			return true;
	return false;
}

bool scope_keeps_unit(const struct scope *scope, const struct unit *unit)
{
	for (size_t i = 0; i < scope->term_count; i++) {
		const struct scope_term *term = &scope->terms[i];
		const enum label_kind kind = scope_term_kind(term);

		if ((kind == LABEL_UNIT || kind == LABEL_DIRECTORY) &&
		    !scope_term_is_met_by(term, unit->name))
			return false;
		if (kind == LABEL_FILE && !scope_term_is_met_by(term, label_get(kind, unit->file)))
			return false;
	}
	return true;
}

void scope_find_globs(struct scope *scope, const struct trace *trace)
{
	for (size_t i = 0; i < scope->term_count; i++) {
		struct scope_term *term = &scope->terms[i];

		term->glob = term->label == LABEL_NONE && term->kind == LABEL_UNIT &&
			     strpbrk(term->text, "*?[") != NULL;
		for (size_t at = 0; term->glob && at < trace_unit_count(trace); at++)
			term->glob = !label_answers_to(trace_unit(trace, at)->name, term->text);
	}
}

void scope_add_label(struct scope *scope, label_id label)
{
	scope->terms[scope->term_count++] = (struct scope_term){ .label = label };
}

struct scope scope_within(const struct scope *outer, const struct scope *inner)
{
	struct scope both = *outer;

	if (outer->term_count + inner->term_count > SCOPE_MAX_TERMS) {
		const struct scope_term no_file = { .kind = LABEL_FILE, .text = "" };

		return (struct scope){ .terms = { no_file }, .term_count = 1 };
	}
	for (size_t i = 0; i < inner->term_count; i++)
		both.terms[both.term_count++] = inner->terms[i];
	if (inner->path_length > 0) {
		both.path = inner->path;
		both.path_length = inner->path_length;
		both.path_folded = inner->path_folded;
	}
	return both;
}
