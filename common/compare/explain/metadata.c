#include "common/compare/explain/metadata.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "common/compare/granularity.h"
#include "common/trace/meta.h"

#define MOST_VALUES_SHOWN 3
#define MOST_FLAGS_SHOWN 12
#define MOST_KEYS 64

static const struct string_table no_strings;

/* What one side holds within its base scope. */
struct side_units {
	const struct unit **items;
	size_t count;
	struct meta_summary meta;
};

/* `names`, if not NULL, has those of the units to keep. */
static struct side_units units_of(const struct comparison_side *side, const struct map *names)
{
	struct side_units units = { .items = xcalloc(trace_unit_count(side->trace),
						     sizeof(*units.items)) };

	for (size_t i = 0; i < trace_unit_count(side->trace); i++) {
		const struct unit *unit = trace_unit(side->trace, i);

		if (scope_keeps_unit(&side->base, unit) &&
		    (!names || map_get(names, unit->name) != MAP_MISSING)) {
			units.items[units.count++] = unit;
			meta_summary_add(&units.meta, &unit->meta);
		}
	}
	return units;
}

static struct string_table words_of(const struct string_table *values)
{
	struct string_table words = { 0 };

	for (uint32_t i = 0; i < values->count; i++) {
		for (const char *rest = string_table_text(values, i).text;
		     *(rest += strspn(rest, " "));) {
			const struct slice word = { rest, strcspn(rest, " ") };

			string_table_add(&words, word);
			rest += word.length;
		}
	}
	return words;
}

static bool hold_the_same(const struct string_table *left, const struct string_table *right)
{
	for (uint32_t i = 0; i < left->count; i++)
		if (string_table_find(right, string_table_text(left, i)) == MAP_MISSING)
			return false;
	return left->count == right->count;
}

/* Lists the strings that `except` lacks: "a, b, c and 2 more". */
static char *list_strings(const struct string_table *strings, const struct string_table *except,
			  const char *separator, size_t most)
{
	struct string_builder list = { 0 };
	size_t count = 0;

	for (uint32_t i = 0; i < strings->count; i++) {
		const struct slice text = string_table_text(strings, i);

		if (string_table_find(except, text) == MAP_MISSING && ++count <= most)
			string_builder_add(&list, "%s%s", count > 1 ? separator : "", text.text);
	}
	if (count > most)
		string_builder_add(&list, " and %zu more", count - most);
	return string_builder_finish(&list);
}

/* Flags are long and mostly shared, so each side shows only those that the other lacks. */
static bool describe_flags(struct difference *difference,
			   const struct string_table *const values[2])
{
	struct string_table words[2] = { words_of(values[SIDE_A]), words_of(values[SIDE_B]) };
	const bool differ = values[SIDE_A]->count > 0 && values[SIDE_B]->count > 0 &&
			    !hold_the_same(&words[SIDE_A], &words[SIDE_B]);

	for (enum side side = SIDE_A; differ && side <= SIDE_B; side++) {
		char *own = list_strings(&words[side], &words[!side], " ", MOST_FLAGS_SHOWN);

		difference->value[side] = xstrdup(*own ? own : "(no others)");
		free(own);
	}
	string_table_free(&words[SIDE_A]);
	string_table_free(&words[SIDE_B]);
	return differ;
}

static void compare_key(struct explanation *explanation, const char *key,
			const struct side_units units[2])
{
	const struct string_table *const values[2] = {
		meta_summary_values(&units[SIDE_A].meta, key),
		meta_summary_values(&units[SIDE_B].meta, key)
	};
	struct difference difference = { 0 };

	if (hold_the_same(values[SIDE_A], values[SIDE_B]))
		return;
	if (strcmp(key, PT_META_FLAGS) != 0 || !describe_flags(&difference, values)) {
		/* A key with so many values differs between units, and not between the sides. */
		if (values[SIDE_A]->count > MOST_VALUES_SHOWN &&
		    values[SIDE_B]->count > MOST_VALUES_SHOWN)
			return;
		for (enum side side = SIDE_A; side <= SIDE_B; side++)
			if (values[side]->count > 0)
				difference.value[side] = list_strings(values[side], &no_strings,
								      ", ", MOST_VALUES_SHOWN);
	}
	difference.key = xstrdup(key);
	explanation->differences = xreallocarray(
		explanation->differences, explanation->difference_count + 1, sizeof(difference));
	explanation->differences[explanation->difference_count++] = difference;
	if (strcmp(key, PT_META_CLOCK) == 0 && difference.value[SIDE_A] && difference.value[SIDE_B])
		strings_add(&explanation->warnings,
			    "the clocks differ (A: %s; B: %s), so small changes may be theirs",
			    difference.value[SIDE_A], difference.value[SIDE_B]);
}

/*
 * Some keys, such as the start time, differ between any two recordings. The granularity has its
 * own warning. The command is compared only if there are no flags, which are easier to read.
 */
static bool is_worth_comparing(const char *key, const struct side_units units[2])
{
	if (strcmp(key, PT_META_COMMAND) == 0)
		return units[SIDE_A].count > 0 && !unit_meta(units[SIDE_A].items[0], PT_META_FLAGS);
	return strcmp(key, PT_META_START) != 0 && strcmp(key, PT_META_PID) != 0 &&
	       strcmp(key, PT_META_OVERHEAD) != 0 && strcmp(key, PT_META_GRANULARITY) != 0 &&
	       strcmp(key, PT_META_INVOCATION) != 0;
}

static void compare_keys(struct explanation *explanation, const struct side_units units[2])
{
	static const char *const first[] = { PT_META_COMPILER, PT_META_FLAGS, PT_META_CLOCK };
	struct string_table keys = { 0 };

	for (size_t i = 0; i < COUNT_OF(first); i++)
		string_table_add(&keys, slice_of(first[i]));
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		for (uint32_t i = 0; i < units[side].meta.keys.count; i++)
			string_table_add(&keys, string_table_text(&units[side].meta.keys, i));
	for (uint32_t i = 0; i < keys.count && i < MOST_KEYS; i++)
		if (is_worth_comparing(string_table_text(&keys, i).text, units))
			compare_key(explanation, string_table_text(&keys, i).text, units);
	string_table_free(&keys);
}

/* "Clang 16 to 19", or "GCC 12.2.0 to 12.3.0", or "GCC 12 to Clang 19". */
static char *describe_compilers(const char *a, const char *b)
{
	const size_t name = strcspn(a, "0123456789.");
	const bool same_name = name == strcspn(b, "0123456789.") && strncmp(a, b, name) == 0 &&
			       a[name] != '\0' && b[name] != '\0';
	const size_t major_a = strcspn(a, "."), major_b = strcspn(b, ".");
	const size_t skipped = same_name ? name : 0;

	if (major_a == major_b && strncmp(a, b, major_a) == 0)
		return xasprintf("%s to %s", a, b + skipped);
	return xasprintf("%.*s to %.*s", (int)major_a, a, (int)(major_b - skipped), b + skipped);
}

/* A time trace has only the program's name, so "clang-22" may be "Clang 22.1.0". */
static bool may_be_the_same(const char *a, const char *b)
{
	for (; *a != '\0' && *b != '\0'; a++, b++)
		if (tolower((unsigned char)*a) != tolower((unsigned char)*b) &&
		    !(strchr(" -", *a) && strchr(" -", *b)))
			return false;
	return !isalnum((unsigned char)*a) && !isalnum((unsigned char)*b);
}

static void compare_compilers(struct explanation *explanation, const struct side_units units[2])
{
	const struct string_table *a = meta_summary_values(&units[SIDE_A].meta, PT_META_COMPILER);
	const struct string_table *b = meta_summary_values(&units[SIDE_B].meta, PT_META_COMPILER);
	const char *own[2] = { NULL, NULL };

	/* A build may use several. Each side is known by the first that the other lacks. */
	for (uint32_t i = (uint32_t)a->count; i-- > 0;)
		if (string_table_find(b, string_table_text(a, i)) == MAP_MISSING)
			own[SIDE_A] = string_table_text(a, i).text;
	for (uint32_t i = (uint32_t)b->count; i-- > 0;)
		if (string_table_find(a, string_table_text(b, i)) == MAP_MISSING)
			own[SIDE_B] = string_table_text(b, i).text;
	explanation->same_compiler = !own[SIDE_A] && !own[SIDE_B];
	if (own[SIDE_A] && own[SIDE_B] && !may_be_the_same(own[SIDE_A], own[SIDE_B]))
		explanation->compilers = describe_compilers(own[SIDE_A], own[SIDE_B]);
}

static void check_units(struct explanation *explanation, enum side side,
			const struct comparison_side *own)
{
	size_t unfinished = 0, fewest, most;

	for (size_t i = 0; i < trace_unit_count(own->trace); i++) {
		const struct unit *unit = trace_unit(own->trace, i);

		unfinished += !unit->finished && scope_keeps_unit(&own->base, unit);
	}
	shared_units_count_by_run(own->trace, &own->base, &fewest, &most);
	if (unfinished > 0)
		strings_add(&explanation->warnings,
			    "%c has %zu unfinished unit%s, so its times are too low", "AB"[side],
			    unfinished, unfinished == 1 ? "" : "s");
	if (fewest != most)
		strings_add(&explanation->warnings,
			    "the runs of %c are not the same work: they have from %zu to %zu units",
			    "AB"[side], fewest, most);
}

void metadata_compare(struct explanation *explanation, const struct comparison *comparison,
		      const struct shared_units *shared)
{
	struct side_units units[2];
	int64_t granularities[2];

	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const struct comparison_side *own = comparison_side(comparison, side);

		/* The flags of a unit that one side lacks have not changed. */
		units[side] = units_of(own, shared->count > 0 ? &shared->names[side] : NULL);
		granularities[side] = granularity_of(own->trace);
		check_units(explanation, side, own);
	}
	compare_compilers(explanation, units);
	if (units[SIDE_A].count > 0 && units[SIDE_B].count > 0) {
		compare_keys(explanation, units);
		if (granularities[SIDE_A] != granularities[SIDE_B])
			strings_add(&explanation->warnings,
				    "the granularities differ (A: %g us; B: %g us), so the time of "
				    "short spans lies in other rows",
				    (double)granularities[SIDE_A] / 1e3,
				    (double)granularities[SIDE_B] / 1e3);
	}
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		free(units[side].items);
		meta_summary_free(&units[side].meta);
	}
}
