/* A chunk's payload between the file and the decoder: checked, and packed or unpacked. */
#ifndef CHUNKS_CHUNK_ZSTD_H
#define CHUNKS_CHUNK_ZSTD_H

#include "common/format/decode.h"
#include "common/format/encode.h"

/* Scratch room for one thread. A zeroed struct is ready for use. */
struct chunk_scratch {
	uint8_t *stored, *plain;
	size_t stored_capacity, plain_capacity;
	struct ZSTD_DCtx_s *decompressor;
	struct ZSTD_CCtx_s *compressor;
};

void chunk_scratch_free(struct chunk_scratch *scratch);

/* The cursor has failed if the payload cannot be unpacked. It lasts until the next call. */
struct pt_cursor chunk_unpack(struct chunk_scratch *scratch, const struct pt_chunk *chunk,
			      const uint8_t *stored);

/* Copies the unsealed chunk at `raw` to `packed`, compressed at `level` if that is smaller. */
void chunk_pack(struct chunk_scratch *scratch, const uint8_t *raw, int level,
		struct pt_buffer *packed);

#endif
