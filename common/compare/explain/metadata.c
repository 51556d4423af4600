#include "common/compare/explain/metadata.h"

#include <stdlib.h>
#include <string.h>

#include "common/compare/granularity.h"

#define MOST_VALUES_SHOWN 3
#define MOST_FLAGS_SHOWN 12
#define MOST_KEYS 64

/* The units of one side. */
struct units {
	const struct unit **items;
	size_t count;
};

static struct units units_of(const struct comparison_side *side)
{
	struct units units = { xcalloc(trace_unit_count(side->trace), sizeof(*units.items)), 0 };

	for (size_t i = 0; i < trace_unit_count(side->trace); i++)
		if (scope_keeps_unit(&side->base, trace_unit(side->trace, i)))
			units.items[units.count++] = trace_unit(side->trace, i);
	return units;
}

/* Unique strings in the order of their arrival. */
struct set {
	struct strings list;
	struct map hashes;
};

static bool set_has(const struct set *set, const char *text)
{
	return map_get(&set->hashes, hash_bytes(text, strlen(text), 0)) != MAP_MISSING;
}

static void set_add(struct set *set, const char *text, size_t length)
{
	const uint32_t next = (uint32_t)set->list.count;

	if (map_get_or_put(&set->hashes, hash_bytes(text, length, 0), next) == next)
		strings_take(&set->list, xstrndup(text, length));
}

static void set_free(struct set *set)
{
	strings_free(&set->list);
	map_free(&set->hashes);
}

static struct set values_of(const struct units *units, const char *key)
{
	struct set values = { 0 };

	for (size_t i = 0; i < units->count; i++) {
		const char *value = unit_meta(units->items[i], key);

		if (value)
			set_add(&values, value, strlen(value));
	}
	return values;
}

static struct set words_of(const struct set *values)
{
	struct set words = { 0 };

	for (size_t i = 0; i < values->list.count; i++) {
		for (const char *rest = values->list.items[i]; *(rest += strspn(rest, " "));) {
			const size_t length = strcspn(rest, " ");

			set_add(&words, rest, length);
			rest += length;
		}
	}
	return words;
}

static bool sets_equal(const struct set sets[2])
{
	for (size_t i = 0; i < sets[SIDE_A].list.count; i++)
		if (!set_has(&sets[SIDE_B], sets[SIDE_A].list.items[i]))
			return false;
	return sets[SIDE_A].list.count == sets[SIDE_B].list.count;
}

/* Of the items that `except` lacks. */
static char *list_items(const struct set *set, const struct set *except, const char *separator,
			size_t most)
{
	char *text = xstrdup("");
	size_t count = 0;

	for (size_t i = 0; i < set->list.count; i++) {
		if (set_has(except, set->list.items[i]) || ++count > most)
			continue;

		char *longer =
			xasprintf("%s%s%s", text, count > 1 ? separator : "", set->list.items[i]);

		free(text);
		text = longer;
	}
	if (count <= most)
		return text;

	char *shortened = xasprintf("%s and %zu more", text, count - most);

	free(text);
	return shortened;
}

/* Flags are long and mostly shared: each side shows those that the other lacks. */
static bool describe_flags(struct difference *difference, const struct set values[2])
{
	struct set words[2] = { words_of(&values[SIDE_A]), words_of(&values[SIDE_B]) };
	const bool differ = values[SIDE_A].list.count > 0 && values[SIDE_B].list.count > 0 &&
			    !sets_equal(words);

	for (enum side side = SIDE_A; differ && side <= SIDE_B; side++) {
		char *own = list_items(&words[side], &words[!side], " ", MOST_FLAGS_SHOWN);

		difference->value[side] = *own ? xstrdup(own) : xstrdup("(no others)");
		free(own);
	}
	set_free(&words[SIDE_A]);
	set_free(&words[SIDE_B]);
	return differ;
}

static void add_difference(struct explanation *explanation, const char *key,
			   const struct set values[2])
{
	struct difference difference = { 0 };

	if (strcmp(key, PT_META_FLAGS) != 0 || !describe_flags(&difference, values)) {
		/* So many values tell units apart, not sides. */
		if (values[SIDE_A].list.count > MOST_VALUES_SHOWN &&
		    values[SIDE_B].list.count > MOST_VALUES_SHOWN)
			return;
		for (enum side side = SIDE_A; side <= SIDE_B; side++)
			if (values[side].list.count > 0)
				difference.value[side] = list_items(
					&values[side], &(struct set){ 0 }, ", ", MOST_VALUES_SHOWN);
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

/* The compiler and the flags come first. */
static struct set keys_of(const struct units units[2])
{
	struct set keys = { 0 };

	set_add(&keys, PT_META_COMPILER, strlen(PT_META_COMPILER));
	set_add(&keys, PT_META_FLAGS, strlen(PT_META_FLAGS));
	set_add(&keys, PT_META_CLOCK, strlen(PT_META_CLOCK));
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		for (size_t i = 0; i < units[side].count; i++) {
			const struct strings *meta = &units[side].items[i]->meta;

			for (size_t at = 0; at < meta->count && keys.list.count < MOST_KEYS;
			     at += 2)
				set_add(&keys, meta->items[at], strlen(meta->items[at]));
		}
	}
	return keys;
}

/*
 * Some differ between any two recordings, the granularity has its own warning, and the flags say
 * better what a command would.
 */
static bool is_worth_comparing(const char *key, const struct units units[2])
{
	if (strcmp(key, PT_META_COMMAND) == 0)
		return units[SIDE_A].count > 0 && !unit_meta(units[SIDE_A].items[0], PT_META_FLAGS);
	return strcmp(key, PT_META_START) != 0 && strcmp(key, PT_META_PID) != 0 &&
	       strcmp(key, PT_META_OVERHEAD) != 0 && strcmp(key, PT_META_GRANULARITY) != 0 &&
	       strcmp(key, PT_META_INVOCATION) != 0;
}

static void compare_metadata(struct explanation *explanation, const struct units units[2])
{
	struct set keys = keys_of(units);

	for (size_t i = 0; i < keys.list.count; i++) {
		const char *key = keys.list.items[i];

		if (!is_worth_comparing(key, units))
			continue;

		struct set values[2] = { values_of(&units[SIDE_A], key),
					 values_of(&units[SIDE_B], key) };

		if (!sets_equal(values))
			add_difference(explanation, key, values);
		set_free(&values[SIDE_A]);
		set_free(&values[SIDE_B]);
	}
	set_free(&keys);
}

static void check_units(struct explanation *explanation, enum side side, const struct units *units,
			const struct trace *trace)
{
	size_t *in_run = xcalloc(PT_MAX_RUN + 1, sizeof(*in_run));
	size_t unfinished = 0, fewest = SIZE_MAX, most = 0;

	for (size_t i = 0; i < units->count; i++) {
		unfinished += !units->items[i]->finished;
		in_run[units->items[i]->run % (PT_MAX_RUN + 1)]++;
	}
	for (uint32_t i = 0; i < trace_run_count(trace); i++) {
		const size_t count = in_run[trace_run(trace, i) % (PT_MAX_RUN + 1)];

		fewest = count < fewest ? count : fewest;
		most = count > most ? count : most;
	}
	free(in_run);
	explanation->incomplete[side] |= unfinished > 0;
	if (unfinished > 0)
		strings_add(&explanation->warnings,
			    "%c has %zu unfinished unit%s, so its times are too low", "AB"[side],
			    unfinished, unfinished == 1 ? "" : "s");
	if (fewest != most)
		strings_add(&explanation->warnings,
			    "the runs of %c are not the same work: they have from %zu to %zu units",
			    "AB"[side], fewest, most);
}

void setting_compare(struct explanation *explanation, const struct comparison *comparison)
{
	struct units units[2];
	int64_t thresholds[2];

	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const struct comparison_side *own = comparison_side(comparison, side);

		units[side] = units_of(own);
		thresholds[side] = threshold_of(own->trace);
		check_units(explanation, side, &units[side], own->trace);
	}
	if (units[SIDE_A].count > 0 && units[SIDE_B].count > 0) {
		compare_metadata(explanation, units);
		if (thresholds[SIDE_A] != thresholds[SIDE_B])
			strings_add(&explanation->warnings,
				    "the granularities differ (A: %g us; B: %g us), so the time of "
				    "short spans lies in other rows",
				    (double)thresholds[SIDE_A] / 1e3,
				    (double)thresholds[SIDE_B] / 1e3);
	}
	free(units[SIDE_A].items);
	free(units[SIDE_B].items);
}
