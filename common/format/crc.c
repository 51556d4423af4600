#include "common/format/crc.h"

#include <string.h>

#define STEP(crc) ((crc) >> 1 ^ ((crc)&1u ? 0x82f63b78u : 0u))
#define NIBBLE(value) STEP(STEP(STEP(STEP(value))))
#define FOUR_NIBBLES(first)                                                                        \
	NIBBLE(first), NIBBLE((first) + 1), NIBBLE((first) + 2), NIBBLE((first) + 3)

uint32_t pt_crc_portable(const void *bytes, size_t length)
{
	static const uint32_t table[16] = { FOUR_NIBBLES(0u), FOUR_NIBBLES(4u), FOUR_NIBBLES(8u),
					    FOUR_NIBBLES(12u) };
	const uint8_t *at = bytes;
	uint32_t crc = UINT32_MAX;

	for (size_t i = 0; i < length; i++) {
		crc ^= at[i];
		crc = crc >> 4 ^ table[crc & 15];
		crc = crc >> 4 ^ table[crc & 15];
	}
	return ~crc;
}

#if defined(__x86_64__)
__attribute__((target("sse4.2"))) static uint32_t crc_sse42(const uint8_t *at, size_t length)
{
	uint64_t crc = UINT32_MAX;

	for (; length >= 8; at += 8, length -= 8) {
		uint64_t word;

		memcpy(&word, at, sizeof(word));
		crc = __builtin_ia32_crc32di(crc, word);
	}
	for (; length > 0; at++, length--)
		crc = __builtin_ia32_crc32qi((uint32_t)crc, *at);
	return ~(uint32_t)crc;
}
#endif

uint32_t pt_crc(const void *bytes, size_t length)
{
#if defined(__x86_64__)
	if (__builtin_cpu_supports("sse4.2"))
		return crc_sse42(bytes, length);
#endif
	return pt_crc_portable(bytes, length);
}
