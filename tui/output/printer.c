#include "tui/output/printer.h"

#include <stdlib.h>
#include <string.h>

#include "common/compare/comparison.h"

#define DIGEST_ROWS 15

enum mark {
	MARK_ABSENT,
	MARK_CANDIDATE,
	MARK_KEPT,
};

/* Which rows a page keeps: the first of this order, and their ancestors. */
struct choice {
	struct sort sort;
	size_t rows;	    /* how many, besides ancestors */
	size_t rows_in_all; /* no more are taken once there are so many, with ancestors */
	bool changed_only;
};

/* In a tree the largest totals are only wrappers, so a digest goes by self figures. */
static struct choice choice_of(const struct page *page)
{
	const struct sheet *sheet = page->sheet;
	struct choice choice = { sheet->sort, sheet->top > 0 ? sheet->top : SIZE_MAX, SIZE_MAX,
				 page->digest };

	if (page->digest && sheet->top == 0) {
		choice.sort.measure.self |= sheet->query->nested;
		choice.rows_in_all = DIGEST_ROWS;
	}
	return choice;
}

static void mark_kept(const struct table *table, struct choice choice, const uint32_t *ranking,
		      size_t length, uint8_t *marks)
{
	size_t taken = 0, kept = 0;

	for (size_t i = 0; i < length && taken < choice.rows && kept < choice.rows_in_all; i++) {
		if (marks[ranking[i]] == MARK_ABSENT ||
		    (choice.changed_only &&
		     table_change(table, ranking[i], choice.sort.measure).amount == 0))
			continue;
		taken++;
		for (uint32_t row = ranking[i]; row != ROW_NONE && marks[row] != MARK_KEPT;
		     row = table_key(table, row).parent) {
			marks[row] = MARK_KEPT;
			kept++;
		}
	}
}

static void keep_costliest(struct page *page)
{
	const struct choice choice = choice_of(page);
	uint8_t *marks = xcalloc(table_count(page->table), sizeof(*marks));
	size_t count = 0;

	for (size_t i = 0; i < page->count; i++)
		marks[page->rows[i]] = MARK_CANDIDATE;
	if (page->sheet->query->nested && choice.sort.key != SORT_NAME) {
		uint32_t *ranking = table_ranking(page->table, &choice.sort);

		mark_kept(page->table, choice, ranking, table_count(page->table), marks);
		free(ranking);
	} else {
		mark_kept(page->table, choice, page->rows, page->count, marks);
	}
	for (size_t i = 0; i < page->count; i++)
		if (marks[page->rows[i]] == MARK_KEPT)
			page->rows[count++] = page->rows[i];
	page->count = count;
	free(marks);
}

struct page page_open(const struct sheet *sheet, FILE *file, bool digest)
{
	struct page page = {
		.sheet = sheet, .table = sheet->table, .file = file, .digest = digest
	};

	if (sheet->order == NULL) {
		page.count = table_count(sheet->table);
		page.rows = table_order(sheet->table, &sheet->sort, NULL);
	} else {
		page.count = sheet->order_count;
		page.rows = xcalloc(page.count, sizeof(*page.rows));
		memcpy(page.rows, sheet->order, page.count * sizeof(*page.rows));
	}
	if (digest || (sheet->top > 0 && sheet->top < page.count))
		keep_costliest(&page);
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
