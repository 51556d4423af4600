/* Places a row of GCC's time report in a tree. The table and the SARIF importer share this. */
#ifndef REPORTS_GCC_TABLE_H
#define REPORTS_GCC_TABLE_H

#include "common/import/log/log.h"

/* GCC leaves out shorter rows, unless they allocated much. */
#define GCC_TABLE_GRANULARITY_NS 5000000

/* Returns the node for a top-level row, or the root for TOTAL. */
uint32_t gcc_table_node(struct log *log, struct tree *tree, struct slice name);

#endif
