/*
 * What the timer groups of one run of an LLVM tool mean, whether they come as tables or as JSON.
 * A run is gathered in a tree of two levels: groups, each with its printed total or no figures, and
 * under them their timers. Counters on the root belong to the whole run.
 */
#ifndef LLVM_LLVM_H
#define LLVM_LLVM_H

#include "common/import/log/log.h"

#define LLVM_INSTRUCTIONS "instructions"

/* The kinds of group, in the order that lets each find its place. Each is a node of every run. */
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

/* A title is a table's heading or a group's short name. Passes are taken for machine passes. */
enum llvm_kind llvm_kind_of_title(struct slice title);
/* The title that a table with this row must have had, or NULL. */
const char *llvm_title_for_row(const char *name);

void llvm_reset(struct tree *run);
bool llvm_has(const struct tree *run, enum llvm_kind kind);
bool llvm_has_passes(const struct tree *run);
/* The group's node. Its label has the LABEL_GROUP for the group's timers. */
uint32_t llvm_group(struct log *log, struct tree *run, enum llvm_kind kind, struct slice title);

/* Nests the groups, and adds them as one unit. */
void llvm_add_report(struct log *log, const struct log_report *report, const struct tree *run);

#endif
