#include "common/trace/merged_from.h"

#include "common/base/alloc.h"
#include "common/base/map.h"

uint64_t merged_from_stamp(const struct stat *status)
{
	const uint64_t facts[] = { status->st_ino, (uint64_t)status->st_size,
				   (uint64_t)status->st_ctim.tv_sec,
				   (uint64_t)status->st_ctim.tv_nsec };

	return S_ISREG(status->st_mode) ? hash_bytes(facts, sizeof(facts), 0) : 0;
}

void merged_from_add(struct merged_from *merged_from, uint64_t stamp)
{
	if (stamp == 0 || merged_from->count == MERGED_FROM_MAX)
		return;
	RESERVE(merged_from->stamps, merged_from->capacity, merged_from->count + 1);
	merged_from->stamps[merged_from->count++] = stamp;
}
