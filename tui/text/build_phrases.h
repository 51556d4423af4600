/* What is said of a whole build beside its figures. The caller frees the raw results. */
#ifndef TEXT_BUILD_PHRASES_H
#define TEXT_BUILD_PHRASES_H

#include "common/compare/explain/explain.h"
#include "common/trace/builds.h"

/* "12.0 s wall, 22.8 s CPU, 1.9/2 cores, 93% compilers": describe_build for a narrow line. */
char *build_phrases_brief(const struct builds_summary *summary);
/* "build failed with status 2; 1 unit failed; 3 compiles not recorded"; or NULL. */
char *build_phrases_trouble(const struct builds_summary *summary);
/*
 * "The build got slower (wall +20%), but its compilers faster (-10%); +2.00 s in ld app", or else
 * "Whole build: 10.0 s to 12.0 s wall, +20%; ...". NULL unless both sides have a build.
 */
char *build_phrases_change(const struct explanation *explanation);

#endif
