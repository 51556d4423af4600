#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/format/crc.h"
#include "common/trace/datafile_private.h"

/* A build can have more files than a process may hold open. */
static int descriptor(struct chunk_fetch *fetch)
{
	struct datafile *datafile = fetch->datafile;

	if (datafile->file.fd != -1)
		return datafile->file.fd;
	if (!fetch->opened) {
		fetch->opened = true;
		fetch->fd = open(datafile->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
		if (fetch->fd == -1)
			datafile_warn(datafile, "cannot be read again: %s", strerror(errno));
	}
	return fetch->fd;
}

static bool has_changed(const struct datafile *datafile, int fd)
{
	struct stat now;

	return fstat(fd, &now) == 0 && S_ISREG(datafile->facts.status.st_mode) &&
	       memcmp(&now.st_mtim, &datafile->facts.status.st_mtim, sizeof(now.st_mtim)) != 0;
}

static const uint8_t *stored_bytes(struct chunk_fetch *fetch, const struct stored_chunk *chunk)
{
	const struct pt_chunk *header = &chunk->header;
	const uint64_t offset = header->offset + PT_CHUNK_HEADER_SIZE;
	struct datafile *datafile = fetch->datafile;
	struct chunk_scratch *scratch = fetch->scratch;
	const uint8_t *held = chunk_file_held(&datafile->file, offset, header->length);

	if (chunk->copy != NULL)
		return chunk->copy;
	if (held != NULL) /* checked as it was loaded, or made here */
		return held;

	const int fd = descriptor(fetch);

	if (fd == -1)
		return NULL;
	RESERVE(scratch->stored, scratch->stored_capacity, (size_t)header->length + 1);
	if (file_read_at(fd, scratch->stored, header->length, offset) == header->length &&
	    pt_crc(scratch->stored, header->length) == header->crc)
		return scratch->stored;
	if (has_changed(datafile, fd))
		datafile_warn(datafile, "has changed since it was opened: load it again");
	else
		datafile_warn(datafile, "byte %" PRIu64 ": a chunk is damaged, and was left out",
			      header->offset);
	return NULL;
}

struct pt_cursor chunk_fetch_payload(struct chunk_fetch *fetch, const struct stored_chunk *chunk)
{
	const uint8_t *stored = stored_bytes(fetch, chunk);

	if (stored == NULL)
		return (struct pt_cursor){ .failed = true };

	const struct pt_cursor payload = chunk_unpack(fetch->scratch, &chunk->header, stored);

	if (payload.failed)
		datafile_warn_malformed(fetch->datafile, &chunk->header);
	return payload;
}

void chunk_fetch_end(struct chunk_fetch *fetch)
{
	if (fetch->opened && fetch->fd != -1)
		close(fetch->fd);
	fetch->opened = false;
}
