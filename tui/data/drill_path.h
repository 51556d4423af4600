/*
 * Where drilling in has led: a scope, and the steps that made it. The same steps give the same
 * pointer, and every place lasts as long as its root.
 */
#ifndef DATA_DRILL_PATH_H
#define DATA_DRILL_PATH_H

#include "common/query/query.h"

struct place;

/* A row that stands for one side of a comparison. */
struct mark {
	size_t trace;	     /* its index in the session */
	struct place *place; /* narrowed to the row */
	label_id label;
	const struct place *chosen_in;
};

struct place {
	struct place *parent; /* NULL for the root, which keeps everything */
	struct scope scope;
	label_id step;	 /* what the last step chose; LABEL_NONE if the user typed it */
	label_id family; /* only its members are kept, which `scope` cannot say; or LABEL_NONE */
	const struct place *pair; /* the place at or above this one that compares two marks */
	struct mark marks[2];	  /* in that place itself */
	label_id *own_path;
	struct place *first_child, *next_sibling;
};

struct place *place_root(void);
void place_free(struct place *root);

/* Borrows what `scope` points to. */
struct place *place_of_scope(struct place *root, const struct scope *scope);
struct place *place_of_marks(struct place *root, struct mark a, struct mark b);
/* These two return NULL if the scope is full. */
struct place *place_with_label(struct place *place, label_id label);
struct place *place_with_family(struct place *place, label_id family);
/* Takes over `path`, which came from malloc and begins at the top of the tree. */
struct place *place_with_path(struct place *place, label_id *path, size_t length);

/* Is it narrowed to one label of this kind? */
bool place_holds(const struct place *place, enum label_kind kind);
/* The last step in at most `width` columns, printable, for the caller to free. */
char *place_crumb(const struct place *place, size_t width);

#endif
