/* What GCC's report means, whether it comes as a table or as SARIF. */
#ifndef REPORTS_GCC_TABLE_H
#define REPORTS_GCC_TABLE_H

#include "common/import/log/log.h"

/* The node of a row that is no detail of another; the root for the total. */
uint32_t gcc_table_node(struct log *log, struct tree *tree, struct slice name);

#endif
