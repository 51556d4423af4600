#include "common/import/log/detect.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/alloc.h"
#include "common/import/log/scan.h"

#define FIRST_BLOCK 8192
#define BLOCK 65536
#define OVERLAP 256   /* between blocks, so that no match is split */
#define LOOK_BACK 96  /* from a number to the word that introduces it */
#define BINARY_NULS 8 /* in the first block; random bytes have 32 */
#define MAX_DECIMALS 7

/* All the rules, arranged so that a block is searched once for each word and once for numbers. */
struct detector {
	const char *words[DETECT_MAX_RULES * DETECT_MAX_WORDS];
	size_t word_count;
	const struct detect_rule *rules[MAX_DECIMALS + 1][DETECT_MAX_RULES]; /* by decimals */
	size_t rule_counts[MAX_DECIMALS + 1];
};

static bool is_binary(const char *block, size_t length)
{
	size_t nuls = 0;

	for (size_t i = 0; i < length; i++)
		nuls += block[i] == '\0';
	return nuls >= BINARY_NULS;
}

bool detect_follows(const struct detect_number *number, const char *word)
{
	const char *start = number->point - MIN(number->point - number->text, LOOK_BACK);

	return memmem(start, (size_t)(number->point - start), word, strlen(word)) != NULL;
}

static void add_word(struct detector *detector, const char *word)
{
	for (size_t i = 0; i < detector->word_count; i++)
		if (strcmp(word, detector->words[i]) == 0)
			return;
	detector->words[detector->word_count++] = word;
}

static void add_rule(struct detector *detector, const struct detect_rule *rule)
{
	for (size_t i = 0; i < DETECT_MAX_WORDS && rule->words[i] != NULL; i++)
		add_word(detector, rule->words[i]);
	for (unsigned decimals = 0; decimals <= MAX_DECIMALS; decimals++)
		if (rule->decimals & DETECT_DECIMALS(decimals))
			detector->rules[decimals][detector->rule_counts[decimals]++] = rule;
}

static bool is_any_cell(const struct detector *detector, const char *block, const char *point)
{
	const struct detect_number number = { block, point, skip_digits(point + 1) };
	const ptrdiff_t decimals = MIN(number.end - point - 1, MAX_DECIMALS);

	/* A no-break space would hide from the rules what follows the number. */
	if (*number.end == '\xc2' && decimals >= 2)
		return true;
	for (size_t i = 0; i < detector->rule_counts[decimals]; i++)
		if (detector->rules[decimals][i]->is_cell(&number))
			return true;
	return false;
}

/* The block ends with a NUL. */
static bool matches(const struct detector *detector, const char *block, size_t length)
{
	const char *end = block + length;

	for (const char *point = block; (point = memchr(point, '.', (size_t)(end - point))) != NULL;
	     point++)
		if (point > block && is_digit(point[-1]) && is_any_cell(detector, block, point))
			return true;
	for (size_t i = 0; i < detector->word_count; i++)
		if (slice_holds((struct slice){ block, length }, detector->words[i]))
			return true;
	/* A colour code may split whatever the rules look for. */
	return memchr(block, '\x1b', length) != NULL;
}

bool detect_reports(struct input *input, const struct detect_rule *const *rules, size_t count)
{
	struct detector detector = { 0 };
	char *block = xmalloc(OVERLAP + BLOCK + 1);
	size_t length = input_read(input, block, FIRST_BLOCK);
	bool more = !is_binary(block, length), found = false;

	for (size_t i = 0; i < count; i++)
		add_rule(&detector, rules[i]);
	while (more) {
		block[length] = '\0';
		found = matches(&detector, block, length);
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
