/* Makes a tree of the rows of MLIR's -mlir-timing, whether they came as text or as JSON. */
#ifndef MLIR_MLIR_H
#define MLIR_MLIR_H

#include "common/import/log/log.h"

#define MLIR_TOTAL "Total"

extern const struct log_report_kind mlir_kind;

struct mlir_row {
	label_id label;
	uint32_t depth; /* from 0 */
	struct figures figures;
};

/* The rows in the order printed, parents first. Starts zeroed. */
struct mlir_report {
	struct mlir_row *rows;
	size_t count, capacity;
	struct figures total; /* zeroed while it is not known */
	bool is_list;
};

/* `threads` is the time summed over threads, which MLIR calls user time; or NULL. */
struct figures mlir_figures(struct log *log, int64_t wall, const int64_t *threads);
/* That row is only the total less the other rows, and may be far below zero. Leave it out. */
bool mlir_is_rest(struct slice name);
/* Also takes the rows that give the total: "root" and "Total". */
void mlir_add_row(struct mlir_report *report, struct log *log, struct slice name, uint32_t depth,
		  struct figures figures);
/* Makes `tree` for log_add_report, and leaves the struct zeroed. */
void mlir_build_tree(struct mlir_report *report, struct log *log, struct tree *tree);

#endif
