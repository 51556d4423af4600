#include "tui/output/markdown.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tui/text/printable.h"

static void write_fence(FILE *file, const char *text, size_t length)
{
	size_t longest = 0, run = 0;

	for (size_t i = 0; i < length; i++) {
		run = text[i] == '`' ? run + 1 : 0;
		longest = run > longest ? run : longest;
	}
	for (size_t i = 0; i <= longest; i++)
		fputc('`', file);
}

void markdown_code(FILE *file, const char *text, size_t length, bool in_table)
{
	if (length == 0)
		return;

	const char *padding = text[0] == '`' || text[length - 1] == '`' ? " " : "";

	write_fence(file, text, length);
	fputs(padding, file);
	for (size_t i = 0; i < length; i++)
		if (text[i] != '|' || !in_table)
			fputc(text[i], file);
		else /* Readers disagree on whether a bar after two backslashes ends the cell. */
			fputs(i > 0 && text[i - 1] == '\\' ? "\\x7c" : "\\|", file);
	fputs(padding, file);
	write_fence(file, text, length);
}

static bool is_plain_word(const char *word, size_t length)
{
	if (memmem(word, length, "www.", strlen("www.")) != NULL)
		return false;
	for (size_t i = 0; i < length; i++) {
		const bool last = i + 1 == length;
		const bool inside = i > 0 && !last && isalnum((unsigned char)word[i - 1]) &&
				    isalnum((unsigned char)word[i + 1]);

		if (!isalnum((unsigned char)word[i]) && strchr("%()+,-./;='", word[i]) == NULL &&
		    !(word[i] == ':' && last) && !(word[i] == '_' && inside))
			return false;
	}
	return true;
}

/* The length of the words at the start of `text` that could be taken for markup. */
static size_t unplain_length(const char *text)
{
	size_t length = 0;

	for (size_t at = 0; text[at] != '\0'; at += strspn(text + at, " ")) {
		const size_t word = strcspn(text + at, " ");

		if (is_plain_word(text + at, word))
			break;
		length = at += word;
	}
	return length;
}

/* The punctuation of the sentence stays outside a code span. */
static size_t without_punctuation(const char *text, size_t length)
{
	while (length > 1 && (strchr(",;", text[length - 1]) != NULL ||
			      (text[length - 1] == ')' && memchr(text, '(', length) == NULL)))
		length--;
	return length;
}

void markdown_prose(FILE *file, const char *raw, bool in_table)
{
	char *safe = printable_in_file(raw);

	for (const char *text = safe; *text != '\0';) {
		size_t length = unplain_length(text);

		if (length > 1 && *text == '(') {
			length = 1;
			fputc('(', file);
		} else if (length > 0) {
			length = without_punctuation(text, length);
			markdown_code(file, text, length, in_table);
		} else {
			length = *text == ' ' ? 1 : strcspn(text, " ");
			fwrite(text, 1, length, file);
		}
		text += length;
	}
	free(safe);
}

/* A path that begins with "- " or "1. " would start a nested list, so a space goes before it. */
void markdown_list(FILE *file, struct strings lines)
{
	for (size_t i = 0; i < lines.count; i++) {
		const char *line = lines.items[i];
		const char *mark = line + strspn(line, "0123456789");
		const bool like_a_list = *mark != '\0' && strchr(" +-.)", *mark) != NULL &&
					 strchr(" -", mark[1]) != NULL;

		fputs(like_a_list ? "- &nbsp;" : "- ", file);
		markdown_prose(file, line, false);
		fputc('\n', file);
	}
	strings_free(&lines);
}
