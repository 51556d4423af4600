#include "common/compare/match/build_folders.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

#define MAX_COMPONENTS 64 /* compared from the end; more tell nothing further */

/* The last components of an unmatched path. */
struct ending {
	struct member *member;
	const char *path, *text;
	unsigned components;
};

struct endings {
	struct ending *items;
	size_t count, capacity;
};

static void add_endings(struct endings *endings, struct member *member)
{
	const char *path = label_name(member->joint);
	size_t length = strlen(path);

	for (unsigned components = 1; components <= MAX_COMPONENTS; components++) {
		const char *slash = memrchr(path, '/', length);

		RESERVE(endings->items, endings->capacity, endings->count + 1);
		endings->items[endings->count++] =
			(struct ending){ member, path, slash ? slash + 1 : path, components };
		if (!slash)
			break;
		length = (size_t)(slash - path);
	}
}

static int longest_first(const void *left_item, const void *right_item)
{
	const struct ending *left = left_item, *right = right_item;

	if (left->components != right->components)
		return left->components > right->components ? -1 : 1;
	return strcmp(left->text, right->text);
}

static void mark_folders(struct map *folders, const struct member *member)
{
	const char *path = label_name(member->joint);
	const char *slash = path;

	for (unsigned i = 0; i < MAX_COMPONENTS && (slash = strchr(slash, '/')); i++) {
		slash++;
		marks_add(folders, hash_bytes(path, (size_t)(slash - path), 0),
			  ON_SIDE(member->side));
	}
}

/* Then it is no build folder: lib/util.c is gone, and tools/util.c is another file. */
static bool begins_in_shared_folder(const struct map *folders, const struct ending *ending)
{
	const size_t length = (size_t)(ending->text - ending->path);

	return length > 0 &&
	       marks_of(folders, hash_bytes(ending->path, length, 0)) == ON_BOTH_SIDES;
}

static void join(const struct roster *roster, const struct ending *const pair[2])
{
	const enum label_kind kind = label_kind(pair[SIDE_A]->member->joint);
	label_id joint = label_get(kind, pair[SIDE_A]->text);

	if (marks_of(&roster->sides, joint) && joint != pair[SIDE_A]->member->joint &&
	    joint != pair[SIDE_B]->member->joint) {
		char *name = xasprintf(".../%s", pair[SIDE_A]->text);

		joint = label_get(kind, name);
		free(name);
	}
	pair[SIDE_A]->member->joint = pair[SIDE_B]->member->joint = joint;
}

/* `same` holds equal endings. `taken` marks the members that longer ones have joined. */
static void join_if_alone(const struct roster *roster, const struct map *folders, bool *taken,
			  const struct ending *same, size_t count)
{
	const struct ending *pair[2] = { NULL, NULL };

	for (const struct ending *ending = same; ending < same + count; ending++) {
		if (taken[ending->member - roster->members])
			continue;
		if (pair[ending->member->side])
			return;
		pair[ending->member->side] = ending;
	}
	if (!pair[SIDE_A] || !pair[SIDE_B] || begins_in_shared_folder(folders, pair[SIDE_A]) ||
	    begins_in_shared_folder(folders, pair[SIDE_B]))
		return;
	join(roster, pair);
	taken[pair[SIDE_A]->member - roster->members] = true;
	taken[pair[SIDE_B]->member - roster->members] = true;
}

void folders_join(struct roster *roster)
{
	struct endings endings = { 0 };
	struct map folders = { 0 };

	for (size_t i = 0; i < roster->count; i++)
		if (!roster_is_matched(roster, &roster->members[i]))
			add_endings(&endings, &roster->members[i]);
	if (endings.count == 0)
		return;
	for (size_t i = 0; i < roster->count; i++)
		mark_folders(&folders, &roster->members[i]);
	qsort(endings.items, endings.count, sizeof(*endings.items), longest_first);

	bool *taken = xcalloc(roster->count, sizeof(*taken));

	for (size_t start = 0, end = 1; start < endings.count; start = end++) {
		while (end < endings.count &&
		       longest_first(&endings.items[start], &endings.items[end]) == 0)
			end++;
		join_if_alone(roster, &folders, taken, &endings.items[start], end - start);
	}
	roster_recount(roster);
	free(taken);
	map_free(&folders);
	free(endings.items);
}
