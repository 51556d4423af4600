#include "tui/data/dataset.h"

#define SMALL_TRACE_BYTES (4u << 20)

bool dataset_equal(const struct dataset *left, const struct dataset *right)
{
	return left->generation == right->generation && left->comparison == right->comparison &&
	       left->swapped == right->swapped;
}

bool dataset_has(const struct dataset *dataset, enum label_kind kind)
{
	return trace_has(dataset->traces[SIDE_A], kind) ||
	       trace_has(dataset->traces[dataset->side_count - 1], kind);
}

bool dataset_is_small(const struct dataset *dataset)
{
	return trace_byte_count(dataset->traces[SIDE_A]) < SMALL_TRACE_BYTES &&
	       trace_byte_count(dataset->traces[dataset->side_count - 1]) < SMALL_TRACE_BYTES;
}

const char *dataset_name(const struct dataset *dataset, enum side side)
{
	return dataset->comparison != NULL ? comparison_side(dataset->comparison, side)->name
					   : trace_name(dataset->traces[SIDE_A]);
}
