#include "common/trace/merged_from.h"

#include "common/base/alloc.h"
#include "common/base/map.h"

uint64_t origin_stamp(const struct stat *status)
{
	const uint64_t facts[] = { status->st_ino, (uint64_t)status->st_size,
				   (uint64_t)status->st_ctim.tv_sec,
				   (uint64_t)status->st_ctim.tv_nsec };

	return S_ISREG(status->st_mode) ? hash_bytes(facts, sizeof(facts), 0) : 0;
}

void origins_add(struct origins *origins, uint64_t stamp)
{
	if (stamp == 0 || origins->count == MAX_ORIGINS)
		return;
	RESERVE(origins->stamps, origins->capacity, origins->count + 1);
	origins->stamps[origins->count++] = stamp;
}
