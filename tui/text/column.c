#include "tui/text/column.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/query/grouping.h"
#include "tui/text/printable.h"

#define COUNTER_HEADING_WIDTH 12

/* As the width shrinks, the columns of the lowest need are dropped first, all at once. */
enum column_need {
	NEED_LAST_COUNTER = 1, /* each counter before it has one more */
	NEED_CALLS_COMPARED = NEED_LAST_COUNTER + COLUMNS_MAX,
	NEED_MEMORY,
	NEED_CALLS,
	NEED_FLIPPED, /* self time beside totals, or the total beside self times */
	NEED_SYSTEM,
	NEED_OTHER_CLOCK,
	NEED_INTERVAL,
	NEED_RESERVED, /* such as a unit's peak memory */
	NEED_VERDICT,
	NEED_AVERAGE,
	NEED_COUNT,
	NEED_SELF_OF_SUBJECT,
	NEED_SIDES,
	NEED_PERCENT,
	NEED_ALWAYS,
};

static const unsigned unit_widths[] = {
	[METRIC_IN_NANOSECONDS] = 8,
	[METRIC_IN_BYTES] = 10,
	[METRIC_IN_ITEMS] = 9,
};

static const struct {
	const char *title;
	unsigned width; /* 0: the metric's */
} kinds[] = {
	[COLUMN_VALUE] = { "", 0 },	  [COLUMN_AVERAGE] = { "Average", 0 },
	[COLUMN_SHARE] = { "%", 6 },	  [COLUMN_CHANGE] = { "Change", 0 },
	[COLUMN_PERCENT] = { "%", 7 },	  [COLUMN_LOW] = { "At least", 0 },
	[COLUMN_HIGH] = { "At most", 0 }, [COLUMN_VERDICT] = { "Verdict", 8 },
};

/* A pipe has no width to keep a table readable, and Graal has dozens of counters. */
#define BRIEF_COUNTERS 3

/* What columns_choose works with. */
struct column_chooser {
	struct columns columns;
	const struct table *table;
	struct measure sorted;
	bool brief;
	bool counts_uses; /* the rows are headers or templates */
};

static char *heading_of(const struct column_chooser *chooser, struct measure measure)
{
	if (measure.metric == METRIC_CALLS && chooser->counts_uses)
		return xstrdup("Count");
	if (measure.metric != METRIC_COUNTER)
		return xstrdup(measure.self ? metric_table[measure.metric].self_heading
					    : metric_table[measure.metric].heading);

	char *name = printable(label_name(measure.counter));
	char *fitted = printable_fit(name, COUNTER_HEADING_WIDTH, CUT_MIDDLE);

	free(name);
	return fitted;
}

/*
 * Appends a column. Its heading is `title`, after the measure's heading if `named`. The last two
 * places are reserved for the columns that are needed most.
 */
static void add(struct column_chooser *chooser, struct column column, bool named, const char *title)
{
	if (chooser->columns.count + (column.need >= NEED_VERDICT ? 0 : 2) >= COLUMNS_MAX)
		return;

	char *name = named ? heading_of(chooser, column.measure) : xstrdup("");
	char *heading = xasprintf("%s%s%s", name, named && *title != '\0' ? " " : "", title);
	size_t length = strlen(heading);

	for (size_t width = length; length >= sizeof(column.heading); width--)
		length = printable_prefix(heading, width);
	memcpy(column.heading, heading, length);
	free(heading);
	free(name);

	const unsigned marked = (unsigned)printable_width(column.heading) + 1;

	column.width = kinds[column.kind].width != 0
			       ? kinds[column.kind].width
			       : unit_widths[metric_table[column.measure.metric].unit];
	/* Calls are never negative, so only their change needs room for a sign. */
	column.width -= column.measure.metric == METRIC_CALLS && kinds[column.kind].width == 0 &&
			column.kind != COLUMN_CHANGE;
	column.width = marked > column.width ? marked : column.width;
	chooser->columns.items[chooser->columns.count++] = column;
}

static void add_plain(struct column_chooser *chooser, enum column_kind kind, struct measure measure,
		      unsigned need)
{
	add(chooser, (struct column){ .kind = kind, .measure = measure, .need = need }, false,
	    kinds[kind].title);
}

static void add_sides(struct column_chooser *chooser, struct column column, bool named)
{
	add(chooser, column, named, "A");
	column.side = SIDE_B;
	add(chooser, column, named, "B");
}

static bool is_other_clock(const struct column_chooser *chooser, struct measure measure)
{
	return metric_is_clock(measure.metric) && measure.metric != chooser->sorted.metric;
}

/* Adds the columns of a measure that some row knows. add_comparison adds the sorted one. */
static void add_measure(struct column_chooser *chooser, struct measure measure, unsigned need)
{
	const bool sorted = measure_equal(measure, chooser->sorted);
	struct column column = { .measure = measure, .need = sorted ? NEED_ALWAYS : need };

	if (!sorted && measure.metric != METRIC_COUNTER &&
	    !table_knows(chooser->table, measure.metric))
		return;
	if (!table_compares(chooser->table)) {
		add(chooser, column, true, "");
	} else if (!sorted && !(chooser->brief && is_other_clock(chooser, measure))) {
		if (measure.self == chooser->sorted.self && measure.metric != METRIC_MEMORY &&
		    measure.metric != METRIC_COUNTER)
			add_sides(chooser, column, true);
		column.kind = COLUMN_CHANGE;
		if (measure.metric != METRIC_CALLS)
			add(chooser, column, true, "+/-");
	}
}

static void add_comparison(struct column_chooser *chooser, const struct sort *sort)
{
	const struct judgement *total = table_judgement(chooser->table, TABLE_TOTAL);
	const struct measure measure = sort->measure;
	const bool by_side = sort->key == SORT_A || sort->key == SORT_B;
	struct column column = { .measure = measure,
				 .need = by_side ? NEED_ALWAYS + 1 : NEED_SIDES };

	add_sides(chooser, column, measure.metric != METRIC_ELAPSED || measure.self);
	add_plain(chooser, COLUMN_CHANGE, measure, NEED_ALWAYS);
	add_plain(chooser, COLUMN_PERCENT, measure,
		  sort->key == SORT_PERCENT ? NEED_ALWAYS + 1 : NEED_PERCENT);
	/* A verdict is on a time, and beside any other figure it would pass for that one's. */
	if (total->has_spread && metric_is_clock(measure.metric)) {
		add_plain(chooser, COLUMN_VERDICT, measure, NEED_VERDICT);
		add_plain(chooser, COLUMN_LOW, measure, NEED_INTERVAL);
		add_plain(chooser, COLUMN_HIGH, measure, NEED_INTERVAL);
	}
}

static bool self_is_total(const struct table *table, struct measure measure)
{
	const struct measure self = { .metric = measure.metric, .self = true },
			     total = { .metric = measure.metric };

	for (uint32_t row = 0; row < table_count(table); row++)
		for (enum side side = SIDE_A; side <= SIDE_B; side++)
			if (table_value(table, row, side, self).amount !=
			    table_value(table, row, side, total).amount)
				return false;
	return true;
}

static void add_clocks(struct column_chooser *chooser, enum label_kind by, struct measure lead)
{
	const struct table *table = chooser->table;

	for (enum metric metric = METRIC_ELAPSED; metric <= METRIC_CPU; metric++) {
		const unsigned need = metric == lead.metric && !table_compares(table) ? NEED_SIDES
				      : metric == METRIC_SYSTEM			      ? NEED_SYSTEM
								: NEED_OTHER_CLOCK;

		if (metric != METRIC_CPU || lead.metric == METRIC_CPU ||
		    !table_knows(table, METRIC_USER))
			add_measure(chooser,
				    (struct measure){ .metric = metric, .self = lead.self }, need);
	}
	lead.self = !lead.self;
	if ((grouping_of(by)->remainder != NULL || by == LABEL_DIRECTORY) &&
	    !(grouping_of(by)->exclusive && self_is_total(table, lead)) &&
	    !(chooser->brief && self_is_total(table, lead)))
		add_measure(chooser, lead,
			    chooser->counts_uses ? NEED_SELF_OF_SUBJECT : NEED_FLIPPED);
}

static void add_counters(struct column_chooser *chooser)
{
	/* The first few of a hundred, by name, would say nothing. */
	const size_t most = !chooser->brief					   ? COLUMNS_MAX
			    : table_counter_count(chooser->table) > BRIEF_COUNTERS ? 0
										   : BRIEF_COUNTERS;

	for (size_t i = 0; i < table_counter_count(chooser->table); i++) {
		const struct measure measure = { METRIC_COUNTER, table_counter(chooser->table, i),
						 chooser->sorted.self };

		if (i < most || measure_equal(measure, chooser->sorted))
			add_measure(chooser, measure, NEED_CALLS_COMPARED - 1 - (unsigned)i);
	}
}

/* Drops columns until the rest fit, or all that remain have the same need. */
static void drop_least_needed(struct columns *columns, size_t width)
{
	for (unsigned need = 0; need <= NEED_ALWAYS && columns_width(columns) > width; need++) {
		struct columns kept = { .count = 0 };

		for (size_t i = 0; i < columns->count; i++)
			if (columns->items[i].need > need)
				kept.items[kept.count++] = columns->items[i];
		if (kept.count > 0)
			*columns = kept;
	}
}

/* Calls have no total, and the earliest start is not a whole that the others are parts of. */
static bool has_share(enum metric metric)
{
	return metric != METRIC_CALLS && metric_table[metric].rule != METRIC_MINIMUM;
}

static struct columns choose(const struct table *table, enum label_kind by, const struct sort *sort,
			     size_t width, bool brief)
{
	const bool self = sort->measure.self, compares = table_compares(table);
	const struct measure lead = measure_known_clock(table, sort->measure);
	struct column_chooser chooser = { .table = table,
					  .sorted = sort->measure,
					  .brief = brief,
					  .counts_uses =
						  by == LABEL_HEADER || by == LABEL_TEMPLATE };

	if (compares)
		add_comparison(&chooser, sort);
	add_clocks(&chooser, by, lead);
	add_measure(&chooser, (struct measure){ .metric = METRIC_CALLS, .self = self },
		    chooser.counts_uses ? NEED_COUNT
		    : compares		? NEED_CALLS_COMPARED
					: NEED_CALLS);
	if (chooser.counts_uses && !compares && table_knows(table, METRIC_CALLS))
		add_plain(&chooser, COLUMN_AVERAGE, lead, NEED_AVERAGE);
	add_measure(&chooser, (struct measure){ .metric = METRIC_MEMORY, .self = self },
		    NEED_MEMORY);
	for (enum metric metric = METRIC_FIRST_RESERVED; metric < METRIC_COUNTER; metric++)
		add_measure(&chooser, (struct measure){ .metric = metric, .self = self },
			    compares ? NEED_MEMORY : NEED_RESERVED);
	add_counters(&chooser);
	if (!compares)
		add_plain(&chooser, COLUMN_SHARE,
			  has_share(sort->measure.metric) ? sort->measure : lead,
			  chooser.counts_uses ? NEED_VERDICT : NEED_PERCENT);
	drop_least_needed(&chooser.columns, width);
	return chooser.columns;
}

struct columns columns_choose(const struct table *table, enum label_kind by,
			      const struct sort *sort, size_t width)
{
	return choose(table, by, sort, width, false);
}

struct columns columns_choose_brief(const struct table *table, enum label_kind by,
				    const struct sort *sort, size_t width)
{
	return choose(table, by, sort, width, true);
}

size_t columns_width(const struct columns *columns)
{
	size_t width = 0;

	for (size_t i = 0; i < columns->count; i++)
		width += columns->items[i].width + 1;
	return width;
}

static struct number word(const char *text)
{
	struct number number;

	snprintf(number.text, sizeof(number.text), "%s", text);
	return number;
}

static struct number average_cell(const struct column *column, const struct table *table,
				  uint32_t row)
{
	const struct value calls =
		table_value(table, row, column->side, (struct measure){ .metric = METRIC_CALLS });
	struct value value = table_value(table, row, column->side, column->measure);

	/* Time divided by only some of its calls is no average. */
	if (calls.amount <= 0 || calls.partial || !metric_adds_up(column->measure.metric))
		return word(NUMBER_UNKNOWN);
	value.amount /= calls.amount;
	return number_value(value, column->measure.metric);
}

static struct number share_cell(const struct column *column, const struct table *table,
				uint32_t row)
{
	const struct value part = table_value(table, row, column->side, column->measure);
	const struct value whole = table_value(table, TABLE_TOTAL, column->side, column->measure);

	if (!part.known || whole.amount <= 0 || !has_share(column->measure.metric))
		return word(NUMBER_UNKNOWN);
	return number_percent((double)part.amount / (double)whole.amount * 100);
}

static struct number percent_cell(const struct column *column, const struct table *table,
				  uint32_t row)
{
	static const char *const words[] = {
		[PRESENT_NEW] = "new", [PRESENT_GONE] = "gone", [PRESENT_BELOW_THRESHOLD] = "below"
	};
	const enum presence presence = table_presence(table, row);
	double percent;

	if (presence != PRESENT_IN_BOTH)
		return word(words[presence]);
	if (!table_change_percent(table, row, column->measure, &percent))
		return word(NUMBER_UNKNOWN);
	return number_percent_change(percent);
}

struct number column_cell(const struct column *column, const struct table *table, uint32_t row)
{
	const struct measure measure = column->measure;

	switch (column->kind) {
	case COLUMN_VALUE:
		return number_value(table_value(table, row, column->side, measure), measure.metric);
	case COLUMN_AVERAGE:
		return average_cell(column, table, row);
	case COLUMN_SHARE:
		return share_cell(column, table, row);
	case COLUMN_CHANGE:
		return number_change(table_change(table, row, measure), measure.metric);
	case COLUMN_PERCENT:
		return percent_cell(column, table, row);
	case COLUMN_LOW:
	case COLUMN_HIGH:
		return number_change(table_bound(table, row, column->kind == COLUMN_HIGH),
				     METRIC_ELAPSED);
	case COLUMN_VERDICT:
		break;
	}
	return word(verdict_word(table_judgement(table, row)));
}

bool column_sort(const struct column *column, const struct table *table, struct sort *sort)
{
	enum sort_key key = SORT_AMOUNT;

	if (column->kind == COLUMN_PERCENT)
		key = SORT_PERCENT;
	else if (column->kind == COLUMN_VALUE && table_compares(table))
		key = column->side == SIDE_A ? SORT_A : SORT_B;
	else if (column->kind != COLUMN_VALUE && column->kind != COLUMN_CHANGE)
		return false;
	*sort = (struct sort){ .key = key, .measure = column->measure };
	return true;
}

bool column_is_sorted(const struct column *column, const struct table *table,
		      const struct sort *sort)
{
	struct sort own;

	return column_sort(column, table, &own) && own.key == sort->key &&
	       measure_equal(own.measure, sort->measure);
}
