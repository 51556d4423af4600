#include "tui/data/drill_path.h"

#include <stdlib.h>
#include <string.h>

#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

/* Room is left for a family and for the side of a comparison. */
#define MAX_TERMS (SCOPE_MAX_TERMS - 2)

struct place *place_root(void)
{
	return xcalloc(1, sizeof(struct place));
}

void place_free(struct place *root)
{
	for (struct place *place = root; place != NULL;) {
		struct place *child = place->first_child, *parent = place->parent;

		if (child != NULL) {
			place->first_child = child->next_sibling;
			place = child;
			continue;
		}
		free(place->own_path);
		free(place);
		place = parent;
	}
}

static struct place *add_child(struct place *parent, label_id step)
{
	struct place *child = xmalloc(sizeof(*child));

	*child = (struct place){ .parent = parent,
				 .scope = parent->scope,
				 .step = step,
				 .family = parent->family,
				 .pair = parent->pair,
				 .next_sibling = parent->first_child };
	parent->first_child = child;
	return child;
}

struct place *place_of_scope(struct place *root, const struct scope *scope)
{
	struct place *child = add_child(root, LABEL_NONE);

	child->scope = *scope;
	return child;
}

struct place *place_of_marks(struct place *root, struct mark a, struct mark b)
{
	struct place *child = add_child(root, LABEL_NONE);

	child->pair = child;
	child->marks[0] = a;
	child->marks[1] = b;
	return child;
}

static bool has_term(const struct scope *scope, label_id label)
{
	for (size_t i = 0; i < scope->term_count; i++)
		if (scope->terms[i].label == label)
			return true;
	return false;
}

struct place *place_with_label(struct place *place, label_id label)
{
	struct place *child;

	if (has_term(&place->scope, label))
		return place;
	for (child = place->first_child; child != NULL; child = child->next_sibling)
		if (child->step == label && has_term(&child->scope, label))
			return child;
	if (place->scope.term_count >= MAX_TERMS)
		return NULL;
	child = add_child(place, label);
	child->scope.terms[child->scope.term_count++] = (struct scope_term){ .label = label };
	if (child->family != LABEL_NONE && label_kind(child->family) == label_kind(label))
		child->family = LABEL_NONE;
	return child;
}

struct place *place_with_family(struct place *place, label_id family)
{
	struct place *child;

	if (place->family != LABEL_NONE)
		return place->family == family ? place : NULL;
	for (child = place->first_child; child != NULL; child = child->next_sibling)
		if (child->family == family)
			return child;
	child = add_child(place, family);
	child->family = family;
	return child;
}

static bool has_path(const struct place *place, const label_id *path, size_t length)
{
	return place->scope.path_length == length &&
	       memcmp(place->scope.path, path, length * sizeof(*path)) == 0;
}

struct place *place_with_path(struct place *place, label_id *path, size_t length)
{
	struct place *child = has_path(place, path, length) ? place : place->first_child;

	while (child != NULL && child != place &&
	       !(child->own_path != NULL && has_path(child, path, length)))
		child = child->next_sibling;
	if (child != NULL) {
		free(path);
		return child;
	}
	child = add_child(place, path[length - 1]);
	child->scope.path = child->own_path = path;
	child->scope.path_length = length;
	return child;
}

static bool scope_holds(const struct scope *scope, enum label_kind kind)
{
	for (size_t i = 0; i < scope->term_count; i++) {
		const struct scope_term *term = &scope->terms[i];

		if ((term->label != LABEL_NONE ? label_kind(term->label) : term->kind) == kind)
			return true;
	}
	return false;
}

bool place_holds(const struct place *place, enum label_kind kind)
{
	return scope_holds(&place->scope, kind) ||
	       (place->pair != NULL && scope_holds(&place->pair->marks[0].place->scope, kind));
}

char *place_crumb(const struct place *place, size_t width)
{
	if (place->step != LABEL_NONE)
		return shorten_label(place->step, width);
	if (place->parent == NULL || place->pair == place)
		return printable_fit(place->parent == NULL ? "all" : "marked", width, CUT_END);

	char *raw = describe_scope(&place->scope), *whole = printable(raw);
	char *crumb = printable_fit(whole, width, CUT_MIDDLE);

	free(whole);
	free(raw);
	return crumb;
}
