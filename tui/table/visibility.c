#include "tui/table/visibility.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/alloc.h"

/*
 * Each is a divisor. A row is tiny if it is below 1% of the largest row and 10% of its largest
 * sibling. A change is small up to 5% of the largest. A row is heavy above 10% of the largest.
 */
#define TINY_IN_TABLE 100
#define TINY_AMONG_SIBLINGS 10
#define SMALL_CHANGE 20
#define HEAVY 10

/* The first rows of a flat list are never grouped, so that they fill the screen. */
#define FLAT_ROWS_SPARED 60
/* However short the screen, a heavy branch may show this many children that are not heavy. */
#define LEAST_CHILDREN 3

/* The largest amount and the largest change of a row and its descendants. */
struct row_weight {
	int64_t size, change;
};

struct row_weights {
	struct row_weight *own;
	struct row_weight *heaviest_child; /* by parent; only in nested tables */
	struct row_weight heaviest;	   /* of all */
};

static void raise_to(struct row_weight *weight, struct row_weight other)
{
	weight->size = other.size > weight->size ? other.size : weight->size;
	weight->change = other.change > weight->change ? other.change : weight->change;
}

static struct row_weight weigh(const struct visibility_rules *rules, uint32_t row)
{
	const struct table *table = rules->table;
	const struct measure measure = rules->sort.measure;
	struct row_weight weight = { llabs(table_value(table, row, SIDE_A, measure).amount), 0 };

	if (!table_compares(table))
		return weight;
	raise_to(&weight,
		 (struct row_weight){ llabs(table_value(table, row, SIDE_B, measure).amount), 0 });
	if (table_judgement(table, row)->verdict != VERDICT_SAME)
		weight.change = llabs(table_change(table, row, measure).amount);
	return weight;
}

static struct row_weights weigh_all(const struct visibility_rules *rules)
{
	const uint32_t count = table_count(rules->table);
	struct row_weights scales = { .own = xcalloc(count, sizeof(struct row_weight)) };

	if (rules->nested)
		scales.heaviest_child = xcalloc(count, sizeof(struct row_weight));
	for (uint32_t row = count; row-- > 0;) {
		const struct row_key key = table_key(rules->table, row);

		scales.own[row] = weigh(rules, row);
		if (rules->nested)
			raise_to(&scales.own[row], scales.heaviest_child[row]);
		if (key.aside &&
		    !(key.parent != ROW_NONE && table_key(rules->table, key.parent).aside))
			continue;
		if (rules->nested && key.parent != ROW_NONE)
			raise_to(&scales.heaviest_child[key.parent], scales.own[row]);
		/* A row in brackets holds the rest of the build, and would dwarf the others. */
		if (!key.aside && (rules->nested || label_kind(key.label) != LABEL_REMAINDER))
			raise_to(&scales.heaviest, scales.own[row]);
	}
	return scales;
}

static bool is_heavy(struct row_weight weight, struct row_weight heaviest)
{
	if (heaviest.change > 0)
		return weight.change > heaviest.change / HEAVY;
	return weight.size > heaviest.size / HEAVY;
}

static bool is_worth_unfolding(struct row_weight child, struct row_weight heaviest)
{
	if (heaviest.change > 0)
		return is_heavy(child, heaviest);
	return child.size >= heaviest.size / TINY_IN_TABLE;
}

static bool is_tiny(const struct visibility_rules *rules, const struct row_weights *scales,
		    uint32_t row)
{
	const uint32_t parent = table_key(rules->table, row).parent;
	const struct row_weight rival = rules->nested && parent != ROW_NONE
						? scales->heaviest_child[parent]
						: scales->heaviest;

	return scales->own[row].size < scales->heaviest.size / TINY_IN_TABLE &&
	       scales->own[row].size < rival.size / TINY_AMONG_SIBLINGS &&
	       scales->own[row].change <= rival.change / SMALL_CHANGE;
}

/* An unknown figure never counts as small. Nor does a partial one, such as a stuck pass's. */
static bool is_known(const struct visibility_rules *rules, uint32_t row)
{
	const struct value value =
		table_compares(rules->table)
			? table_change(rules->table, row, rules->sort.measure)
			: table_value(rules->table, row, SIDE_A, rules->sort.measure);

	return value.known && !value.partial;
}

/*
 * Shares the lines of the screen among the heavy branches. A branch with more children than its
 * share shows only the first, so that it can start unfolded without pushing the others off.
 */
static void share_lines(const struct visibility_rules *rules, uint8_t *flags)
{
	const uint32_t count = table_count(rules->table);
	uint32_t *children = xcalloc(count, sizeof(*children));
	int64_t spare = rules->lines, branches = 0;

	for (uint32_t row = 0; row < count; row++) {
		const uint32_t parent = table_key(rules->table, row).parent;

		if (flags[row] & VISIBILITY_HEAVY)
			spare -= 2; /* its own line, and that of its small rows */
		else if (parent != ROW_NONE && flags[parent] & VISIBILITY_HEAVY &&
			 !(flags[row] & VISIBILITY_SMALL))
			branches += ++children[parent] == LEAST_CHILDREN;
	}
	memset(children, 0, count * sizeof(*children));
	for (uint32_t i = 0; i < count && branches > 0; i++) {
		const uint32_t row = rules->order[i], parent = table_key(rules->table, row).parent;

		if (parent != ROW_NONE && flags[parent] & VISIBILITY_HEAVY &&
		    !(flags[row] & VISIBILITY_HEAVY) && is_known(rules, row) &&
		    !table_holds_change(rules->table, row) &&
		    ++children[parent] > MAX(LEAST_CHILDREN, spare / branches))
			flags[row] |= VISIBILITY_SMALL;
	}
	free(children);
}

static void flag_small_rows(const struct visibility_rules *rules, const struct row_weights *scales,
			    uint8_t *flags)
{
	const uint32_t count = table_count(rules->table);
	const bool hide_small = rules->hide_small && table_compares(rules->table);
	const bool largest_first = !rules->sort.reverse && rules->sort.key != SORT_NAME;

	if (!hide_small && (rules->spare_tiny || !largest_first || rules->matches != NULL ||
			    rules->target != LABEL_NONE))
		return;
	for (uint32_t row = 0; row < count; row++) {
		const bool small = hide_small ? scales->own[row].change <=
							scales->heaviest.change / SMALL_CHANGE
					      : is_tiny(rules, scales, row);

		if (small && is_known(rules, row))
			flags[row] |= VISIBILITY_SMALL;
	}
	if (rules->nested && !hide_small)
		share_lines(rules, flags);
	for (uint32_t i = 0; !hide_small && !rules->nested && i < count && i < FLAT_ROWS_SPARED;
	     i++)
		flags[rules->order[i]] &= (uint8_t)~VISIBILITY_SMALL;
}

static bool is_hit(const struct visibility_rules *rules, uint32_t row)
{
	return rules->matches != NULL ? rules->matches[row]
				      : table_key(rules->table, row).label == rules->target;
}

/* Keeps the matching rows with their descendants and ancestors, and unfolds the ancestors. */
static void keep_hits(const struct visibility_rules *rules, uint8_t *flags)
{
	const uint32_t count = table_count(rules->table);

	for (uint32_t row = 0; row < count; row++) {
		const uint32_t parent = table_key(rules->table, row).parent;

		if (is_hit(rules, row))
			flags[row] |= VISIBILITY_HIT | VISIBILITY_KEPT;
		else if (parent != ROW_NONE)
			flags[row] |= flags[parent] & VISIBILITY_KEPT;
	}
	for (uint32_t row = count; row-- > 0;) {
		const uint32_t parent = table_key(rules->table, row).parent;

		if (parent != ROW_NONE && flags[row] & (VISIBILITY_HIT | VISIBILITY_OPEN))
			flags[parent] |= VISIBILITY_KEPT | VISIBILITY_OPEN;
	}
}

uint8_t *visibility_flags(const struct visibility_rules *rules)
{
	const uint32_t count = table_count(rules->table);
	uint8_t *flags = xcalloc(count, sizeof(*flags));
	const struct row_weights scales = weigh_all(rules);

	if (rules->matches != NULL || rules->target != LABEL_NONE) {
		keep_hits(rules, flags);
	} else {
		for (uint32_t row = 0; row < count; row++) {
			flags[row] = VISIBILITY_KEPT;
			if (table_key(rules->table, row).aside)
				continue;
			if (rules->nested && is_heavy(scales.own[row], scales.heaviest))
				flags[row] |= VISIBILITY_HEAVY;
			if (flags[row] & VISIBILITY_HEAVY &&
			    is_worth_unfolding(scales.heaviest_child[row], scales.heaviest))
				flags[row] |= VISIBILITY_OPEN;
		}
	}
	flag_small_rows(rules, &scales, flags);
	free(scales.own);
	free(scales.heaviest_child);
	return flags;
}
