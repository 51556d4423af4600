/*
 * Groups the tables of a log into runs of Clang or of another LLVM tool. A run prints each kind of
 * table once, and Clang prints its own table last. Minutes may pass between the tables of a run, so
 * a parallel build can mix whole tables of several runs. Mixed runs are skipped as torn.
 */
#ifndef LLVM_LLVM_RUNS_H
#define LLVM_LLVM_RUNS_H

#include "common/import/llvm/llvm.h"

struct llvm_table {
	uint64_t line;
	struct slice title; /* empty if it is not known */
	struct tree rows;   /* the root holds the total, if that is known */
	bool has_total, torn;
	bool others_open; /* when it ended, some table still lacked its Total row */
};

struct llvm_run {
	struct tree groups;
	uint64_t line; /* 0 while it has no table */
	bool incomplete;
	bool doubtful; /* a table lacks its title or its end, so it may be torn */
};

/* Starts zeroed. */
struct llvm_runs {
	struct llvm_run open;
	enum llvm_kind last_kind;
	/* A run that may yet prove to be mixed with others, and all runs after it. */
	struct llvm_run *held;
	size_t held_count, held_capacity, held_rows;
	bool any_broken;	      /* a held run ended as no whole run does */
	size_t unclaimed[LLVM_OTHER]; /* tables not yet followed by Clang's own */
	uint64_t mixed_line;	      /* where the runs that are now mixed began, or 0 */
	size_t mixed_count;
	bool any_mixed; /* if so, any partial run counts as mixed too */
};

void llvm_runs_add(struct llvm_runs *runs, struct log *log, const struct llvm_table *table);
void llvm_runs_finish(struct llvm_runs *runs, struct log *log);

#endif
