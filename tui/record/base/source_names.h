/* Names units so that two checkouts of one project give the same names. */
#ifndef RECORD_SOURCE_NAMES_H
#define RECORD_SOURCE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* Is this one of the trial compiles of configure, CMake, Meson or Kbuild? Ask while it runs. */
bool source_names_is_probe(const char *directory, const char *source);
/* The same after the build, when configure has cleared its files away. */
bool source_names_was_probe(const char *directory, const char *source);

/* Absolute, with no dots and no links to folders, for the caller to free. It need not exist. */
char *source_names_absolute(const char *directory, const char *source);

/*
 * Sets each name to its absolute path relative to the project's root, such as "src/vm.c". A name
 * points into its path. NULL paths are skipped. `start` is the folder that the recording began in.
 */
void source_names_shorten(const char *start, char *const *paths, size_t count, const char **names);

#endif
