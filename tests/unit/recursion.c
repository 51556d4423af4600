/* Rows are folded after a query and a scope's path during it, so each checks the other. */
#include <criterion/criterion.h>

#include "tests/support/fixture.h"
#include "tests/support/reference.h"

static void check_row(struct trace *trace, const struct rows *tree, uint32_t row)
{
	const label_id counter = label_get(LABEL_COUNTER, "n");
	label_id path[REFERENCE_MAX_DEPTH];
	size_t first = REFERENCE_MAX_DEPTH;
	int64_t counts[2] = { 0, 0 };

	for (uint32_t at = row; at != ROW_NONE; at = rows_at(tree, at)->key.parent) {
		for (size_t i = first; i < REFERENCE_MAX_DEPTH; i++)
			cr_assert_neq(path[i], rows_at(tree, at)->key.label);
		path[--first] = rows_at(tree, at)->key.label;
	}

	const struct rows *kept = must_query(
		trace, &(struct query){ .by = LABEL_FUNCTION,
					.scope = { .path = path + first,
						   .path_length = REFERENCE_MAX_DEPTH - first,
						   .path_folded = true } });

	cr_assert_eq(rows_total(kept)->elapsed, rows_at(tree, row)->total.elapsed);
	rows_counter_value(kept, ROW_NONE, counter, false, &counts[0]);
	rows_counter_value(tree, row, counter, false, &counts[1]);
	cr_assert_eq(counts[0], counts[1]);
}

Test(recursion, a_folded_row_holds_what_its_path_keeps)
{
	uint64_t seed = 12;
	uint32_t rows_saved = 0;

	for (int round = 0; round < 100; round++) {
		struct reference reference = { 0 };
		struct trace *trace = reference_random_unit(&reference, &seed);
		struct query query = { .by = LABEL_TIMER, .nested = true };
		const struct rows *whole = must_query(trace, &query);

		query.folded = true;

		const struct rows *tree = must_query(trace, &query);

		assert_rows_add_up(tree);
		cr_assert_eq(rows_total(tree)->elapsed, rows_total(whole)->elapsed);
		rows_saved += rows_count(whole) - rows_count(tree);
		for (uint32_t row = 0; row < rows_count(tree); row++)
			if (!rows_at(tree, row)->key.aside)
				check_row(trace, tree, row);
	}
	cr_assert_gt(rows_saved, 100);
}
