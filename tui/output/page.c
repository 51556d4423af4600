#include "tui/output/page.h"

#include <stdlib.h>
#include <string.h>

#include "common/compare/comparison.h"

enum mark {
	MARK_ABSENT,
	MARK_CANDIDATE,
	MARK_KEPT,
};

/* Marks the first `top` candidates of the ranking as kept, and their ancestors. */
static void mark_kept(const struct page *page, const uint32_t *ranking, size_t length, size_t top,
		      uint8_t *marks)
{
	const struct measure measure = page->sheet->sort.measure;

	for (size_t i = 0; i < length && top > 0; i++) {
		if (marks[ranking[i]] == MARK_ABSENT ||
		    (page->changed_only &&
		     table_change(page->table, ranking[i], measure).amount == 0))
			continue;
		top--;
		for (uint32_t row = ranking[i]; row != ROW_NONE && marks[row] != MARK_KEPT;
		     row = table_key(page->table, row).parent)
			marks[row] = MARK_KEPT;
	}
}

static void keep_costliest(struct page *page, size_t top)
{
	const struct sheet *sheet = page->sheet;
	uint8_t *marks = xcalloc(table_count(page->table), sizeof(*marks));
	size_t count = 0;

	for (size_t i = 0; i < page->count; i++)
		marks[page->rows[i]] = MARK_CANDIDATE;
	if (sheet->query->nested && sheet->sort.key != SORT_NAME) {
		uint32_t *ranking = table_ranking(page->table, &sheet->sort);

		mark_kept(page, ranking, table_count(page->table), top, marks);
		free(ranking);
	} else {
		mark_kept(page, page->rows, page->count, top, marks);
	}
	for (size_t i = 0; i < page->count; i++)
		if (marks[page->rows[i]] == MARK_KEPT)
			page->rows[count++] = page->rows[i];
	page->count = count;
	free(marks);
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
