/*
 * Nests the timer groups of one run of an LLVM tool into a unit's tree, whether they came as tables
 * or as JSON. The run is first collected in a tree of two levels: the groups, each with its printed
 * total or no figures, and their timers. Counters on the root belong to the whole run.
 */
#ifndef LLVM_LLVM_H
#define LLVM_LLVM_H

#include "common/import/log/log.h"

#define LLVM_INSTRUCTIONS "instructions"

/*
 * The kinds of group, in the order in which they are nested. A kind's value is also the index of
 * its node in a run's tree.
 */
enum llvm_kind {
	LLVM_CLANG = 1, /* its total is the whole compilation */
	LLVM_UNGROUPED, /* up to Clang 19, the two stages after parsing */
	LLVM_IR_PASSES,
	LLVM_MACHINE_PASSES, /* in some versions with the IR passes among them */
	LLVM_ANALYSES,
	LLVM_ALLOCATION,
	LLVM_SELECTION,
	LLVM_DWARF,
	LLVM_PARSING,
	LLVM_OTHER, /* has a node for each title */
};

/*
 * `title` is a table's heading or a group's short name. Any pass group gives LLVM_MACHINE_PASSES.
 */
enum llvm_kind llvm_kind_of_title(struct slice title);
/* The title that a table with this row must have had, or NULL. */
const char *llvm_title_for_row(const char *name);

void llvm_reset(struct tree *run);
bool llvm_has(const struct tree *run, enum llvm_kind kind);
bool llvm_has_passes(const struct tree *run);
/* Returns the group's node. label_group of its label is the group to give its timers. */
uint32_t llvm_group(struct log *log, struct tree *run, enum llvm_kind kind, struct slice title);

/* Nests the groups, and adds them as one unit. */
void llvm_add_report(struct log *log, const struct log_report *report, const struct tree *run);

#endif
