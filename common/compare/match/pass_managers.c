#include "common/compare/match/pass_managers.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/llvm/llvm_pass.h"

/* Wrappers are left out only if that matches at least this much more of the time. */
#define LEAST_GAIN 0.01
#define TOP_PATH UINT32_MAX

static bool is_wrapper(label_id label)
{
	return label_kind(label) == LABEL_TIMER && llvm_pass_is_wrapper(label_name(label));
}

static double self_time(const struct row *row)
{
	return fabs((double)(row->self.known & HAS_ELAPSED ? row->self.elapsed : row->self.cpu));
}

/* Gives equal paths of both sides equal numbers. */
struct path_numbers {
	struct map numbers; /* from a parent's number and a label */
	struct map sides;
	uint32_t *of_row[2];
};

static void number_paths(struct path_numbers *paths, enum side side, const struct rows *tree,
			 const struct map *joints, bool splice)
{
	uint32_t *numbers = paths->of_row[side] = xcalloc(rows_count(tree), sizeof(*numbers));

	for (uint32_t i = 0; i < rows_count(tree); i++) {
		const struct row_key key = rows_at(tree, i)->key;
		const uint32_t parent = key.parent == ROW_NONE ? TOP_PATH : numbers[key.parent];
		const uint32_t joint = map_get(joints, key.label);

		numbers[i] = parent;
		if (key.aside || (splice && is_wrapper(key.label)))
			continue;
		numbers[i] = map_get_or_put(&paths->numbers,
					    (uint64_t)parent << 32 |
						    (joint == MAP_MISSING ? key.label : joint),
					    (uint32_t)paths->numbers.count);
		map_add_bits(&paths->sides, numbers[i], ON_SIDE(side));
	}
}

/* The share of self time that lies on paths that both sides have. Wrappers do not count. */
static double matched_share(struct rows *const trees[2], const struct map *joints, bool splice)
{
	struct path_numbers paths = { 0 };
	double matched = 0, all = 0;

	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		number_paths(&paths, side, trees[side], joints, splice);
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		for (uint32_t i = 0; i < rows_count(trees[side]); i++) {
			const struct row *row = rows_at(trees[side], i);

			if (row->key.aside || is_wrapper(row->key.label))
				continue;
			all += self_time(row);
			if (map_get_bits(&paths.sides, paths.of_row[side][i]) == ON_BOTH_SIDES)
				matched += self_time(row);
		}
		free(paths.of_row[side]);
	}
	map_free(&paths.numbers);
	map_free(&paths.sides);
	return all > 0 ? matched / all : 0;
}

bool pass_managers_splice(struct candidates *timers, struct rows *const trees[2])
{
	struct map joints = { 0 };

	for (size_t i = 0; i < timers->count; i++)
		if (timers->items[i].joint != timers->items[i].original)
			map_put(&joints, timers->items[i].original, timers->items[i].joint);

	const double gain =
		matched_share(trees, &joints, true) - matched_share(trees, &joints, false);

	map_free(&joints);
	if (gain < LEAST_GAIN)
		return false;
	for (size_t i = 0; i < timers->count; i++)
		if (is_wrapper(timers->items[i].original))
			timers->items[i].joint = LABEL_NONE;
	return true;
}
