/* Chooses and fills the columns of figures, for the viewer and the text formats alike. */
#ifndef TEXT_COLUMN_H
#define TEXT_COLUMN_H

#include "common/query/measure.h"
#include "tui/text/number.h"

enum column_kind {
	COLUMN_VALUE,	/* the measure, on one side */
	COLUMN_AVERAGE, /* the measure for each call */
	COLUMN_SHARE,	/* of the total, in percent */
	COLUMN_CHANGE,
	COLUMN_PERCENT, /* of the row's own baseline; or "new", "gone", "below" */
	COLUMN_LOW,	/* the ends of the change's interval */
	COLUMN_HIGH,
	COLUMN_VERDICT,
};

struct column {
	enum column_kind kind;
	struct measure measure;
	enum side side;
	char heading[40]; /* printable */
	unsigned width;	  /* holds any cell, or the heading and a sort mark; cells align right */
	unsigned need;	  /* columns of higher need stay longer as the width shrinks */
};

#define COLUMNS_MAX 32

struct columns {
	struct column items[COLUMNS_MAX]; /* from left to right */
	size_t count;
};

/*
 * The columns worth showing for a table whose rows are of kind `by`, as far as they fit in `width`
 * with a space after each. The sorted measure is always there, and `sort->measure.self` makes the
 * clocks show self time. Columns that would hold only dashes are left out.
 */
struct columns columns_choose(const struct table *table, enum label_kind by,
			      const struct sort *sort, size_t width);
/*
 * The same for printed output. A comparison shows only the sorted clock, and self times are left
 * out if they equal the totals. It reads every row.
 */
struct columns columns_choose_brief(const struct table *table, enum label_kind by,
				    const struct sort *sort, size_t width);
/* With a space after each. */
size_t columns_width(const struct columns *columns);

/* `row` may be TABLE_TOTAL. */
struct number column_cell(const struct column *column, const struct table *table, uint32_t row);
/*
 * The order that choosing this column asks for. False if it has none. A column whose `self` differs
 * from the sort's rearranges the others when chosen, so stepping through columns should skip it.
 */
bool column_sort(const struct column *column, const struct table *table, struct sort *sort);
bool column_is_sorted(const struct column *column, const struct table *table,
		      const struct sort *sort);

#endif
