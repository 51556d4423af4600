/* A build as the B, P and F chunks of pt(5). Their owner is the build's number in its stream. */
#ifndef STEPS_BUILD_CHUNKS_H
#define STEPS_BUILD_CHUNKS_H

#include "common/format/decode.h"
#include "common/format/encode.h"
#include "common/steps/build.h"

/* All of the build, as that run. */
void build_chunks_put(struct pt_buffer *buffer, uint32_t owner, const struct build *build,
		      uint32_t run);
/*
 * These two write a build bit by bit. A later head or step replaces the earlier one. With no
 * `indexes`, the first `count` steps are written.
 */
void build_chunks_put_head(struct pt_buffer *buffer, uint32_t owner, const struct build *build,
			   uint32_t run);
void build_chunks_put_steps(struct pt_buffer *buffer, uint32_t owner, const struct build *build,
			    const uint32_t *indexes, uint32_t count);

/* Adds what one chunk holds. The cursor fails where the payload breaks the format. */
void build_chunks_read(struct build *build, uint8_t tag, struct pt_cursor *payload);

#endif
