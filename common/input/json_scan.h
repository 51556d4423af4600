/*
 * Fast matching of text in the JSON tokenizer's buffer. The buffer ends with a NUL and JSON_PADDING
 * readable bytes, so nothing here checks a length. Each json_scan_* moves `*at` past its match.
 */
#ifndef INPUT_JSON_SCAN_H
#define INPUT_JSON_SCAN_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "common/input/decimal.h"
#include "common/input/json.h"

#define JSON_PADDING 32
#define JSON_SCAN_MAX_DIGITS 15 /* so that thousandths of the number still fit */

/* The first quote, backslash or control character. */
static inline const char *json_plain_end(const char *at)
{
#ifdef __SSE2__
	for (;; at += sizeof(__m128i)) {
		const __m128i bytes = _mm_loadu_si128((const __m128i *)at);
		const __m128i quotes = _mm_cmpeq_epi8(bytes, _mm_set1_epi8('"'));
		const __m128i escapes = _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\'));
		const __m128i controls =
			_mm_cmpeq_epi8(bytes, _mm_min_epu8(bytes, _mm_set1_epi8(' ' - 1)));
		const int found =
			_mm_movemask_epi8(_mm_or_si128(_mm_or_si128(quotes, escapes), controls));

		if (found != 0)
			return at + __builtin_ctz((unsigned)found);
	}
#else
	while (*at != '"' && *at != '\\' && (unsigned char)*at >= ' ')
		at++;
	return at;
#endif
}

/* `literal` is at most JSON_PADDING bytes long. */
static inline bool json_scan_literal(const char **at, const char *literal)
{
	if (memcmp(*at, literal, strlen(literal)) != 0)
		return false;
	*at += strlen(literal);
	return true;
}

static inline bool json_scan_digits(const char **at, int64_t *value)
{
	const char *end = *at;
	uint64_t sum = 0;

	for (; is_digit(*end); end++)
		sum = sum * 10 + (uint64_t)(*end - '0');
	if (end == *at || end - *at > JSON_SCAN_MAX_DIGITS)
		return false;
	*value = (int64_t)sum;
	*at = end;
	return true;
}

/* A string with no escapes, from just after its opening quote. */
static inline bool json_scan_string(const char **at, struct slice *text)
{
	const char *end = json_plain_end(*at);

	if (*end != '"')
		return false;
	*text = (struct slice){ *at, (size_t)(end - *at) };
	*at = end + 1;
	return true;
}

#endif
