/* Families: the instances of one template, such as every std::vector<$>, as one row. */
#ifndef NAMES_FAMILY_H
#define NAMES_FAMILY_H

#include "common/names/label.h"

/*
 * `name` with `$` for each list of template arguments, for the caller to free. Lambdas lose their
 * numbers and places.
 */
char *family_name(const char *name);

/* Only functions and templates have families. */
bool family_applies(label_id label);
/*
 * A `relabel` for struct query, which needs no context. A function also loses its parameters, so
 * overloads and clones are one family. Other labels stay as they are.
 */
label_id family_relabel(const void *context, label_id label);

#endif
