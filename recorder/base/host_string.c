#include "recorder/base/host_string.h"

#include <string.h>

#include "recorder/base/loss.h"

size_t host_string_measure(const char **name)
{
	if (*name == NULL) {
		loss_count(LOSS_NULL_NAME, 1);
		*name = "[no name]";
	}

	const size_t length = strnlen(*name, PTREC_MAX_NAME + 1);

	if (length <= PTREC_MAX_NAME)
		return length;
	loss_count(LOSS_LONG_NAME, 1);
	return PTREC_MAX_NAME;
}

uint64_t host_string_hash(const char *text, size_t length, uint64_t seed)
{
	const uint64_t multiplier = UINT64_C(0x9e3779b97f4a7c15);
	uint64_t word, last = length;

	for (; length >= sizeof(word); text += sizeof(word), length -= sizeof(word)) {
		memcpy(&word, text, sizeof(word));
		seed = (seed ^ word) * multiplier;
		seed ^= seed >> 29;
	}
	while (length > 0)
		last = last << 8 | (unsigned char)text[--length];
	return (seed ^ last) * multiplier >> 32;
}

void host_string_copy_title(char title[TITLE_SIZE], const char *name, size_t length)
{
	if (length >= TITLE_SIZE)
		length = TITLE_SIZE - 1;
	memcpy(title, name, length);
	title[length] = '\0';
}

const char *host_string_cut(const char *name, size_t length)
{
	static char cut[PTREC_MAX_NAME + 1];

	if (name[length] == '\0')
		return name;
	return memcpy(cut, name, PTREC_MAX_NAME);
}
