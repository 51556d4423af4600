/* All that is said about one item of advice, as lines that each format lays out in its own way. */
#ifndef ADVICE_ADVICE_PAGE_H
#define ADVICE_ADVICE_PAGE_H

#include "common/advice/advice.h"

enum page_role {
	PAGE_HEADING,
	PAGE_PROSE,
	PAGE_CODE,   /* to be copied as it stands */
	PAGE_FIGURE, /* a label or an amount, and its text */
	PAGE_DETAIL, /* of the figure above */
};

struct page_line {
	enum page_role role;
	char label[16];
	char *text; /* raw */
};

/* A zeroed struct is an empty page. */
struct advice_page {
	struct page_line *lines;
	size_t count, capacity;
};

void advice_page_add_figures(struct advice_page *page, const struct advice *advice,
			     const struct advice_item *item);
/* How to make the change, with the code to write. */
void advice_page_add_steps(struct advice_page *page, const struct advice_item *item);
/* Just the first step of precompiling. */
void advice_page_add_header(struct advice_page *page, const struct advice_item *item);
/* The parts, and up to `most` units of each list with their include chains. */
void advice_page_add_evidence(struct advice_page *page, const struct advice_item *item,
			      const struct evidence *evidence, size_t most);
void advice_page_free(struct advice_page *page);

#endif
