/*
 * Sorts the tables of a log into runs of Clang and of other LLVM tools. A run prints each kind of
 * table once, and Clang prints its own last; but minutes may pass between the tables of one run, so
 * in a parallel build whole tables of other runs come between them.
 */
#ifndef LLVM_LLVM_RUNS_H
#define LLVM_LLVM_RUNS_H

#include "common/import/llvm/llvm.h"

struct llvm_table {
	uint64_t line;
	struct slice title; /* empty if it is not known */
	struct tree rows;   /* the root holds the total, if that is known */
	bool has_total, torn;
	bool others_open; /* at its end, it or another table still waits for its last row */
};

struct llvm_run {
	struct tree groups;
	uint64_t line; /* 0 while it has no table */
	bool incomplete;
	bool doubtful; /* a table lacks a part: cut by a user, unless that part turns up */
};

/* Starts zeroed. */
struct llvm_runs {
	struct llvm_run open;
	enum llvm_kind last_kind;
	/* A run that may yet prove to be mixed with others, and all runs after it. */
	struct llvm_run *held;
	size_t held_count, held_capacity, held_rows;
	bool any_broken;	      /* a held run is neither Clang's whole nor a tool's */
	size_t unclaimed[LLVM_OTHER]; /* tables of each kind that wait for one of Clang */
	uint64_t mixed_line;	      /* where the runs that are now mixed began, or 0 */
	size_t mixed_count;
	bool any_mixed; /* so a run that is not whole is a part of some mixture */
};

void llvm_runs_add(struct llvm_runs *runs, struct log *log, const struct llvm_table *table);
void llvm_runs_finish(struct llvm_runs *runs, struct log *log);

#endif
