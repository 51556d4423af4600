#include "tui/table/outline.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/map.h"

/* Grouping fewer small rows than this saves too few lines to be worth a key press. */
#define LEAST_SMALL_ROWS 3

/* The tree to be shown. Its nodes are the rows, then the groups of small rows, then the root. */
struct outline_builder {
	const struct visibility_rules *rules;
	uint32_t row_count, small_rows_count;
	uint8_t *flags;
	uint32_t *steps; /* each row's part of its identity; a copy is faster to read */
	struct map small_rows_of_parent;
	struct small_rows *small_rows;
	size_t small_rows_capacity;
	uint32_t *first_child, *next_sibling;
};

/* An aside may not be added to ordinary rows. */
static bool is_small(const struct outline_builder *builder, uint32_t row, struct row_key key)
{
	const uint8_t wanted = VISIBILITY_KEPT | VISIBILITY_SMALL;

	return (builder->flags[row] & wanted) == wanted &&
	       key.aside == (key.parent != ROW_NONE &&
			     table_key(builder->rules->table, key.parent).aside);
}

static void add_small_row(struct outline_builder *builder, uint32_t row, uint32_t parent)
{
	const struct table *table = builder->rules->table;
	const uint32_t index =
		map_get_or_put(&builder->small_rows_of_parent, parent, builder->small_rows_count);

	if (index == builder->small_rows_count) {
		RESERVE(builder->small_rows, builder->small_rows_capacity, (size_t)index + 1);
		builder->small_rows[builder->small_rows_count++] = (struct small_rows){ 0 };
	}
	builder->small_rows[index].count++;
	for (enum side side = SIDE_A; side <= (enum side)table_compares(table); side++) {
		for (int self = 0; self < 2; self++) {
			const struct figures *figures = table_figures(table, row, side, self);

			if (figures != NULL)
				figures_add(&builder->small_rows[index].sums[side][self], figures);
		}
	}
}

/* The node that groups this parent's small children, or ROW_NONE. */
static uint32_t small_rows_under(const struct outline_builder *builder, uint32_t parent)
{
	if (builder->small_rows == NULL)
		return ROW_NONE;

	const uint32_t index = map_get(&builder->small_rows_of_parent, parent);
	const uint32_t least = builder->rules->hide_small ? 1 : LEAST_SMALL_ROWS;

	return index != MAP_MISSING && builder->small_rows[index].count >= least
		       ? builder->row_count + index
		       : ROW_NONE;
}

static void prepend(struct outline_builder *builder, uint32_t parent, uint32_t child)
{
	builder->next_sibling[child] = builder->first_child[parent];
	builder->first_child[parent] = child;
}

/* Children are prepended, so the small rows go in first to come last. Returns the root. */
static uint32_t link_nodes(struct outline_builder *builder)
{
	const uint32_t root = builder->row_count + builder->small_rows_count;
	const size_t size = ((size_t)root + 1) * sizeof(uint32_t);

	builder->first_child = memset(xmalloc(size), 0xff, size);
	builder->next_sibling = memset(xmalloc(size), 0xff, size);
	for (uint32_t i = builder->row_count; i-- > 0;) {
		const uint32_t row = builder->rules->order[i];

		if (!(builder->flags[row] & VISIBILITY_KEPT))
			continue;

		const uint32_t parent = builder->rules->nested
						? table_key(builder->rules->table, row).parent
						: ROW_NONE;
		const uint32_t holder = parent == ROW_NONE ? root : parent;
		const uint32_t small_rows = small_rows_under(builder, parent);
		const bool small = builder->flags[row] & VISIBILITY_SMALL;

		if (small_rows != ROW_NONE && builder->first_child[holder] == ROW_NONE)
			prepend(builder, holder, small_rows);
		prepend(builder, small_rows != ROW_NONE && small ? small_rows : holder, row);
	}
	return root;
}

/* A row keeps its identity when it moves into or out of a group of small rows. */
static uint64_t identify(const struct outline *outline, const struct outline_builder *builder,
			 uint32_t node, uint32_t parent)
{
	const uint64_t step = node < outline->row_count ? builder->steps[node] : LABEL_NONE;

	if (parent != POSITION_NONE && outline_small_rows(outline, parent) != NULL)
		parent = outline->parents[parent];
	return hash_bytes(&step, sizeof(step),
			  parent == POSITION_NONE ? 0 : outline->identities[parent]);
}

static uint32_t append(struct outline *outline, const struct outline_builder *builder,
		       uint32_t node, uint32_t parent)
{
	const uint32_t position = outline->count++;

	outline->rows[position] = node;
	outline->parents[position] = parent;
	outline->ends[position] = outline->count;
	outline->depths[position] = parent == POSITION_NONE ? 0 : outline->depths[parent] + 1;
	outline->flags[position] = node < builder->row_count ? builder->flags[node] : 0;
	if (builder->first_child[node] == ROW_NONE)
		outline->flags[position] |= VISIBILITY_OPEN;
	outline->identities[position] = identify(outline, builder, node, parent);
	return position;
}

static void flatten(struct outline *outline, const struct outline_builder *builder, uint32_t root)
{
	uint32_t node = builder->first_child[root], parent = POSITION_NONE;

	while (node != ROW_NONE || parent != POSITION_NONE) {
		if (node != ROW_NONE) {
			parent = append(outline, builder, node, parent);
			node = builder->first_child[node];
		} else {
			outline->ends[parent] = outline->count;
			node = builder->next_sibling[outline->rows[parent]];
			parent = outline->parents[parent];
		}
	}
}

struct outline outline_build(const struct visibility_rules *rules)
{
	struct outline_builder builder = { .rules = rules,
					   .row_count = table_count(rules->table),
					   .flags = visibility_flags(rules) };

	builder.steps = xcalloc(builder.row_count, sizeof(*builder.steps));
	for (uint32_t row = 0; row < builder.row_count; row++) {
		const struct row_key key = table_key(rules->table, row);

		builder.steps[row] = key.label << 1 | key.aside;
		if (is_small(&builder, row, key))
			add_small_row(&builder, row, key.parent);
		else
			builder.flags[row] &= (uint8_t)~VISIBILITY_SMALL;
	}

	const uint32_t root = link_nodes(&builder);
	struct outline outline = { .row_count = builder.row_count,
				   .rows = xcalloc(root, sizeof(uint32_t)),
				   .parents = xcalloc(root, sizeof(uint32_t)),
				   .ends = xcalloc(root, sizeof(uint32_t)),
				   .depths = xcalloc(root, sizeof(uint32_t)),
				   .flags = xcalloc(root, sizeof(uint8_t)),
				   .identities = xcalloc(root, sizeof(uint64_t)),
				   .small_rows = builder.small_rows };

	flatten(&outline, &builder, root);
	free(builder.flags);
	free(builder.steps);
	free(builder.first_child);
	free(builder.next_sibling);
	map_free(&builder.small_rows_of_parent);
	return outline;
}

void outline_free(struct outline *outline)
{
	free(outline->rows);
	free(outline->parents);
	free(outline->ends);
	free(outline->depths);
	free(outline->flags);
	free(outline->identities);
	free(outline->small_rows);
	*outline = (struct outline){ 0 };
}

const struct small_rows *outline_small_rows(const struct outline *outline, uint32_t position)
{
	const uint32_t row = outline->rows[position];

	return row < outline->row_count ? NULL : &outline->small_rows[row - outline->row_count];
}

bool outline_has_children(const struct outline *outline, uint32_t position)
{
	return outline->ends[position] > position + 1;
}

uint32_t outline_find_row(const struct outline *outline, uint32_t row)
{
	for (uint32_t position = 0; position < outline->count; position++)
		if (outline->rows[position] == row)
			return position;
	return POSITION_NONE;
}

uint32_t outline_find_identity(const struct outline *outline, uint64_t identity)
{
	for (uint32_t position = 0; position < outline->count; position++)
		if (outline->identities[position] == identity)
			return position;
	return POSITION_NONE;
}
