#include "common/import/log/unit_names.h"

#include <stdlib.h>
#include <string.h>

#include "common/import/log/log.h"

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

struct naming {
	struct announcement *announcements;
	size_t announcement_count, announcement_capacity, announced_bytes;
	char *object; /* that CMake announced last */
	bool distrusted;
	struct named_unit *units;
	size_t unit_count, unit_capacity;
};

struct naming *naming_new(void)
{
	return xcalloc(1, sizeof(struct naming));
}

void naming_free(struct naming *naming)
{
	for (size_t i = 0; i < naming->announcement_count; i++)
		free(naming->announcements[i].source);
	free(naming->announcements);
	free(naming->object);
	free(naming->units);
	free(naming);
}

void naming_distrust(struct naming *naming)
{
	naming->distrusted = true;
}

static void announce(struct naming *naming, uint64_t line, char *source)
{
	RESERVE(naming->announcements, naming->announcement_capacity,
		naming->announcement_count + 1);
	naming->announcements[naming->announcement_count++] = (struct announcement){ line, source };
	naming->announced_bytes += strlen(source);
	if (naming->announcement_count > LOG_MAX_REPORTS || naming->announced_bytes > MAX_ANNOUNCED)
		naming_distrust(naming);
}

/* "lib/CMakeFiles/demo.dir/a.c.o" is the object of "lib/a.c". */
static void read_cmake_object(struct naming *naming, uint64_t line, const char *object)
{
	const char *folder = strstr(object, "CMakeFiles/");
	const char *inside = folder != NULL ? strstr(folder, ".dir/") : NULL;

	if (inside == NULL || strlen(object) > MAX_NAME) {
		naming_distrust(naming);
		return;
	}
	struct slice source = slice_of(inside + strlen(".dir/"));

	if (!slice_drop(&source, ".o"))
		slice_drop(&source, ".obj");
	announce(naming, line,
		 xasprintf("%.*s%.*s", (int)(folder - object), object, (int)source.length,
			   source.text));
	free(naming->object);
	naming->object = xstrdup(folder);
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

static void read_command(struct naming *naming, const struct line *line)
{
	struct slice source = { 0 };
	size_t count = 0;

	/* A verbose CMake build announces a job, and then echoes its command. */
	if (naming->object != NULL && strstr(line->text, naming->object) != NULL)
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
		announce(naming, line->number, xstrndup(source.text, source.length));
	else
		naming_distrust(naming);
}

void naming_read(struct naming *naming, const struct line *line)
{
	const char *object;

	if (naming->distrusted)
		return;
	if (starts_with(line->text, "Building ") &&
	    (object = strstr(line->text, " object ")) != NULL)
		read_cmake_object(naming, line->number, object + strlen(" object "));
	else if (strstr(line->text, " -ftime-report") != NULL)
		read_command(naming, line);
}

void naming_add_unit(struct naming *naming, struct unit *unit, uint64_t line, label_id name)
{
	RESERVE(naming->units, naming->unit_capacity, naming->unit_count + 1);
	naming->units[naming->unit_count] = (struct named_unit){
		.unit = unit,
		.line = line,
		.order = naming->unit_count,
		.name = name,
	};
	naming->unit_count++;
}

static int compare_places(const void *left_unit, const void *right_unit)
{
	const struct named_unit *left = left_unit, *right = right_unit;

	if (left->line != right->line)
		return left->line < right->line ? -1 : 1;
	return (left->order > right->order) - (left->order < right->order);
}

static bool take_turns(const struct naming *naming)
{
	if (naming->distrusted || naming->announcement_count != naming->unit_count)
		return false;
	for (size_t i = 0; i < naming->unit_count; i++) {
		const uint64_t announced = naming->announcements[i].line;

		if (announced >= naming->units[i].line ||
		    (i > 0 && announced <= naming->units[i - 1].line))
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

void naming_apply(struct naming *naming, const char *path)
{
	struct map uses = { 0 }, numbers = { 0 };

	qsort(naming->units, naming->unit_count, sizeof(*naming->units), compare_places);
	const bool announced = take_turns(naming);

	for (size_t i = 0; i < naming->unit_count; i++) {
		label_id *name = &naming->units[i].name;

		if (*name == LABEL_NONE)
			*name = label_get(LABEL_UNIT,
					  announced ? naming->announcements[i].source : path);
		count_up(&uses, *name);
	}
	for (size_t i = 0; i < naming->unit_count; i++) {
		label_id name = naming->units[i].name;

		if (map_get(&uses, name) > 1) {
			char *numbered =
				xasprintf("%s#%u", label_name(name), count_up(&numbers, name));

			name = label_get(LABEL_UNIT, numbered);
			free(numbered);
		}
		naming->units[i].unit->name = name;
	}
	map_free(&uses);
	map_free(&numbers);
}
