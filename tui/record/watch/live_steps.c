#include "tui/record/watch/live_steps.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/steps/build_chunks.h"

#define BUILD_NUMBER 1

/* A step as it was last written, while it may still change. */
struct written_step {
	uint32_t index;
	const char *command; /* NULL if it is not written yet */
	int64_t cpu;
};

struct live_steps {
	int fd;
	uint64_t size;
	uint32_t known; /* steps */
	struct written_step *open;
	size_t open_count, open_capacity;
	struct figures ended;
};

struct live_steps *live_steps_new(const char *path)
{
	struct live_steps *live = xcalloc(1, sizeof(*live));

	live->fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	return live;
}

/* A long step is written again only when it has grown by a part, so the file stays small. */
static bool has_changed(const struct step *step, const struct written_step *written)
{
	return !step->unfinished || step->command != written->command ||
	       step->own.cpu > written->cpu + written->cpu / 8;
}

/* Returns how many indexes it gave, and sets `sum` to the figures of all steps. */
static uint32_t list_changes(struct live_steps *live, const struct build *build, uint32_t *changed,
			     struct figures *sum)
{
	uint32_t count = 0;
	size_t still_open = 0;

	*sum = live->ended;
	for (size_t i = 0; i < live->open_count; i++) {
		struct written_step written = live->open[i];
		const struct step *step = &build->steps[written.index];

		if (has_changed(step, &written)) {
			changed[count++] = written.index;
			written = (struct written_step){ written.index, step->command,
							 step->own.cpu };
		}
		figures_add_cost(sum, &step->own);
		if (step->unfinished)
			live->open[still_open++] = written;
		else
			figures_add_cost(&live->ended, &step->own);
	}
	live->open_count = still_open;
	return count;
}

static void append(struct live_steps *live, struct pt_buffer *chunks)
{
	uint8_t header[PT_STREAM_HEADER_SIZE];
	const bool first = live->size == 0;

	pt_stream_header(header);
	live->size += first ? sizeof(header) : 0;
	pt_seal(chunks, live->size);
	live->size += chunks->length;
	if (chunks->failed || (first && file_write_all(live->fd, header, sizeof(header)) == -1) ||
	    file_write_all(live->fd, chunks->bytes, chunks->length) == -1) {
		close(live->fd);
		live->fd = -1;
	}
}

void live_steps_write(struct live_steps *live, const struct build *build, int64_t now)
{
	if (live->fd == -1)
		return;
	RESERVE(live->open, live->open_capacity,
		live->open_count + build->step_count - live->known);
	while (live->known < build->step_count)
		live->open[live->open_count++] = (struct written_step){ .index = live->known++ };

	uint32_t *changed = xcalloc(live->open_count + 1, sizeof(*changed));
	struct build head = *build;
	const uint32_t count = list_changes(live, build, changed, &head.whole);
	struct pt_buffer chunks = { 0 };

	head.whole.elapsed = now;
	build_chunks_put_head(&chunks, BUILD_NUMBER, &head, 0);
	build_chunks_put_steps(&chunks, BUILD_NUMBER, build, changed, count);
	/* Each time, so that the file is a whole trace whenever it is read. */
	pt_put_stream_end(&chunks);
	append(live, &chunks);
	pt_buffer_free(&chunks);
	free(changed);
}

void live_steps_free(struct live_steps *live)
{
	if (live == NULL)
		return;
	if (live->fd != -1)
		close(live->fd);
	free(live->open);
	free(live);
}
