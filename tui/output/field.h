/* The figures of a row as JSON and CSV name them. Programs depend on these names. */
#ifndef OUTPUT_FIELD_H
#define OUTPUT_FIELD_H

#include "common/trace/builds.h"
#include "tui/output/printout.h"

#define FIELD_COUNT 11

/* Whose figure: a side's, or the change between them. */
enum part {
	PART_A = SIDE_A,
	PART_B = SIDE_B,
	PART_DELTA,
	PART_COUNT,
};

/* The fields that every row has, in the order of their columns in CSV. */
extern const struct measure field_order[FIELD_COUNT];
extern const char *const field_part_names[PART_COUNT];

const char *field_name(struct measure measure);
/* Do the rows of this table, which are of kind `by`, have a field for the reserved metric? */
bool field_applies(const struct table *table, enum label_kind by, enum metric reserved);

/* A step that the row stands for, from side B if that has one. NULL if it is no step's row. */
const struct step *field_step(const struct printout *printout, uint32_t row);

/* The change in a comparison, else the only side. */
enum part field_main_part(const struct table *table);
struct value field_value(const struct table *table, uint32_t row, enum part part,
			 struct measure measure);
/* Is any figure of the row partial? For the change: on either side. */
bool field_partial(const struct table *table, uint32_t row, enum part part);

#endif
