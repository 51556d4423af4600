/* Comparisons of fixtures. What these functions return lasts until the test ends. */
#ifndef SUPPORT_PAIR_H
#define SUPPORT_PAIR_H

#include "common/compare/explain/explain.h"
#include "tests/support/fixture.h"

#define BY_TREE (&(struct query){ .by = LABEL_TIMER, .nested = true })
#define BY(kind) (&(struct query){ .by = (kind) })
#define ELAPSED ((struct measure){ .metric = METRIC_ELAPSED })
#define SELF_ELAPSED ((struct measure){ .metric = METRIC_ELAPSED, .self = true })

struct comparison *pair_of_sides(struct comparison_side a, struct comparison_side b);
struct comparison *pair_of_traces(struct trace *a, struct trace *b);
struct comparison *pair_of(const char *a, const char *b);

const struct table *pair_table(struct comparison *pair, const struct query *query,
			       struct measure tested);
/* Of elapsed time, with no scope. */
const struct explanation *pair_explain(struct comparison *pair);
const char *pair_headline(struct comparison *pair);

/* The first row with this displayed name, at any depth; or fails the test. */
uint32_t pair_row(const struct table *table, const char *name);
/* "f 10>12, g ->3": total elapsed milliseconds of A and B, depth first and by name. */
const char *pair_rows(struct comparison *pair, const struct query *query);
/* A line each. */
const char *pair_lines(const struct strings *lines);

#endif
