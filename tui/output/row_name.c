#include "tui/output/row_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tui/text/number.h"
#include "tui/text/shorten.h"

static uint64_t namesake_key(struct row_key key)
{
	const char *name = label_display(key.label);

	return hash_bytes(name, strlen(name), (uint64_t)key.parent << 1 | key.aside);
}

struct captions captions_of(const struct page *page)
{
	struct captions captions = { .page = page };

	for (size_t i = 0; i < page->count; i++) {
		const uint64_t key = namesake_key(table_key(page->table, page->rows[i]));

		map_put(&captions.namesakes, key, map_get_or_put(&captions.namesakes, key, 0) + 1);
	}
	if (table_compares(page->table) && page->sheet->query->nested)
		captions.churn = breakdown_churn(page->table, page->sheet->sort.measure);
	return captions;
}

void captions_free(struct captions *captions)
{
	map_free(&captions->namesakes);
	free(captions->churn);
}

char *caption_heading(const struct page *page)
{
	char *heading = xstrdup(name_of_kind(page->sheet->query->by));

	heading[0] = (char)toupper((unsigned char)heading[0]);
	return heading;
}

unsigned caption_indent(const struct page *page, uint32_t row)
{
	const uint32_t depth = table_depth(page->table, row);

	return depth < CAPTION_MAX_INDENT ? depth : CAPTION_MAX_INDENT;
}

const char *caption_qualifier(const struct captions *captions, uint32_t row)
{
	const struct row_key key = table_key(captions->page->table, row);

	if (map_get(&captions->namesakes, namesake_key(key)) < 2)
		return NULL;
	return label_kind(key.label) == LABEL_TIMER ? page_group(key.label)
						    : page_symbol(key.label);
}

static struct number signed_amount(const struct page *page, int64_t amount)
{
	return number_change((struct value){ .amount = amount, .known = true },
			     page->sheet->sort.measure.metric);
}

char *caption_remark(const struct captions *captions, uint32_t row)
{
	const struct page *page = captions->page;
	const uint32_t depth = table_depth(page->table, row);
	char level[24] = "", churn[96] = "";

	if (depth > CAPTION_MAX_INDENT)
		snprintf(level, sizeof(level), " (level %u)", (unsigned)depth + 1);
	if (captions->churn != NULL && churn_cancels(captions->churn[row]))
		snprintf(churn, sizeof(churn), " (%s and %s inside)",
			 signed_amount(page, captions->churn[row].grew).text,
			 signed_amount(page, captions->churn[row].shrank).text);
	return xasprintf("%s%s%s", table_key(page->table, row).aside ? " (aside)" : "", level,
			 churn);
}
