/*
 * Sorts the tables of a log into runs of Clang and of other LLVM tools. A run prints each kind of
 * table once, and Clang prints its own last; but minutes may pass between the tables of one run, so
 * in a parallel build whole tables of other runs come between them.
 */
#ifndef TEXT_LLVM_RUNS_H
#define TEXT_LLVM_RUNS_H

#include "common/import/text/llvm.h"

struct llvm_table {
	uint64_t line;
	struct slice title; /* empty if it is not known */
	struct tree rows;   /* the root holds the total, if that is known */
	bool has_total, torn;
};

struct llvm_run {
	struct tree groups;
	uint64_t line; /* 0 while it has no table */
	bool incomplete, torn;
};

/* Starts zeroed. */
struct llvm_runs {
	struct llvm_run open;
	enum llvm_kind last_kind;
	/* Runs that broke off: Clang's, mixed with another, if a table of Clang follows. */
	struct llvm_run *held;
	size_t held_count, held_capacity, held_rows;
	size_t unclaimed[LLVM_OTHER]; /* tables of each kind that wait for one of Clang */
	uint64_t mixed_line;	      /* where the runs that are now mixed began, or 0 */
	size_t mixed_count;
};

void llvm_runs_add(struct llvm_runs *runs, struct log *log, const struct llvm_table *table);
void llvm_runs_finish(struct llvm_runs *runs, struct log *log);

#endif
