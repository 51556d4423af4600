/* What text and Markdown put around a row's name. */
#ifndef OUTPUT_ROW_NAME_H
#define OUTPUT_ROW_NAME_H

#include "common/compare/breakdown.h"
#include "tui/output/printer.h"

/* Deeper rows are indented no further, and give their depth instead. */
#define CAPTION_MAX_INDENT 40

struct captions {
	const struct page *page;
	struct map namesakes; /* how many siblings share a name */
	struct churn *churn;  /* NULL unless a tree is compared */
};

struct captions captions_of(const struct page *page);
void captions_free(struct captions *captions);

/* "Timer", "Function"... for the caller to free. */
char *caption_heading(const struct page *page);
unsigned caption_indent(const struct page *page, uint32_t row);
/* The group or symbol that tells the row from a sibling of the same name; raw, or NULL. */
const char *caption_qualifier(const struct captions *captions, uint32_t row);
/* Such as " (aside)", or empty; plain ASCII, for the caller to free. */
char *caption_remark(const struct captions *captions, uint32_t row);

#endif
