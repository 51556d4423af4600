/*
 * Writes text in GitHub's Markdown. Whatever comes from a file stands in a code span: backslashes
 * would not stop "@name", "#1" and addresses from becoming links.
 */
#ifndef OUTPUT_MARKDOWN_H
#define OUTPUT_MARKDOWN_H

#include <stdio.h>

#include "common/base/strings.h"

/* `text` must be printable. */
void markdown_code(FILE *file, const char *text, size_t length, bool in_table);
/* A sentence, with any words that could be taken for markup in code spans. */
void markdown_prose(FILE *file, const char *raw, bool in_table);
/* An item for each raw line. Frees the lines. */
void markdown_list(FILE *file, struct strings lines);

#endif
