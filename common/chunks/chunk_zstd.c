#include "common/chunks/chunk_zstd.h"

#include <stdlib.h>
#include <zstd.h>

#include "common/base/alloc.h"
#include "common/format/bytes.h"

void chunk_scratch_free(struct chunk_scratch *scratch)
{
	free(scratch->stored);
	free(scratch->plain);
	ZSTD_freeDCtx(scratch->decompressor);
	ZSTD_freeCCtx(scratch->compressor);
	*scratch = (struct chunk_scratch){ 0 };
}

static bool within_limits(uint64_t plain_length, uint64_t stored_length)
{
	return plain_length <= PT_MAX_PAYLOAD && plain_length <= stored_length * PT_MAX_PACKING;
}

struct pt_cursor chunk_unpack(struct chunk_scratch *scratch, const struct pt_chunk *chunk,
			      const uint8_t *stored)
{
	const struct pt_cursor failed = { stored, stored, true };

	if (!(chunk->flags & PT_FLAG_ZSTD))
		return (struct pt_cursor){ stored, stored + chunk->length, false };

	/* An unknown size and an error are both told by values past every limit. */
	const unsigned long long length = ZSTD_getFrameContentSize(stored, chunk->length);

	if (!within_limits(length, chunk->length))
		return failed;
	if (scratch->decompressor == NULL && (scratch->decompressor = ZSTD_createDCtx()) == NULL)
		alloc_fail();
	RESERVE(scratch->plain, scratch->plain_capacity, (size_t)length + 1);
	if (ZSTD_decompressDCtx(scratch->decompressor, scratch->plain, (size_t)length, stored,
				chunk->length) != length)
		return failed;
	return (struct pt_cursor){ scratch->plain, scratch->plain + length, false };
}

void chunk_pack(struct chunk_scratch *scratch, const uint8_t *raw, int level,
		struct pt_buffer *packed)
{
	const enum pt_tag tag = raw[PT_AT_TAG];
	const uint32_t owner = pt_load_u32(raw + PT_AT_OWNER),
		       length = pt_load_u32(raw + PT_AT_LENGTH);
	const uint8_t *plain = raw + PT_CHUNK_HEADER_SIZE;

	if (scratch->compressor == NULL && (scratch->compressor = ZSTD_createCCtx()) == NULL)
		alloc_fail();
	RESERVE(scratch->stored, scratch->stored_capacity, (size_t)length + 1);

	const size_t size = ZSTD_compressCCtx(scratch->compressor, scratch->stored, length, plain,
					      length, level);

	if (ZSTD_isError(size) || size >= length || !within_limits(length, size))
		pt_put_chunk(packed, tag, 0, owner, plain, length);
	else
		pt_put_chunk(packed, tag, PT_FLAG_ZSTD, owner, scratch->stored, size);
}
