#include "common/import/chrome/sources.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/path.h"
#include "common/input/decimal.h"

struct place {
	struct slice file;
	int64_t line; /* 0 if there is none */
};

/* "a.c:3", "a.c:3:1" or "<a.c:5:43, col:51>". Any other text is all file. */
static struct place place_of(struct slice text)
{
	const char *end = text.text + text.length;
	const char *file = text.text + slice_starts_with(text, "<");

	for (const char *colon = file;
	     (colon = memchr(colon, ':', (size_t)(end - colon))) != NULL;) {
		const char *digits = ++colon;
		int64_t line;

		while (colon < end && is_digit(*colon))
			colon++;
		if (digits > file + 1 && (colon == end || *colon == ':') &&
		    decimal_to_integer((struct slice){ digits, (size_t)(colon - digits) }, 0,
				       &line))
			return (struct place){ { file, (size_t)(digits - 1 - file) }, line };
	}
	return (struct place){ text, 0 };
}

static bool has_line(struct place place)
{
	return place.line > 0 && place.line <= UINT32_MAX;
}

static struct source describe(enum source_kind kind, struct place place)
{
	char *given = xstrndup(place.file.text, place.file.length), *path = path_normalise(given);
	struct source source = { .kind = kind };

	if (kind == SOURCE_CLANG_NAME) {
		source.subject = label_get(LABEL_DECLARATION, given);
	} else if (kind == SOURCE_FILE) {
		source.subject = label_get(LABEL_HEADER, path);
	} else {
		source.line = (uint32_t)place.line;
		source.file = label_get(LABEL_SOURCE_FILE, path);
		if (kind == SOURCE_LINE)
			source.header = label_get(LABEL_HEADER, path);

		char *name = xasprintf("%s:%u", path, (unsigned)source.line);

		if (kind != SOURCE_CLANG_PLACE)
			source.subject = label_get(LABEL_DECLARATION, name);
		free(name);
	}
	free(given);
	free(path);
	return source;
}

static uint32_t add(struct sources *sources, enum source_kind kind, struct place place)
{
	const uint64_t parts[] = { kind, (uint64_t)place.line };
	const uint64_t key =
		hash_bytes(place.file.text, place.file.length, hash_bytes(parts, sizeof(parts), 0));
	const uint32_t index = map_get_or_put(&sources->by_text, key, (uint32_t)sources->count);

	if (index == sources->count) {
		RESERVE(sources->items, sources->capacity, sources->count + 1);
		sources->items[sources->count++] = describe(kind, place);
	}
	return index;
}

uint32_t sources_add_file(struct sources *sources, struct slice path)
{
	return add(sources, SOURCE_FILE, (struct place){ path, 0 });
}

static struct place place_in_arguments(const struct chrome_event *event)
{
	const struct place apart = { event->source, event->line };

	return has_line(apart) ? apart : place_of(event->source);
}

uint32_t sources_add_argument(struct sources *sources, const struct chrome_event *event)
{
	if (event->source.length == 0)
		return SOURCES_NONE;

	const struct place place = place_in_arguments(event);

	return has_line(place) ? add(sources, SOURCE_LINE, place)
			       : sources_add_file(sources, event->source);
}

uint32_t sources_add_detail(struct sources *sources, const struct chrome_event *event,
			    bool named_inside)
{
	const struct slice name = event->name;

	if (slice_is(name, "EvaluateAsInitializer") || slice_is(name, "ParseClass") ||
	    slice_is(name, "ParseTemplate")) {
		/* "<anonymous>" or "<unknown>" */
		return slice_starts_with(event->detail, "<")
			       ? SOURCES_NONE
			       : add(sources, SOURCE_CLANG_NAME,
				     (struct place){ event->detail, 0 });
	}
	if (slice_is(name, "Parse input files") || slice_is(name, "Read linker script"))
		return sources_add_file(sources, event->detail);

	const struct place place = place_of(event->detail);

	if (!has_line(place))
		return SOURCES_NONE;
	return add(sources, named_inside ? SOURCE_CLANG_PLACE : SOURCE_CLANG_LINE, place);
}

void sources_locate_template(struct sources *sources, const struct chrome_event *event)
{
	const struct place place = place_in_arguments(event);

	if (!has_line(place))
		return;

	const uint32_t index = add(sources, SOURCE_CLANG_PLACE, place);
	const struct attribute attribute = {
		label_intern(LABEL_TEMPLATE, LABEL_NONE, event->detail.text, event->detail.length),
		PT_DEFINED_AT,
		sources->items[index].file,
		sources->items[index].line,
	};

	attributes_add(&sources->template_places, &attribute);
}

void sources_free(struct sources *sources)
{
	free(sources->items);
	map_free(&sources->by_text);
	attributes_free(&sources->template_places);
}
