/*
 * A drill path is where pressing Enter on rows has led: a scope, and the steps that made it, shown
 * as "all > ira > main". The paths form a tree. The same steps always give the same pointer, which
 * lasts as long as the root.
 */
#ifndef DATA_DRILL_PATH_H
#define DATA_DRILL_PATH_H

#include "common/query/query.h"

struct drill_path;

/* A row that stands for one side of a comparison. */
struct row_mark {
	size_t trace;		  /* its index among the open traces */
	struct drill_path *drill; /* narrowed to the row */
	label_id label;
	const struct drill_path *chosen_in;
};

struct drill_path {
	struct drill_path *parent; /* NULL for the root, which keeps everything */
	struct scope scope;
	label_id step;	 /* what the last step chose; LABEL_NONE if the user typed it */
	label_id family; /* keeps only its members, which a scope cannot; or LABEL_NONE */
	bool family_innermost;
	const struct drill_path *pair; /* this path or an ancestor, if it compares two marks */
	struct row_mark marks[2];      /* only where `pair` is this path */
	label_id *own_path;
	struct drill_path *first_child, *next_sibling;
};

struct drill_path *drill_path_root(void);
void drill_path_free(struct drill_path *root);

/* Borrows what `scope` points to. */
struct drill_path *drill_path_of_scope(struct drill_path *root, const struct scope *scope);
struct drill_path *drill_path_of_marks(struct drill_path *root, struct row_mark a,
				       struct row_mark b);
/* These two return NULL if the scope is full. `innermost` is as in struct scope_term. */
struct drill_path *drill_path_with_label(struct drill_path *drill, label_id label, bool innermost);
struct drill_path *drill_path_with_family(struct drill_path *drill, label_id family,
					  bool innermost);
/* Takes over `path`, which came from malloc and begins at the top of the tree. */
struct drill_path *drill_path_with_path(struct drill_path *drill, label_id *path, size_t length,
					bool folded);

/* Is it narrowed to a single label of this kind, such as one function? */
bool drill_path_holds(const struct drill_path *drill, enum label_kind kind);
/* The last step in at most `width` columns, printable, for the caller to free. */
char *drill_path_breadcrumb(const struct drill_path *drill, size_t width);

#endif
