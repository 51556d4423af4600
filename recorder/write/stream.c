#include "recorder/write/stream.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "recorder/base/loss.h"
#include "recorder/write/claim.h"
#include "recorder/write/side_file.h"

/* Room for the pending names, a group and a name of full length, and every kind of loss. */
#define RESERVED_ROOM (2 * LIVE_NAMES_SIZE + 2 * PTREC_MAX_NAME + 8192)

static struct claim claim;
static bool broken;

static int append(const void *bytes, size_t length)
{
	const struct live_header *header = the_recording.header;
	const off_t size = safe_file_size(&claim.file);

	if (size < 0)
		return EBADF;
	/* Something that takes no lock has changed the file. */
	if (claim.file.regular && (uint64_t)size != header->stream_start + header->length)
		return ESTALE;
	return safe_file_write(&claim.file, bytes, length);
}

/* Takes back a partial write, which usually makes room to say why the trace ends here. */
static void give_up(int error)
{
	const struct live_header *header = the_recording.header;
	struct pt_buffer *buffer = &the_recording.buffer;
	char text[160], cause[96];

	loss_fail(error);
	broken = true;
	if (!claim.file.regular)
		return;
	side_file_remove(claim.path);
	if (error == EBADF || error == ESTALE ||
	    ftruncate(claim.file.descriptor, (off_t)(header->stream_start + header->length)) != 0 ||
	    header->length == 0)
		return;
#ifdef __GLIBC__
	const char *words = strerror_r(error, cause, sizeof(cause));
#else
	const char *words = strerror_r(error, cause, sizeof(cause)) == 0 ? cause : "write error";
#endif
	snprintf(text, sizeof(text), "the recorder could write no more: %s", words);
	pt_buffer_clear(buffer);
	pt_put_loss(buffer, 0, 0, text);
	pt_seal(buffer, header->length);
	append(buffer->bytes, buffer->length);
}

int stream_open(const char *path, unsigned flags)
{
	uint8_t start[PT_STREAM_HEADER_SIZE];

	if (pt_buffer_room(&the_recording.buffer, RESERVED_ROOM) == NULL)
		return ENOMEM;

	int error = claim_open(&claim, path, flags);

	if (error != 0)
		return error;

	struct live_header *header = side_file_open(claim.file.regular ? claim.path : NULL);

	if (header == NULL) {
		claim_close(&claim);
		return ENOMEM;
	}
	the_recording.header = header;
	header->stream_start = (uint64_t)safe_file_size(&claim.file);
	broken = false;
	pt_stream_header(start);
	error = append(start, sizeof(start));
	if (error != 0)
		give_up(error);
	else
		header->length = sizeof(start);
	return 0;
}

const char *stream_path(void)
{
	return claim.path;
}

void stream_put_warnings(struct pt_buffer *buffer)
{
	char text[NAME_MAX + 128];

	if (claim.discarded_version == 0)
		return;
	snprintf(text, sizeof(text),
		 "the earlier trace's side file, .%s.live, was removed unread: its version, %u, is "
		 "too new",
		 strrchr(claim.path, '/') + 1, claim.discarded_version);
	pt_put_loss(buffer, 0, 0, text);
}

struct pt_buffer *stream_begin(void)
{
	pt_buffer_clear(&the_recording.buffer);
	live_put_names(the_recording.header, &the_recording.buffer);
	return &the_recording.buffer;
}

static void write_buffer(struct live_region *spent)
{
	struct live_header *header = the_recording.header;
	struct pt_buffer *buffer = &the_recording.buffer;
	const uint64_t length = header->length + buffer->length;

	/* A child made without the fork handlers must leave the parent's file alone. */
	if (broken || getpid() != the_recording.pid)
		return;
	pt_seal(buffer, header->length);
	if (header->length == PT_STREAM_HEADER_SIZE)
		memcpy(header->opening, buffer->bytes, sizeof(header->opening));
	if (spent != NULL)
		PUBLISH(spent->spent_at, length);

	const int error = append(buffer->bytes, buffer->length);

	if (error != 0)
		give_up(error);
	else
		PUBLISH(header->length, length);
}

bool stream_commit(struct live_region *spent)
{
	struct pt_buffer *buffer = &the_recording.buffer;

	if (buffer->failed) {
		loss_count(LOSS_NO_MEMORY, 1);
		return false;
	}
	/* If there is no room for the losses, they wait for the next write. */
	if (pt_buffer_room(buffer, LOSS_ROOM) != NULL)
		loss_put(buffer);
	buffer->failed = false;
	if (buffer->length > 0)
		write_buffer(spent);
	PUBLISH(the_recording.header->names_length, 0);
	return true;
}

void stream_close(bool keep_mapped)
{
	struct pt_buffer *buffer = stream_begin();

	loss_put(buffer);
	pt_put_stream_end(buffer);
	write_buffer(NULL);
	if (claim.file.regular && !broken)
		side_file_remove(claim.path);
	side_file_close(keep_mapped);
	loss_fail(claim_close(&claim));
}

void stream_forget(void)
{
	side_file_close(false);
	claim_forget(&claim);
}
