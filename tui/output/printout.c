#include "tui/output/printout.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/compare/explain/explain.h"
#include "tui/output/printer.h"

static const struct {
	const char *name, *ending;
	void (*write)(const struct page *page);
} formats[] = {
	[FORMAT_TEXT] = { "text", ".txt", write_text },
	[FORMAT_JSON] = { "json", ".json", write_json },
	[FORMAT_CSV] = { "csv", ".csv", write_csv },
	[FORMAT_MARKDOWN] = { "markdown", ".md", write_markdown },
	[FORMAT_FOLDED] = { "folded", ".folded", write_folded },
};

bool format_by_name(const char *name, enum format *format)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (strcmp(name, formats[i].name) == 0) {
			*format = (enum format)i;
			return true;
		}
	return false;
}

enum format format_of_path(const char *path)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (ends_with(path, formats[i].ending))
			return (enum format)i;
	return FORMAT_TEXT;
}

static void add_warnings(struct strings *all, const struct strings *more)
{
	const size_t count_before = all->count;

	for (size_t i = 0; i < more->count; i++) {
		const struct strings earlier = { .items = all->items, .count = count_before };

		if (!strings_contain(&earlier, more->items[i]))
			strings_add(all, "%s", more->items[i]);
	}
}

struct strings sheet_warnings(const struct sheet *sheet)
{
	struct strings all = { 0 };

	for (enum side side = SIDE_A; side <= SIDE_B && sheet->traces[side] != NULL; side++)
		add_warnings(&all, trace_warnings(sheet->traces[side]));
	if (sheet->explanation != NULL)
		add_warnings(&all, &sheet->explanation->warnings);
	return all;
}

int sheet_write(const struct sheet *sheet, enum format format, FILE *file)
{
	const bool digest =
		format == FORMAT_MARKDOWN && table_compares(sheet->table) && sheet->order == NULL;
	struct page page = page_open(sheet, file, digest);

	errno = EIO;
	formats[format].write(&page);

	const bool failed = fflush(file) == EOF || ferror(file);
	const int cause = errno;

	page_close(&page);
	errno = cause;
	return failed ? -1 : 0;
}

int sheet_save(const struct sheet *sheet, enum format format, const char *path)
{
	struct replacement *replacement = replacement_begin(path);

	if (replacement == NULL)
		return -1;

	FILE *file = fdopen(dup(replacement_fd(replacement)), "w");
	const bool written = file != NULL && sheet_write(sheet, format, file) == 0;
	const int cause = errno;

	if (file != NULL)
		fclose(file);
	if (written)
		return replacement_commit(replacement);
	replacement_abandon(replacement);
	errno = cause;
	return -1;
}
