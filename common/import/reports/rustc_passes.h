/*
 * Works out how rustc's passes nest. rustc prints a row when a pass ends, and newer versions do not
 * indent it, so the nesting comes from known names, times and memory.
 */
#ifndef REPORTS_RUSTC_PASSES_H
#define REPORTS_RUSTC_PASSES_H

#include "common/import/log/log.h"

struct rustc_pass {
	label_id label;
	struct figures figures; /* with those of the passes inside it */
	size_t indent;
	bool has_resident;
	int64_t resident_before, resident_after; /* bytes */
	uint32_t parent;			 /* a later pass, once one encloses it */
};

/* A zeroed struct is an empty list. */
struct rustc_passes {
	struct rustc_pass *passes;
	size_t count, capacity;
	uint32_t *outermost; /* the passes that none encloses so far, in order */
	size_t outermost_count, outermost_capacity;
};

/* Adds the pass that has just ended, and puts under it the earlier ones that it encloses. */
void rustc_passes_add(struct rustc_passes *list, const struct rustc_pass *pass,
		      int64_t rounding_ns);
/* Moves them all into `tree`. */
void rustc_passes_to_tree(struct rustc_passes *list, struct tree *tree);
void rustc_passes_free(struct rustc_passes *list);

/* Is it a truncated name of a pass that encloses others? */
bool rustc_passes_is_cut_name(struct slice name);

#endif
