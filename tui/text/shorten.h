/* Shortens names to fit a width. The caller frees the results. */
#ifndef TEXT_SHORTEN_H
#define TEXT_SHORTEN_H

#include "common/names/label.h"

#define SHORTEN_NO_LIMIT SIZE_MAX

/*
 * The label's name for people, printable, in at most `width` columns or SHORTEN_NO_LIMIT. A path
 * loses its start, and a function or template is shortened as below.
 */
char *shorten_label(label_id label, size_t width);

/* The same, followed by the file of a static function if there is room: "helper (a.c)". */
char *shorten_with_file(label_id label, size_t width);

/*
 * Makes the text of describe_place printable, and fits it into its share of a `width` that it has
 * with the label's name. NULL if `place` is, or if there is too little room.
 */
char *shorten_place(const char *place, label_id label, size_t width);

/*
 * Fits a printable C++ or Rust name. It loses template arguments, innermost first, then
 * parameters, then its return type and outer scopes, and only then part of its own name.
 */
char *shorten_symbol(const char *name, size_t width);

#endif
