#include "common/compare/match/build_folders.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

#define MAX_COMPONENTS 64 /* compared from the end; more tell nothing further */

/* The last components of an unmatched path. */
struct path_suffix {
	struct candidate *candidate;
	const char *path, *text;
	unsigned components;
	int program_length; /* of what stands before the path in the name of a step */
};

struct path_suffixes {
	struct path_suffix *items;
	size_t count, capacity;
};

static const char *path_of(const struct candidate *candidate)
{
	const char *name = label_name(candidate->joint), *space = strchr(name, ' ');

	return label_kind(candidate->joint) == LABEL_STEP && space ? space + 1 : name;
}

static const char *program_of(const struct path_suffix *suffix)
{
	return suffix->path - suffix->program_length;
}

static void add_suffixes(struct path_suffixes *suffixes, struct candidate *candidate)
{
	const char *path = path_of(candidate);
	const int program_length = (int)(path - label_name(candidate->joint));
	size_t length = strlen(path);

	for (unsigned components = 1; components <= MAX_COMPONENTS; components++) {
		const char *slash = memrchr(path, '/', length);

		RESERVE(suffixes->items, suffixes->capacity, suffixes->count + 1);
		suffixes->items[suffixes->count++] =
			(struct path_suffix){ candidate, path, slash ? slash + 1 : path, components,
					      program_length };
		if (!slash)
			break;
		length = (size_t)(slash - path);
	}
}

static int longest_first(const void *left_item, const void *right_item)
{
	const struct path_suffix *left = left_item, *right = right_item;

	if (left->components != right->components)
		return left->components > right->components ? -1 : 1;
	if (left->program_length != right->program_length)
		return left->program_length - right->program_length;

	const int order =
		strncmp(program_of(left), program_of(right), (size_t)left->program_length);

	return order != 0 ? order : strcmp(left->text, right->text);
}

static void mark_folders(struct map *folders, const struct candidate *candidate)
{
	const char *path = path_of(candidate);
	const char *slash = path;

	for (unsigned i = 0; i < MAX_COMPONENTS && (slash = strchr(slash, '/')); i++) {
		slash++;
		map_add_bits(folders, hash_bytes(path, (size_t)(slash - path), 0),
			     ON_SIDE(candidate->side));
	}
}

/*
 * A directory that both sides use is not where the builds differ. If both have lib/ and tools/,
 * then lib/util.c and tools/util.c are two files.
 */
static bool begins_in_shared_folder(const struct map *folders, const struct path_suffix *suffix)
{
	const size_t length = (size_t)(suffix->text - suffix->path);

	return length > 0 &&
	       map_get_bits(folders, hash_bytes(suffix->path, length, 0)) == ON_BOTH_SIDES;
}

static label_id shortened(const struct path_suffix *suffix, const char *mark)
{
	char *name = xasprintf("%.*s%s%s", suffix->program_length, program_of(suffix), mark,
			       suffix->text);
	const label_id label = label_get(label_kind(suffix->candidate->joint), name);

	free(name);
	return label;
}

static void join(const struct candidates *candidates, const struct path_suffix *const pair[2])
{
	label_id joint = shortened(pair[SIDE_A], "");

	if (map_get_bits(&candidates->sides, joint) && joint != pair[SIDE_A]->candidate->joint &&
	    joint != pair[SIDE_B]->candidate->joint)
		joint = shortened(pair[SIDE_A], ".../");
	pair[SIDE_A]->candidate->joint = pair[SIDE_B]->candidate->joint = joint;
}

/* `same` holds equal suffixes. `taken` marks the candidates that longer ones have joined. */
static void join_if_alone(const struct candidates *candidates, const struct map *folders,
			  bool *taken, const struct path_suffix *same, size_t count)
{
	const struct path_suffix *pair[2] = { NULL, NULL };

	for (const struct path_suffix *suffix = same; suffix < same + count; suffix++) {
		if (taken[suffix->candidate - candidates->items])
			continue;
		if (pair[suffix->candidate->side])
			return;
		pair[suffix->candidate->side] = suffix;
	}
	if (!pair[SIDE_A] || !pair[SIDE_B] || begins_in_shared_folder(folders, pair[SIDE_A]) ||
	    begins_in_shared_folder(folders, pair[SIDE_B]))
		return;
	join(candidates, pair);
	taken[pair[SIDE_A]->candidate - candidates->items] = true;
	taken[pair[SIDE_B]->candidate - candidates->items] = true;
}

void build_folders_join(struct candidates *candidates)
{
	struct path_suffixes suffixes = { 0 };
	struct map folders = { 0 };

	for (size_t i = 0; i < candidates->count; i++)
		if (!candidates_is_matched(candidates, &candidates->items[i]))
			add_suffixes(&suffixes, &candidates->items[i]);
	if (suffixes.count == 0)
		return;
	for (size_t i = 0; i < candidates->count; i++)
		mark_folders(&folders, &candidates->items[i]);
	qsort(suffixes.items, suffixes.count, sizeof(*suffixes.items), longest_first);

	bool *taken = xcalloc(candidates->count, sizeof(*taken));

	for (size_t start = 0, end = 1; start < suffixes.count; start = end++) {
		while (end < suffixes.count &&
		       longest_first(&suffixes.items[start], &suffixes.items[end]) == 0)
			end++;
		join_if_alone(candidates, &folders, taken, &suffixes.items[start], end - start);
	}
	candidates_recount(candidates);
	free(taken);
	map_free(&folders);
	free(suffixes.items);
}
