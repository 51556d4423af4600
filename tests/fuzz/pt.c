/* The .pt decoder. Each input is read as it is, and again with its checksums made right. */
#include <string.h>

#include "common/format/bytes.h"
#include "common/format/crc.h"
#include "common/trace/pt_read.h"
#include "tests/fuzz/exercise.h"

static void mend_chunks(uint8_t *bytes, size_t size)
{
	for (size_t at = PT_STREAM_HEADER_SIZE; at + PT_CHUNK_HEADER_SIZE <= size;) {
		uint8_t *header = bytes + at;
		const size_t room = size - at - PT_CHUNK_HEADER_SIZE,
			     stated = pt_load_u32(header + PT_AT_LENGTH);
		const size_t length = stated < room ? stated : room;

		header[0] = PT_CHUNK_MARK;
		pt_store_u32(header + PT_AT_POSITION, (uint32_t)at);
		pt_store_u32(header + PT_AT_LENGTH, (uint32_t)length);
		pt_store_u32(header + PT_AT_PAYLOAD_CRC,
			     pt_crc(header + PT_CHUNK_HEADER_SIZE, length));
		pt_store_u32(header + PT_AT_HEADER_CRC, pt_crc(header, PT_AT_HEADER_CRC));
		at += PT_CHUNK_HEADER_SIZE + length;
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	for (int mended = 0; mended <= 1; mended++) {
		const struct chunk_file file = { .bytes = memcpy(xmalloc(size), data, size),
						 .fd = -1,
						 .size = size };

		if (mended)
			mend_chunks(file.bytes, size);
		exercise(pt_read("input", &file, true));
	}
	return 0;
}
