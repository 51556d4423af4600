#include "tui/data/source_text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "common/base/string_builder.h"
#include "common/base/string_table.h"

#define MOST_BYTES_READ (32 << 20) /* so that the screen never waits long */
#define MOST_LINE_BYTES 200
#define TAB_WIDTH 4
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* `record` stores the root. Without that, a name is relative to the directory of some unit. */
static struct string_table directories_of(struct trace *trace, label_id file)
{
	struct string_table directories = { 0 };
	size_t count;
	const struct attribute *all = attributes_of(trace_attributes(trace, NULL), file, &count);

	for (size_t i = 0; i < count; i++)
		if (all[i].key == PT_RELATIVE_TO)
			string_table_add(&directories, slice_of(label_name(all[i].other)));
	if (directories.count > 0)
		return directories;
	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const char *directory = unit_meta(trace_unit(trace, i), PT_META_DIRECTORY);

		if (directory != NULL && directory[0] == '/')
			string_table_add(&directories, slice_of(directory));
	}
	return directories;
}

static void find_relative(struct source_text *text, struct trace *trace, label_id file)
{
	struct string_table directories = directories_of(trace, file);
	struct stat first = { 0 }, status;

	for (uint32_t i = 0; i < directories.count && text->doubt == NULL; i++) {
		char *path = xasprintf("%s/%s", string_table_text(&directories, i).text,
				       label_name(file));

		if (stat(path, &status) == -1 || path[0] != '/') {
			free(path);
		} else if (text->path == NULL) {
			text->path = path;
			first = status;
		} else {
			if (status.st_ino != first.st_ino || status.st_dev != first.st_dev)
				text->doubt = "the build has another file of this name";
			free(path);
		}
	}
	if (text->path == NULL) {
		text->path = xasprintf("./%s", label_name(file));
		if (directories.count > 0)
			text->doubt = "it is gone from where it was compiled; this one is in the "
				      "current directory";
	}
	string_table_free(&directories);
}

/* A start is given in whole seconds, and in a form that sorts as text. */
static bool changed_since(const struct trace *trace, time_t modified)
{
	char when[sizeof("2000-01-01T00:00:00")];
	bool changed = false;
	struct tm parts;

	if (gmtime_r(&modified, &parts) == NULL ||
	    strftime(when, sizeof(when), "%FT%T", &parts) == 0)
		return false;
	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const char *start = unit_meta(trace_unit(trace, i), PT_META_START);

		if (start != NULL && strncmp(start, when, strlen(when)) >= 0)
			return false;
		changed |= start != NULL;
	}
	return changed;
}

struct source_text source_text_find(struct trace *trace, label_id file)
{
	struct source_text text = { 0 };
	struct stat status;

	if (label_name(file)[0] == '/')
		text.path = xstrdup(label_name(file));
	else
		find_relative(&text, trace, file);
	if (stat(text.path, &status) == -1)
		text.problem = strerror(errno);
	else if (!S_ISREG(status.st_mode))
		text.problem = "not a regular file";
	else if (text.doubt == NULL && changed_since(trace, status.st_mtime))
		text.doubt = "it has changed since it was compiled";
	if (text.problem != NULL)
		text.doubt = NULL;
	return text;
}

static void add_byte(struct string_builder *line, int byte)
{
	if (byte == '\t')
		string_builder_add(line, "%*s", (int)(TAB_WIDTH - line->length % TAB_WIDTH), "");
	else if (byte == '\0')
		string_builder_add(line, "\\x00");
	else
		string_builder_add(line, "%c", byte);
}

static void end_line(struct source_text *text, struct string_builder *line, bool cut)
{
	char *bytes = string_builder_finish(line);
	const size_t skipped = starts_with(bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;

	strings_add(&text->lines, "%.*s%s", (int)(strlen(bytes) - skipped - ends_with(bytes, "\r")),
		    bytes + skipped, cut ? "..." : "");
	free(bytes);
}

void source_text_read(struct source_text *text, uint32_t first, uint32_t count)
{
	FILE *file = fopen(text->path, "re");
	struct string_builder line = { 0 };
	uint64_t number = 1;
	size_t left = MOST_BYTES_READ;
	bool cut = false;

	if (file == NULL) {
		text->problem = strerror(errno);
		return;
	}
	for (int byte; text->lines.count < count && left > 0 && (byte = getc_unlocked(file)) != EOF;
	     left--) {
		if (number < first) {
			number += byte == '\n';
		} else if (byte == '\n') {
			end_line(text, &line, cut);
			cut = false;
		} else {
			/* A line is not cut within a character of UTF-8. */
			cut |= line.length >= MOST_LINE_BYTES + ((byte & 0xc0) == 0x80 ? 3 : 0);
			if (!cut)
				add_byte(&line, byte);
		}
	}
	if (line.text != NULL)
		end_line(text, &line, cut);
	if (ferror(file))
		text->problem = strerror(errno);
	else if (left == 0 && text->lines.count < count)
		text->problem = "too large to read any further";
	fclose(file);
}

void source_text_free(struct source_text *text)
{
	free(text->path);
	strings_free(&text->lines);
}
