#include "common/format/live/live.h"

#include <stdio.h>
#include <string.h>

#define SUFFIX ".live"

char *live_path(const char *trace_path)
{
	const char *slash = strrchr(trace_path, '/'),
		   *name = slash != NULL ? slash + 1 : trace_path;
	char *path;

	return asprintf(&path, "%.*s.%s" SUFFIX, (int)(name - trace_path), trace_path, name) < 0
		       ? NULL
		       : path;
}

bool live_is_side_file(const char *name)
{
	const size_t length = strlen(name);

	return name[0] == '.' && length > strlen(SUFFIX) &&
	       strcmp(name + length - strlen(SUFFIX), SUFFIX) == 0;
}

static void put_names(const struct live_header *header, struct pt_names *names, bool subjects)
{
	for (uint32_t at = 0; at < header->names_length;) {
		const char *group = header->names + at + sizeof(uint32_t);
		const char *name = group + strlen(group) + 1;
		uint32_t label;

		memcpy(&label, header->names + at, sizeof(label));
		if ((live_kind(label) >= PT_FUNCTION) == subjects)
			pt_names_put(names, live_kind(label), label & LIVE_ID_MASK, group, name);
		at = (uint32_t)(name + strlen(name) + 1 - header->names);
	}
}

void live_put_names(const struct live_header *header, struct pt_buffer *buffer)
{
	struct pt_names names = { .buffer = buffer };

	put_names(header, &names, false);
	put_names(header, &names, true);
	pt_names_end(&names);
}
