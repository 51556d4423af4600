#include "tui/output/page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/compare/comparison.h"

struct candidate {
	double cost;
	uint32_t position; /* in the page, where a parent comes before its children */
	bool aside;
};

/* What the sort looks at, such that the first row has the most. */
static double cost_of(const struct table *table, uint32_t row, const struct sort *sort)
{
	const double direction = sort->reverse ? -1 : 1;
	double percent;

	if (sort->key == SORT_NAME)
		return 0;
	if (sort->key == SORT_PERCENT)
		return table_change_percent(table, row, sort->measure, &percent)
			       ? direction * fabs(percent)
			       : -INFINITY;

	const bool by_change = sort->key == SORT_AMOUNT && table_compares(table);
	const struct value value =
		by_change ? table_change(table, row, sort->measure)
			  : table_value(table, row, sort->key == SORT_B ? SIDE_B : SIDE_A,
					sort->measure);

	if (!value.known)
		return -INFINITY;
	return direction * (by_change ? fabs((double)value.amount) : (double)value.amount);
}

static int compare_candidates(const void *first, const void *second)
{
	const struct candidate *left = first, *right = second;

	if (left->aside != right->aside)
		return left->aside ? 1 : -1;
	if (left->cost != right->cost)
		return left->cost > right->cost ? -1 : 1;
	return left->position < right->position ? -1 : 1;
}

static size_t gather_candidates(const struct page *page, struct candidate *candidates)
{
	const struct sort *sort = &page->sheet->sort;
	size_t count = 0;

	for (uint32_t i = 0; i < page->count; i++) {
		const uint32_t row = page->rows[i];

		if (page->changed_only && table_change(page->table, row, sort->measure).amount == 0)
			continue;
		/* A list is in its final order already. */
		candidates[count++] = (struct candidate){
			.cost = page->sheet->query->nested ? cost_of(page->table, row, sort) : 0,
			.position = i,
			.aside = table_key(page->table, row).aside,
		};
	}
	return count;
}

static void keep_costliest(struct page *page, size_t top)
{
	struct candidate *candidates = xcalloc(page->count, sizeof(*candidates));
	bool *kept = xcalloc(table_count(page->table), sizeof(*kept));
	const size_t candidate_count = gather_candidates(page, candidates);
	size_t count = 0;

	qsort(candidates, candidate_count, sizeof(*candidates), compare_candidates);
	for (size_t i = 0; i < candidate_count && i < top; i++)
		for (uint32_t row = page->rows[candidates[i].position];
		     row != ROW_NONE && !kept[row]; row = table_key(page->table, row).parent)
			kept[row] = true;
	for (size_t i = 0; i < page->count; i++)
		if (kept[page->rows[i]])
			page->rows[count++] = page->rows[i];
	page->count = count;
	free(kept);
	free(candidates);
}

struct page page_open(const struct sheet *sheet, FILE *file, size_t top, bool changed_only)
{
	struct page page = {
		.sheet = sheet, .table = sheet->table, .file = file, .changed_only = changed_only
	};

	if (sheet->order == NULL) {
		page.count = table_count(sheet->table);
		page.rows = table_order(sheet->table, &sheet->sort, NULL);
	} else {
		page.count = sheet->order_count;
		page.rows = xcalloc(page.count, sizeof(*page.rows));
		memcpy(page.rows, sheet->order, page.count * sizeof(*page.rows));
	}
	if (changed_only || (top > 0 && top < page.count))
		keep_costliest(&page, top > 0 ? top : page.count);
	return page;
}

void page_close(struct page *page)
{
	free(page->rows);
}

bool page_has_row(const struct page *page, size_t index)
{
	return index < page->count && !ferror(page->file);
}

size_t page_left_out(const struct page *page)
{
	return table_count(page->table) - page->count;
}

label_id *page_path(const struct page *page, uint32_t row)
{
	size_t length = (size_t)table_depth(page->table, row) + 1;
	label_id *path = xcalloc(length, sizeof(*path));

	while (length > 0) {
		const struct row_key key = table_key(page->table, row);

		path[--length] = key.label;
		row = key.parent;
	}
	return path;
}

const char *page_symbol(label_id label)
{
	return label_display(label) != label_name(label) ? label_name(label) : NULL;
}

const char *page_group(label_id label)
{
	return label_group(label) != LABEL_NONE ? label_name(label_group(label)) : NULL;
}

enum side page_side_count(const struct page *page)
{
	return table_compares(page->table) ? SIDE_B + 1 : SIDE_A + 1;
}

const char *page_side_name(const struct page *page, enum side side)
{
	const struct sheet *sheet = page->sheet;

	return sheet->comparison != NULL ? comparison_side(sheet->comparison, side)->name
					 : trace_name(sheet->traces[side]);
}
