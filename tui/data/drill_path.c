#include "tui/data/drill_path.h"

#include <stdlib.h>
#include <string.h>

#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

/* Room is left for a family and for the side of a comparison. */
#define MAX_TERMS (SCOPE_MAX_TERMS - 2)

struct drill_path *drill_path_root(void)
{
	return xcalloc(1, sizeof(struct drill_path));
}

void drill_path_free(struct drill_path *root)
{
	for (struct drill_path *drill = root; drill != NULL;) {
		struct drill_path *child = drill->first_child, *parent = drill->parent;

		if (child != NULL) {
			drill->first_child = child->next_sibling;
			drill = child;
			continue;
		}
		free(drill->own_path);
		free(drill);
		drill = parent;
	}
}

static struct drill_path *add_child(struct drill_path *parent, label_id step)
{
	struct drill_path *child = xmalloc(sizeof(*child));

	*child = (struct drill_path){ .parent = parent,
				      .scope = parent->scope,
				      .step = step,
				      .family = parent->family,
				      .family_innermost = parent->family_innermost,
				      .pair = parent->pair,
				      .next_sibling = parent->first_child };
	parent->first_child = child;
	return child;
}

struct drill_path *drill_path_of_scope(struct drill_path *root, const struct scope *scope)
{
	struct drill_path *child = add_child(root, LABEL_NONE);

	child->scope = *scope;
	return child;
}

struct drill_path *drill_path_of_marks(struct drill_path *root, struct row_mark a,
				       struct row_mark b)
{
	struct drill_path *child = add_child(root, LABEL_NONE);

	child->pair = child;
	child->marks[0] = a;
	child->marks[1] = b;
	return child;
}

static bool has_term(const struct scope *scope, label_id label, bool innermost)
{
	for (size_t i = 0; i < scope->term_count; i++)
		if (scope->terms[i].label == label && scope->terms[i].innermost == innermost)
			return true;
	return false;
}

struct drill_path *drill_path_with_label(struct drill_path *drill, label_id label, bool innermost)
{
	struct drill_path *child;

	if (has_term(&drill->scope, label, innermost) || has_term(&drill->scope, label, true))
		return drill;
	for (child = drill->first_child; child != NULL; child = child->next_sibling)
		if (child->step == label && has_term(&child->scope, label, innermost))
			return child;
	if (drill->scope.term_count >= MAX_TERMS)
		return NULL;
	child = add_child(drill, label);
	child->scope.terms[child->scope.term_count++] =
		(struct scope_term){ .label = label, .innermost = innermost };
	if (child->family != LABEL_NONE && label_kind(child->family) == label_kind(label))
		child->family = LABEL_NONE;
	return child;
}

struct drill_path *drill_path_with_family(struct drill_path *drill, label_id family, bool innermost)
{
	struct drill_path *child;

	if (drill->family != LABEL_NONE)
		return drill->family == family ? drill : NULL;
	for (child = drill->first_child; child != NULL; child = child->next_sibling)
		if (child->family == family && child->family_innermost == innermost)
			return child;
	child = add_child(drill, family);
	child->family = family;
	child->family_innermost = innermost;
	return child;
}

static bool has_path(const struct drill_path *drill, const label_id *path, size_t length,
		     bool folded)
{
	return drill->scope.path_length == length && drill->scope.path_folded == folded &&
	       memcmp(drill->scope.path, path, length * sizeof(*path)) == 0;
}

struct drill_path *drill_path_with_path(struct drill_path *drill, label_id *path, size_t length,
					bool folded)
{
	struct drill_path *child =
		has_path(drill, path, length, folded) ? drill : drill->first_child;

	while (child != NULL && child != drill &&
	       !(child->own_path != NULL && has_path(child, path, length, folded)))
		child = child->next_sibling;
	if (child != NULL) {
		free(path);
		return child;
	}
	child = add_child(drill, path[length - 1]);
	child->scope.path = child->own_path = path;
	child->scope.path_length = length;
	child->scope.path_folded = folded;
	return child;
}

bool drill_path_holds(const struct drill_path *drill, enum label_kind kind)
{
	return scope_has_kind(&drill->scope, kind) ||
	       (drill->pair != NULL && scope_has_kind(&drill->pair->marks[0].drill->scope, kind));
}

char *drill_path_breadcrumb(const struct drill_path *drill, size_t width)
{
	if (drill->step != LABEL_NONE)
		return shorten_with_file(drill->step, width);
	if (drill->parent == NULL || drill->pair == drill)
		return printable_fit(drill->parent == NULL ? "all" : "marked", width, CUT_END);

	char *raw = describe_scope(&drill->scope), *whole = printable(raw);
	char *crumb = printable_fit(whole, width, CUT_MIDDLE);

	free(whole);
	free(raw);
	return crumb;
}
