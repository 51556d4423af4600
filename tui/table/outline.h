/*
 * The rows of a table that are shown, in depth-first order, with small siblings grouped under one
 * "N smaller" entry. An entry is known by its position, which indexes every array here.
 */
#ifndef TABLE_OUTLINE_H
#define TABLE_OUTLINE_H

#include "tui/table/visibility.h"

#define POSITION_NONE UINT32_MAX

/* What an "N smaller" entry stands for. */
struct small_rows {
	uint32_t count;
	struct figures sums[2][2]; /* by side; total, then self */
};

struct outline {
	uint32_t count;
	uint32_t row_count; /* of the table */
	uint32_t *rows;	    /* the table's row, or row_count plus an index of `small_rows` */
	uint32_t *parents;  /* POSITION_NONE at the top */
	uint32_t *ends;	    /* the position after the entry's last descendant */
	uint32_t *depths;
	uint8_t *flags;	      /* VISIBILITY_*; a leaf is always VISIBILITY_OPEN */
	uint64_t *identities; /* a hash of the labels on the path, the same in any table */
	struct small_rows *small_rows;
};

struct outline outline_build(const struct visibility_rules *rules);
void outline_free(struct outline *outline);

/* NULL for an entry that is a row of the table. */
const struct small_rows *outline_small_rows(const struct outline *outline, uint32_t position);
bool outline_has_children(const struct outline *outline, uint32_t position);
/* Both return POSITION_NONE if there is no such entry. */
uint32_t outline_find_row(const struct outline *outline, uint32_t row);
uint32_t outline_find_identity(const struct outline *outline, uint64_t identity);

#endif
