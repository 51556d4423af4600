/* Integers as the .pt format stores them, for the encoder and the decoder. */
#ifndef FORMAT_BYTES_H
#define FORMAT_BYTES_H

#include <stdint.h>

#define PT_MAX_VARINT 10

/* Where the fields of a chunk's header lie. */
enum {
	PT_AT_TAG = 1,
	PT_AT_FLAGS = 2,
	PT_AT_OWNER = 4,
	PT_AT_POSITION = 8,
	PT_AT_LENGTH = 12,
	PT_AT_PAYLOAD_CRC = 16,
	PT_AT_HEADER_CRC = 20,
};

static inline void pt_store_u32(uint8_t *at, uint32_t value)
{
	for (int i = 0; i < 4; i++)
		at[i] = (uint8_t)(value >> 8 * i);
}

static inline uint32_t pt_load_u32(const uint8_t *at)
{
	return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint8_t *pt_store_varint(uint8_t *at, uint64_t value)
{
	for (; value >= 0x80; value >>= 7)
		*at++ = (uint8_t)(value | 0x80);
	*at++ = (uint8_t)value;
	return at;
}

static inline uint64_t pt_zigzag(int64_t value)
{
	return value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
}

static inline int64_t pt_unzigzag(uint64_t value)
{
	return (int64_t)(value & 1 ? ~(value >> 1) : value >> 1);
}

static inline int64_t pt_wrapping_subtract(int64_t left, int64_t right)
{
	return (int64_t)((uint64_t)left - (uint64_t)right);
}

#endif
