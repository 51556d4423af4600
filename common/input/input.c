/* Bytes pass three stages: reading, decompression, and conversion from UTF-16. */
#include "common/input/input.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "common/base/alloc.h"
#include "common/base/files.h"

#define BLOCK_SIZE ((size_t)64 * 1024)
#define GZIP_ONLY (MAX_WBITS + 16)
#define UTF8_PER_UTF16 3 /* bytes that two bytes can become, at most */

enum input_compression {
	COMPRESSION_NONE,
	COMPRESSION_GZIP,
	COMPRESSION_ZSTD
};

/* Bytes that one stage has made and the next has not yet taken. */
struct input_buffer {
	char *bytes;
	size_t at, end;
};

struct input {
	int fd; /* -1 for memory */
	const char *memory;
	size_t memory_length;
	uint64_t stored; /* bytes read so far */

	enum input_compression compression;
	z_stream gzip;
	ZSTD_DStream *zstd;
	struct input_buffer packed;
	uint64_t unpacked;
	bool in_frame, unpacking_ended;

	size_t mark_length; /* of UTF-8's byte-order mark; iconv reads that of UTF-16 itself */
	bool is_utf16;
	iconv_t converter;
	struct input_buffer wide, narrow;

	enum input_state state; /* kept across a rewind */
	char *problem;
};

PRINTF_LIKE(3, 4)
static void set_problem(struct input *input, enum input_state state, const char *format, ...)
{
	va_list arguments;

	if (input->state >= state)
		return;
	free(input->problem);
	va_start(arguments, format);
	input->problem = xvasprintf(format, arguments);
	va_end(arguments);
	input->state = state;
}

static size_t read_stored(struct input *input, char *buffer, size_t size)
{
	size_t done = 0;

	if (input->fd >= 0) {
		errno = 0;
		done = file_read_at(input->fd, buffer, size, input->stored);
		if (done < size && errno != 0 && errno != EINTR)
			set_problem(input, INPUT_DAMAGED, "cannot read at byte %" PRIu64 ": %s",
				    input->stored + done, strerror(errno));
	} else if (input->stored < input->memory_length) {
		done = MIN(size, input->memory_length - (size_t)input->stored);
		memcpy(buffer, input->memory + input->stored, done);
	}
	input->stored += done;
	return done;
}

static uint64_t packed_offset(const struct input *input)
{
	return input->stored - (input->packed.end - input->packed.at);
}

static const char *compression_name(const struct input *input)
{
	return input->compression == COMPRESSION_GZIP ? "gzip" : "zstd";
}

static void stop_at_damage(struct input *input, const char *cause)
{
	set_problem(input, INPUT_DAMAGED, "%s data is damaged at or before byte %" PRIu64 " (%s)",
		    compression_name(input), packed_offset(input), cause);
	input->unpacking_ended = true;
}

static size_t step_gzip(struct input *input, char *buffer, size_t size)
{
	struct input_buffer *packed = &input->packed;
	z_stream *gzip = &input->gzip;

	if (!input->in_frame) {
		/* Tapes and some archivers pad with zeros. */
		while (packed->at < packed->end && packed->bytes[packed->at] == '\0')
			packed->at++;
		if (packed->at == packed->end)
			return 0;
		inflateReset(gzip);
	}
	gzip->next_in = (const Bytef *)packed->bytes + packed->at;
	gzip->avail_in = (uInt)(packed->end - packed->at);
	gzip->next_out = (Bytef *)buffer;
	gzip->avail_out = (uInt)size;

	const int status = inflate(gzip, Z_NO_FLUSH);

	packed->at = packed->end - gzip->avail_in;
	input->in_frame = status != Z_STREAM_END;
	if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
		stop_at_damage(input, gzip->msg != NULL ? gzip->msg : zError(status));
	return size - gzip->avail_out;
}

/*
 * When a call fails, zstd does not say how much it wrote. So each call either only drains pending
 * output or feeds just the input that zstd asked for. A damaged block then takes no good one with
 * it.
 */
static size_t step_zstd(struct input *input, void *buffer, size_t size)
{
	struct input_buffer *packed = &input->packed;
	ZSTD_outBuffer out = { buffer, size, 0 };
	ZSTD_inBuffer in = { packed->bytes, packed->at, packed->at };
	size_t wanted = input->in_frame ? ZSTD_decompressStream(input->zstd, &out, &in) : 1;

	if (!ZSTD_isError(wanted) && wanted > 0 && out.pos == 0 && packed->at < packed->end) {
		in.size += MIN(wanted, packed->end - packed->at);
		wanted = ZSTD_decompressStream(input->zstd, &out, &in);
	} else if (!input->in_frame) {
		return 0;
	}
	packed->at = in.pos;
	input->in_frame = wanted != 0;
	if (ZSTD_getErrorCode(wanted) == ZSTD_error_frameParameter_windowTooLarge)
		set_problem(input, INPUT_REFUSED,
			    "zstd data has a window past the limit of --long=%d; unpack it first",
			    INPUT_MAX_WINDOW_LOG);
	else if (ZSTD_isError(wanted))
		stop_at_damage(input, ZSTD_getErrorName(wanted));
	return out.pos;
}

static void check_limits(struct input *input)
{
	if (input->unpacked > INPUT_MAX_UNPACKED)
		set_problem(input, INPUT_REFUSED,
			    "%s data unpacks to more than the limit of %d GiB",
			    compression_name(input), (int)(INPUT_MAX_UNPACKED >> 30));
	else if (input->unpacked > INPUT_RATIO_FROM &&
		 input->unpacked / INPUT_MAX_RATIO > packed_offset(input))
		set_problem(input, INPUT_REFUSED,
			    "%s data unpacks to over %d MiB and over %d times its size, "
			    "which is past the limit; unpack it first if it is genuine",
			    compression_name(input), (int)(INPUT_RATIO_FROM >> 20),
			    INPUT_MAX_RATIO);
}

static size_t unpack_some(struct input *input, char *buffer, size_t size)
{
	struct input_buffer *packed = &input->packed;

	if (packed->at == packed->end) {
		packed->end = read_stored(input, packed->bytes, BLOCK_SIZE);
		packed->at = 0;
	}

	const size_t made = input->compression == COMPRESSION_GZIP ? step_gzip(input, buffer, size)
								   : step_zstd(input, buffer, size);

	input->unpacked += made;
	if (made == 0 && packed->end == 0) {
		if (input->in_frame)
			set_problem(input, INPUT_DAMAGED, "%s data is cut short at byte %" PRIu64,
				    compression_name(input), input->stored);
		input->unpacking_ended = true;
	}
	check_limits(input);
	return made;
}

static size_t read_unpacked(struct input *input, char *buffer, size_t size)
{
	size_t done = 0;

	if (input->compression == COMPRESSION_NONE)
		return read_stored(input, buffer, size);
	while (done < size && !input->unpacking_ended && input->state != INPUT_REFUSED)
		done += unpack_some(input, buffer + done, MIN(size - done, 4 * BLOCK_SIZE));
	return done;
}

/* Refills `narrow`. Returns false at the end. */
static bool convert_block(struct input *input)
{
	struct input_buffer *wide = &input->wide;
	const size_t kept = wide->end - wide->at;

	memmove(wide->bytes, wide->bytes + wide->at, kept);
	wide->end = kept + read_unpacked(input, wide->bytes + kept, BLOCK_SIZE - kept);

	char *from = wide->bytes, *to = input->narrow.bytes;
	size_t left = wide->end, room = BLOCK_SIZE / 2 * UTF8_PER_UTF16;

	const bool invalid =
		iconv(input->converter, &from, &left, &to, &room) == (size_t)-1 && errno == EILSEQ;
	const uint64_t taken =
		input->compression == COMPRESSION_NONE ? input->stored : input->unpacked;

	wide->at = wide->end - left;
	input->narrow.at = 0;
	input->narrow.end = (size_t)(to - input->narrow.bytes);
	if (input->narrow.end == 0 && left > 0)
		set_problem(input, INPUT_DAMAGED, "UTF-16 text is %s at byte %" PRIu64,
			    invalid ? "damaged" : "cut short", invalid ? taken - left : taken);
	return input->narrow.end > 0;
}

size_t input_read(struct input *input, void *buffer, size_t size)
{
	struct input_buffer *narrow = &input->narrow;
	size_t done = 0;

	if (!input->is_utf16)
		return read_unpacked(input, buffer, size);
	while (done < size && (narrow->at < narrow->end || convert_block(input))) {
		const size_t part = MIN(size - done, narrow->end - narrow->at);

		memcpy((char *)buffer + done, narrow->bytes + narrow->at, part);
		narrow->at += part;
		done += part;
	}
	return done;
}

void input_rewind(struct input *input)
{
	char mark[3];

	input->stored = input->unpacked = 0;
	input->packed.at = input->packed.end = 0;
	input->wide.at = input->wide.end = 0;
	input->narrow.at = input->narrow.end = 0;
	input->in_frame = input->unpacking_ended = false;
	if (input->zstd != NULL)
		ZSTD_DCtx_reset(input->zstd, ZSTD_reset_session_only);
	if (input->is_utf16)
		iconv(input->converter, NULL, NULL, NULL, NULL);
	read_unpacked(input, mark, input->mark_length);
}

static void detect_compression(struct input *input)
{
	char magic[4] = { 0 };

	read_stored(input, magic, sizeof(magic));

	const bool skippable_frame = (magic[0] & 0xf0) == 0x50 && !memcmp(magic + 1, "*M\x18", 3);

	if (memcmp(magic, "\x1f\x8b", 2) == 0) {
		input->compression = COMPRESSION_GZIP;
		if (inflateInit2(&input->gzip, GZIP_ONLY) != Z_OK)
			alloc_fail();
	} else if (memcmp(magic, "\x28\xb5\x2f\xfd", 4) == 0 || skippable_frame) {
		input->compression = COMPRESSION_ZSTD;
		input->zstd = ZSTD_createDStream();
		if (input->zstd == NULL)
			alloc_fail();
		ZSTD_DCtx_setParameter(input->zstd, ZSTD_d_windowLogMax, INPUT_MAX_WINDOW_LOG);
	}
	if (input->compression != COMPRESSION_NONE)
		input->packed.bytes = xmalloc(BLOCK_SIZE);
	input_rewind(input);
}

static void start_converting(struct input *input)
{
	input->converter = iconv_open("UTF-8", "UTF-16");
	if (input->converter == (iconv_t)-1) {
		set_problem(input, INPUT_REFUSED, "this system cannot convert UTF-16 text");
		return;
	}
	input->is_utf16 = true;
	input->wide.bytes = xmalloc(BLOCK_SIZE);
	input->narrow.bytes = xmalloc(BLOCK_SIZE / 2 * UTF8_PER_UTF16);
}

static void read_byte_order_mark(struct input *input)
{
	char mark[3] = { 0 };

	read_unpacked(input, mark, sizeof(mark));
	if (memcmp(mark, "\xef\xbb\xbf", 3) == 0)
		input->mark_length = 3;
	else if (memcmp(mark, "\xff\xfe", 2) == 0 || memcmp(mark, "\xfe\xff", 2) == 0)
		start_converting(input);
	input_rewind(input);
}

static struct input *open_either(int fd, const void *bytes, size_t length)
{
	struct input *input = xcalloc(1, sizeof(*input));

	input->fd = fd;
	input->memory = bytes;
	input->memory_length = length;
	detect_compression(input);
	read_byte_order_mark(input);
	return input;
}

struct input *input_open(int fd)
{
	return open_either(fd, NULL, 0);
}

struct input *input_open_memory(const void *bytes, size_t length)
{
	return open_either(-1, bytes, length);
}

void input_close(struct input *input)
{
	if (input->compression == COMPRESSION_GZIP)
		inflateEnd(&input->gzip);
	ZSTD_freeDStream(input->zstd);
	if (input->is_utf16)
		iconv_close(input->converter);
	free(input->packed.bytes);
	free(input->wide.bytes);
	free(input->narrow.bytes);
	free(input->problem);
	free(input);
}

enum input_state input_state(const struct input *input)
{
	return input->state;
}

const char *input_problem(const struct input *input)
{
	return input->problem;
}
