#include "common/compare/match/local_files.h"

#include "common/compare/match/build_folders.h"

static uint64_t side_key(enum side side, label_id file)
{
	return (uint64_t)side << 32 | file;
}

void local_files_join(struct candidates *subjects)
{
	struct candidates files = { 0 };
	struct map joints = { 0 };
	unsigned sides = 0;

	for (size_t i = 0; i < subjects->count; i++) {
		const label_id file = label_local_file(subjects->items[i].joint);

		if (file != LABEL_NONE) {
			candidates_add(&files, file, subjects->items[i].side);
			sides |= ON_SIDE(subjects->items[i].side);
		}
	}
	if (sides == ON_BOTH_SIDES)
		build_folders_join(&files);
	for (size_t i = 0; i < files.count; i++)
		map_put(&joints, side_key(files.items[i].side, files.items[i].original),
			sides == ON_BOTH_SIDES ? files.items[i].joint : LABEL_NONE);
	for (size_t i = 0; i < subjects->count; i++) {
		struct candidate *subject = &subjects->items[i];
		const label_id file = label_local_file(subject->joint);

		if (file != LABEL_NONE)
			subject->joint = label_in_file(
				subject->joint, map_get(&joints, side_key(subject->side, file)));
	}
	if (sides != 0)
		candidates_recount(subjects);
	map_free(&joints);
	candidates_free(&files);
}
