/* The name column of text and Markdown: its heading, indentation, and what follows a name. */
#ifndef OUTPUT_ROW_NAME_H
#define OUTPUT_ROW_NAME_H

#include "common/base/string_table.h"
#include "common/compare/breakdown.h"
#include "tui/output/printer.h"

/* Deeper rows are indented no further, and give their depth instead. */
#define ROW_NAME_MAX_INDENT 40

struct row_names {
	const struct printer *printer;
	struct string_table texts; /* the displayed names */
	struct map namesakes;	   /* how many siblings share each */
	struct churn *churn;	   /* NULL unless a tree is compared */
};

struct row_names row_names_of(const struct printer *printer);
void row_names_free(struct row_names *names);

/* "Timer", "Function"... for the caller to free. */
char *row_name_heading(const struct printer *printer);
unsigned row_name_indent(const struct printer *printer, uint32_t row);
/* The group, path or symbol that tells the row from a sibling of the same name; raw, or NULL. */
const char *row_name_qualifier(const struct row_names *names, uint32_t row);
/* Such as " (aside)", or empty; plain ASCII, for the caller to free. */
char *row_name_remark(const struct row_names *names, uint32_t row);

#endif
