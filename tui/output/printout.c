#include "tui/output/printout.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/compare/explain/explain.h"
#include "tui/output/printer.h"
#include "tui/output/trace_events.h"

static void write_trace_events(const struct printer *printer)
{
	trace_events_write(printer->printout->traces[SIDE_A], printer->file);
}

static const struct {
	const char *name, *ending;
	void (*write)(const struct printer *printer);
} formats[] = {
	[PRINTOUT_TEXT] = { "text", ".txt", printout_text },
	[PRINTOUT_JSON] = { "json", ".json", printout_json },
	[PRINTOUT_CSV] = { "csv", ".csv", printout_csv },
	[PRINTOUT_MARKDOWN] = { "markdown", ".md", printout_markdown },
	[PRINTOUT_FOLDED] = { "folded", ".folded", printout_folded },
	[PRINTOUT_CHROME] = { "chrome", NULL, write_trace_events },
};

bool printout_format_by_name(const char *name, enum printout_format *format)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (strcmp(name, formats[i].name) == 0) {
			*format = (enum printout_format)i;
			return true;
		}
	return false;
}

enum printout_format printout_format_of_path(const char *path)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (formats[i].ending != NULL && ends_with(path, formats[i].ending))
			return (enum printout_format)i;
	return PRINTOUT_TEXT;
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

struct strings printout_warnings(const struct printout *printout)
{
	struct strings all = { 0 };

	for (enum side side = SIDE_A; side <= SIDE_B && printout->traces[side] != NULL; side++)
		add_warnings(&all, trace_warnings(printout->traces[side]));
	if (printout->explanation != NULL)
		add_warnings(&all, &printout->explanation->warnings);
	return all;
}

int printout_write(const struct printout *printout, enum printout_format format, FILE *file)
{
	const bool largest_only = format == PRINTOUT_MARKDOWN && table_compares(printout->table) &&
				  printout->order == NULL;
	struct printer printer = printer_open(printout, file, largest_only);

	errno = EIO;
	formats[format].write(&printer);

	const bool failed = fflush(file) == EOF || ferror(file);
	const int cause = errno;

	printer_close(&printer);
	errno = cause;
	return failed ? -1 : 0;
}

int printout_save(const struct printout *printout, enum printout_format format, const char *path)
{
	struct replacement *replacement = replacement_begin(path);

	if (replacement == NULL)
		return -1;

	FILE *file = fdopen(dup(replacement_fd(replacement)), "w");
	const bool written = file != NULL && printout_write(printout, format, file) == 0;
	const int cause = errno;

	if (file != NULL)
		fclose(file);
	if (written)
		return replacement_commit(replacement);
	replacement_abandon(replacement);
	errno = cause;
	return -1;
}
