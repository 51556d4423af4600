/* Numbers the distinct texts of one file from 0. A zeroed struct is empty. */
#ifndef BASE_STRING_TABLE_H
#define BASE_STRING_TABLE_H

#include "common/base/map.h"
#include "common/input/json.h"

struct lexicon {
	struct map by_hash;
	char *bytes; /* each text with a NUL */
	size_t length, capacity;
	struct lexicon_entry *entries;
	size_t count, entry_capacity;
	uint32_t last;
};

uint32_t lexicon_add(struct lexicon *lexicon, struct json_text text);
/* Terminated. It lasts until the next lexicon_add. */
struct json_text lexicon_text(const struct lexicon *lexicon, uint32_t index);
void lexicon_free(struct lexicon *lexicon);

#endif
