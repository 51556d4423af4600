#include "common/import/log/detect.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/import/log/scan.h"

#define FIRST_BLOCK 8192
#define BLOCK 65536
#define OVERLAP 256   /* between blocks, so that no sign is split */
#define LOOK_BACK 96  /* from a number to the word that introduces it */
#define BINARY_NULS 8 /* in the first block; random bytes have 32 */

static bool is_binary(const char *block, size_t length)
{
	size_t nuls = 0;

	for (size_t i = 0; i < length; i++)
		nuls += block[i] == '\0';
	return nuls >= BINARY_NULS;
}

static bool follows(const char *block, const char *number, const char *word)
{
	const char *start = number - block > LOOK_BACK ? number - LOOK_BACK : block;

	return memmem(start, (size_t)(number - start), word, strlen(word)) != NULL;
}

/* Is the number around this point printed as some format prints its times or their shares? */
static bool is_like_a_cell(const char *block, const char *point)
{
	const char *end = skip_digits(point + 1), *next = skip_blanks(end);
	const ptrdiff_t places = end - point - 1;

	if (*end == 'u' || *end == '\xc2') /* Open64; or a no-break space hides what follows */
		return places >= 2;
	switch (places) {
	case 1: /* LLVM and Subzero */
		return *end == '%';
	case 2: /* GCC */
		return *next == '(' || (next > end && follows(block, point, "TOTAL"));
	case 3: /* rustc */
		return (next > end || *end == ';') && follows(block, point, "time:");
	case 4: /* LLVM's heading */
		return *next == 's';
	default:
		return false;
	}
}

/* The block ends with a NUL. */
static bool has_sign(const char *block, size_t length)
{
	/* Those of GCC, Graal and the JSON forms; and colour codes, which may split any sign. */
	static const char *const words[] = { "Time variable", "_Flat", "_Accm", "\"time", "\x1b" };
	const char *end = block + length;

	for (const char *point = block; (point = memchr(point, '.', (size_t)(end - point))) != NULL;
	     point++)
		if (point > block && is_digit(point[-1]) && is_like_a_cell(block, point))
			return true;
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (memmem(block, length, words[i], strlen(words[i])) != NULL)
			return true;
	return false;
}

bool sift_may_hold_reports(struct input *input)
{
	char *block = xmalloc(OVERLAP + BLOCK + 1);
	size_t length = input_read(input, block, FIRST_BLOCK);
	bool more = !is_binary(block, length), found = false;

	while (more) {
		block[length] = '\0';
		found = has_sign(block, length);
		if (found || length < OVERLAP)
			break;
		memmove(block, block + length - OVERLAP, OVERLAP);
		length = OVERLAP + input_read(input, block + OVERLAP, BLOCK);
		more = length > OVERLAP;
	}
	free(block);
	if (found)
		input_rewind(input);
	return found;
}
