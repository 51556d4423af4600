#include "tui/table/visibility.h"

#include <stdlib.h>

#include "common/base/alloc.h"

/* Each is a divisor: a row is tiny below 1% of the largest row and 10% of its largest sibling. */
#define TINY_IN_TABLE 100
#define TINY_AMONG_SIBLINGS 10
#define SMALL_CHANGE 20
#define HEAVY 10

/* A flat list fills a screen before any of it is gathered. */
#define FLAT_ROWS_SPARED 60

/* The most that a row, or any row below it, holds and has changed. */
struct weight {
	int64_t size, change;
};

struct scales {
	struct weight *own;
	struct weight *heaviest_child; /* by parent; only in nested tables */
	struct weight heaviest;	       /* of all */
};

static void raise_to(struct weight *weight, struct weight other)
{
	weight->size = other.size > weight->size ? other.size : weight->size;
	weight->change = other.change > weight->change ? other.change : weight->change;
}

static struct weight weigh(const struct sieve *sieve, uint32_t row)
{
	const struct table *table = sieve->table;
	const struct measure measure = sieve->sort.measure;
	struct weight weight = { llabs(table_value(table, row, SIDE_A, measure).amount), 0 };

	if (!table_compares(table))
		return weight;
	raise_to(&weight,
		 (struct weight){ llabs(table_value(table, row, SIDE_B, measure).amount), 0 });
	if (table_judgement(table, row)->verdict != VERDICT_SAME)
		weight.change = llabs(table_change(table, row, measure).amount);
	return weight;
}

static struct scales weigh_all(const struct sieve *sieve)
{
	const uint32_t count = table_count(sieve->table);
	struct scales scales = { .own = xcalloc(count, sizeof(struct weight)) };

	if (sieve->nested)
		scales.heaviest_child = xcalloc(count, sizeof(struct weight));
	for (uint32_t row = count; row-- > 0;) {
		const struct row_key key = table_key(sieve->table, row);

		scales.own[row] = weigh(sieve, row);
		if (sieve->nested)
			raise_to(&scales.own[row], scales.heaviest_child[row]);
		if (sieve->nested && key.parent != ROW_NONE)
			raise_to(&scales.heaviest_child[key.parent], scales.own[row]);
		/* The rest of a build would make every one of its functions look tiny. */
		if (sieve->nested || label_kind(key.label) != LABEL_REMAINDER)
			raise_to(&scales.heaviest, scales.own[row]);
	}
	return scales;
}

static bool is_heavy(struct weight weight, struct weight heaviest)
{
	if (heaviest.change > 0)
		return weight.change > heaviest.change / HEAVY;
	return weight.size > heaviest.size / HEAVY;
}

static bool is_tiny(const struct sieve *sieve, const struct scales *scales, uint32_t row)
{
	const uint32_t parent = table_key(sieve->table, row).parent;
	const struct weight rival = sieve->nested && parent != ROW_NONE
					    ? scales->heaviest_child[parent]
					    : scales->heaviest;

	return scales->own[row].size < scales->heaviest.size / TINY_IN_TABLE &&
	       scales->own[row].size < rival.size / TINY_AMONG_SIBLINGS &&
	       scales->own[row].change <= rival.change / SMALL_CHANGE;
}

/* Nobody can say that an unknown figure is small. */
static bool is_known(const struct sieve *sieve, uint32_t row)
{
	return table_compares(sieve->table)
		       ? table_change(sieve->table, row, sieve->sort.measure).known
		       : table_value(sieve->table, row, SIDE_A, sieve->sort.measure).known;
}

static void mark_slight(const struct sieve *sieve, const struct scales *scales, uint8_t *flags)
{
	const uint32_t count = table_count(sieve->table);
	const bool hide_small = sieve->hide_small && table_compares(sieve->table);
	const bool largest_first = !sieve->sort.reverse && sieve->sort.key != SORT_NAME;

	if (!hide_small && (sieve->spare_tiny || !largest_first || sieve->matches != NULL ||
			    sieve->target != LABEL_NONE))
		return;
	for (uint32_t row = 0; row < count; row++) {
		const bool slight = hide_small ? scales->own[row].change <=
							 scales->heaviest.change / SMALL_CHANGE
					       : is_tiny(sieve, scales, row);

		if (slight && is_known(sieve, row))
			flags[row] |= SIEVE_SLIGHT;
	}
	for (uint32_t i = 0; !hide_small && !sieve->nested && i < count && i < FLAT_ROWS_SPARED;
	     i++)
		flags[sieve->order[i]] &= (uint8_t)~SIEVE_SLIGHT;
}

static bool is_hit(const struct sieve *sieve, uint32_t row)
{
	return sieve->matches != NULL ? sieve->matches[row]
				      : table_key(sieve->table, row).label == sieve->target;
}

/* Keeps the hits, what lies in them, and the way to them, which is unfolded. */
static void keep_hits(const struct sieve *sieve, uint8_t *flags)
{
	const uint32_t count = table_count(sieve->table);

	for (uint32_t row = 0; row < count; row++) {
		const uint32_t parent = table_key(sieve->table, row).parent;

		if (is_hit(sieve, row))
			flags[row] |= SIEVE_HIT | SIEVE_KEPT;
		else if (parent != ROW_NONE)
			flags[row] |= flags[parent] & SIEVE_KEPT;
	}
	for (uint32_t row = count; row-- > 0;) {
		const uint32_t parent = table_key(sieve->table, row).parent;

		if (parent != ROW_NONE && flags[row] & (SIEVE_HIT | SIEVE_OPEN))
			flags[parent] |= SIEVE_KEPT | SIEVE_OPEN;
	}
}

uint8_t *sieve_rows(const struct sieve *sieve)
{
	const uint32_t count = table_count(sieve->table);
	uint8_t *flags = xcalloc(count, sizeof(*flags));
	const struct scales scales = weigh_all(sieve);

	if (sieve->matches != NULL || sieve->target != LABEL_NONE) {
		keep_hits(sieve, flags);
	} else {
		for (uint32_t row = 0; row < count; row++) {
			flags[row] = SIEVE_KEPT;
			if (sieve->nested && is_heavy(scales.own[row], scales.heaviest))
				flags[row] |= SIEVE_HEAVY;
			if (sieve->nested && is_heavy(scales.heaviest_child[row], scales.heaviest))
				flags[row] |= SIEVE_OPEN;
		}
	}
	mark_slight(sieve, &scales, flags);
	free(scales.own);
	free(scales.heaviest_child);
	return flags;
}
