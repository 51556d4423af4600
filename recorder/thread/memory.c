#include "recorder/thread/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "recorder/base/safe_file.h"
#include "recorder/thread/call_tree.h"

/* The fields of /proc/self/statm, in pages. */
enum {
	STATM_RESIDENT = 1,
	STATM_SHARED = 2,
	STATM_DATA = 5,
	STATM_FIELDS,
};

static struct safe_file statm;
/* One for all threads, so that no growth is counted twice. */
static _Atomic int64_t last_size;

/* -1 on failure. */
static int64_t process_size(void)
{
	char text[160], *at = text;
	long long pages[STATM_FIELDS];
	int cancel_state;

	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);

	const ssize_t length = pread(statm.descriptor, text, sizeof(text) - 1, 0);

	pthread_setcancelstate(cancel_state, NULL);
	text[length > 0 ? length : 0] = '\0';
	for (size_t i = 0; i < STATM_FIELDS; i++) {
		const char *start = at;

		pages[i] = strtoll(start, &at, 10);
		if (at == start || pages[i] < 0 || pages[i] > INT64_C(1) << 40)
			return -1;
	}
	return getpagesize() * (the_recording.options.memory == MEMORY_HEAP
					? pages[STATM_DATA]
					: pages[STATM_RESIDENT] - pages[STATM_SHARED]);
}

bool memory_open(void)
{
	if (safe_file_open(&statm, "/proc/self/statm", O_RDONLY) != 0)
		return false;
	atomic_store(&last_size, process_size());
	return atomic_load(&last_size) >= 0;
}

void memory_close(void)
{
	safe_file_close(&statm);
}

void memory_charge(struct thread *thread)
{
	const int saved_errno = errno;
	const int64_t size = process_size();
	const int64_t growth = size >= 0 ? size - atomic_exchange(&last_size, size) : 0;

	if (thread != NULL) {
		call_tree_top(thread)->memory += growth;
		if (size < 0)
			thread->region->missing |= HAS_MEMORY;
	}
	errno = saved_errno;
}
