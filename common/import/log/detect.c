#include "common/import/log/detect.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define FIRST_BLOCK 8192
#define BLOCK 65536
#define OVERLAP 256   /* between blocks, so that no match is split */
#define LOOK_BACK 96  /* from a number to the word that introduces it */
#define BINARY_NULS 8 /* in the first block; random bytes have 32 */

static bool is_binary(const char *block, size_t length)
{
	size_t nuls = 0;

	for (size_t i = 0; i < length; i++)
		nuls += block[i] == '\0';
	return nuls >= BINARY_NULS;
}

/* `testers` are the importers that have an `is_cell`, and end with NULL. */
static bool has_cell(const char *block, const struct importer *const *testers)
{
	for (const char *point = block; (point = strchr(point, '.')) != NULL; point++) {
		if (point == block || !is_digit(point[-1]))
			continue;
		const size_t back = MIN((size_t)(point - block), LOOK_BACK);
		const char *after = skip_digits(point + 1);
		const size_t decimals = (size_t)(after - point - 1);
		const struct printed_number number = { { point - back, back }, decimals, after };

		for (const struct importer *const *at = testers; *at != NULL; at++)
			if (((*at)->cell_decimals == 0 || (*at)->cell_decimals == decimals) &&
			    (*at)->is_cell(&number))
				return true;
		/* A no-break space would hide from the importers what follows the number. */
		if (*after == '\xc2' && decimals >= 2)
			return true;
	}
	return false;
}

static bool has_word(const char *block, const struct importer *const *importers, size_t count)
{
	for (size_t i = 0; i < count; i++)
		for (size_t j = 0; j < IMPORTER_MAX_WORDS && importers[i]->words[j] != NULL; j++)
			if (strstr(block, importers[i]->words[j]) != NULL)
				return true;
	/* A colour code may split whatever the importers look for. */
	return strchr(block, '\x1b') != NULL;
}

bool detect_reports(struct input *input, const struct importer *const *importers, size_t count)
{
	const struct importer **testers = xcalloc(count + 1, sizeof(*testers));
	char *block = xmalloc(OVERLAP + BLOCK + 1);
	size_t length = input_read(input, block, FIRST_BLOCK);
	bool more = !is_binary(block, length), found = false;

	for (size_t i = 0, next = 0; i < count; i++)
		if (importers[i]->is_cell != NULL)
			testers[next++] = importers[i];
	while (more) {
		lines_terminate(block, length);
		found = has_cell(block, testers) || has_word(block, importers, count);
		if (found || length < OVERLAP)
			break;
		memmove(block, block + length - OVERLAP, OVERLAP);
		length = OVERLAP + input_read(input, block + OVERLAP, BLOCK);
		more = length > OVERLAP;
	}
	free(block);
	free(testers);
	if (found)
		input_rewind(input);
	return found;
}
