#include "common/import/log/unit_names.h"

#include <stdlib.h>
#include <string.h>

#include "common/import/log/scan.h"

#define MAX_NAME 4096
#define MAX_ANNOUNCED (32u << 20) /* bytes of all names */

struct announcement {
	uint64_t line;
	char *source;
};

struct named_unit {
	struct unit *unit;
	uint64_t line;
	size_t order;
	label_id name;
};

struct unit_names {
	struct announcement *announcements;
	size_t announcement_count, announcement_capacity, announced_bytes;
	char *object; /* that CMake announced last */
	bool distrusted;
	size_t max_units;
	struct named_unit *units;
	size_t unit_count, unit_capacity;
};

struct unit_names *unit_names_new(size_t max_units)
{
	struct unit_names *names = xcalloc(1, sizeof(*names));

	names->max_units = max_units;
	return names;
}

void unit_names_free(struct unit_names *names)
{
	for (size_t i = 0; i < names->announcement_count; i++)
		free(names->announcements[i].source);
	free(names->announcements);
	free(names->object);
	free(names->units);
	free(names);
}

void unit_names_distrust(struct unit_names *names)
{
	names->distrusted = true;
}

static void announce(struct unit_names *names, uint64_t line, char *source)
{
	RESERVE(names->announcements, names->announcement_capacity, names->announcement_count + 1);
	names->announcements[names->announcement_count++] = (struct announcement){ line, source };
	names->announced_bytes += strlen(source);
	if (names->announcement_count > names->max_units || names->announced_bytes > MAX_ANNOUNCED)
		unit_names_distrust(names);
}

/* "lib/CMakeFiles/demo.dir/a.c.o" is the object of "lib/a.c". */
static void read_cmake_object(struct unit_names *names, uint64_t line, const char *object)
{
	const char *folder = strstr(object, "CMakeFiles/");
	const char *inside = folder != NULL ? strstr(folder, ".dir/") : NULL;

	if (inside == NULL || strlen(object) > MAX_NAME) {
		unit_names_distrust(names);
		return;
	}
	struct slice source = slice_of(inside + strlen(".dir/"));

	if (!slice_drop(&source, ".o"))
		slice_drop(&source, ".obj");
	announce(names, line,
		 xasprintf("%.*s%.*s", (int)(folder - object), object, (int)source.length,
			   source.text));
	free(names->object);
	names->object = xstrdup(folder);
}

static bool is_source(struct slice word)
{
	static const char *const endings[] = {
		".c",  ".cc", ".cpp", ".cxx", ".c++", ".C",   ".m",   ".mm",  ".i",
		".ii", ".f",  ".F",   ".f90", ".F90", ".f95", ".f03", ".f08", ".cu",
	};

	for (size_t i = 0; i < COUNT_OF(endings) && word.text[0] != '-'; i++)
		if (slice_ends_with(word, endings[i]))
			return true;
	return false;
}

static void read_command(struct unit_names *names, const struct log_line *line)
{
	struct slice source = { 0 };
	size_t count = 0;

	/* A verbose CMake build announces a job, and then echoes its command. */
	if (names->object != NULL && strstr(line->text, names->object) != NULL)
		return;
	for (const char *text = skip_blanks(line->text); *text != '\0';) {
		const struct slice word = { text, strcspn(text, " \t") };

		if (is_source(word)) {
			source = word;
			count++;
		}
		text = skip_blanks(text + word.length);
	}
	if (count == 1 && source.length <= MAX_NAME && strpbrk(line->text, "\\") == NULL)
		announce(names, line->number, xstrndup(source.text, source.length));
	else
		unit_names_distrust(names);
}

void unit_names_read(struct unit_names *names, const struct log_line *line)
{
	const char *object;

	if (names->distrusted)
		return;
	if (starts_with(line->text, "Building ") &&
	    (object = strstr(line->text, " object ")) != NULL)
		read_cmake_object(names, line->number, object + strlen(" object "));
	else if (strstr(line->text, " -ftime-report") != NULL)
		read_command(names, line);
}

void unit_names_add_unit(struct unit_names *names, struct unit *unit, uint64_t line, label_id name)
{
	RESERVE(names->units, names->unit_capacity, names->unit_count + 1);
	names->units[names->unit_count] = (struct named_unit){
		.unit = unit,
		.line = line,
		.order = names->unit_count,
		.name = name,
	};
	names->unit_count++;
}

static int compare_lines(const void *left_unit, const void *right_unit)
{
	const struct named_unit *left = left_unit, *right = right_unit;

	if (left->line != right->line)
		return left->line < right->line ? -1 : 1;
	return (left->order > right->order) - (left->order < right->order);
}

static bool take_turns(const struct unit_names *names)
{
	if (names->distrusted || names->announcement_count != names->unit_count)
		return false;
	for (size_t i = 0; i < names->unit_count; i++) {
		const uint64_t announced = names->announcements[i].line;

		if (announced >= names->units[i].line ||
		    (i > 0 && announced <= names->units[i - 1].line))
			return false;
	}
	return true;
}

static uint32_t count_up(struct map *counts, label_id name)
{
	const uint32_t count = map_get_or_put(counts, name, 0) + 1;

	map_put(counts, name, count);
	return count;
}

void unit_names_apply(struct unit_names *names, const char *path)
{
	struct map uses = { 0 }, numbers = { 0 };

	qsort(names->units, names->unit_count, sizeof(*names->units), compare_lines);
	const bool announced = take_turns(names);

	for (size_t i = 0; i < names->unit_count; i++) {
		label_id *name = &names->units[i].name;

		if (*name == LABEL_NONE)
			*name = label_get(LABEL_UNIT,
					  announced ? names->announcements[i].source : path);
		count_up(&uses, *name);
	}
	for (size_t i = 0; i < names->unit_count; i++) {
		label_id name = names->units[i].name;

		if (map_get(&uses, name) > 1) {
			char *numbered =
				xasprintf("%s#%u", label_name(name), count_up(&numbers, name));

			name = label_get(LABEL_UNIT, numbered);
			free(numbered);
		}
		names->units[i].unit->name = name;
	}
	map_free(&uses);
	map_free(&numbers);
}
