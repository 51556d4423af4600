#include "common/format/live/live.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SUFFIX ".live"

#define STORED "side files on disk have this layout: see LIVE_VERSION"
_Static_assert(sizeof(struct live_header) == 32088 && offsetof(struct live_header, magic) == 0 &&
		       offsetof(struct live_header, stream_start) == 8 &&
		       offsetof(struct live_header, length) == 16 &&
		       offsetof(struct live_header, resets) == 24 &&
		       offsetof(struct live_header, size) == 32 &&
		       offsetof(struct live_header, pid) == 36 &&
		       offsetof(struct live_header, opening) == 40 &&
		       offsetof(struct live_header, ns_per_cycle) == 64 &&
		       offsetof(struct live_header, enough_ticks) == 68 &&
		       offsetof(struct live_header, known) == 72 &&
		       offsetof(struct live_header, unit_count) == 76 &&
		       offsetof(struct live_header, unnamed_unit) == 80 &&
		       offsetof(struct live_header, names_length) == 84 &&
		       offsetof(struct live_header, names) == 88,
	       STORED);
_Static_assert(sizeof(struct live_region) == 64 && offsetof(struct live_region, size) == 0 &&
		       offsetof(struct live_region, count) == 4 &&
		       offsetof(struct live_region, current) == 8 &&
		       offsetof(struct live_region, unit) == 12 &&
		       offsetof(struct live_region, spent_at) == 16 &&
		       offsetof(struct live_region, settled_ns) == 24 &&
		       offsetof(struct live_region, moved_ns) == 32 &&
		       offsetof(struct live_region, ticks.user) == 40 &&
		       offsetof(struct live_region, ticks.system) == 48 &&
		       offsetof(struct live_region, missing) == 56 &&
		       offsetof(struct live_region, guest) == 57 &&
		       offsetof(struct live_region, worked) == 58 &&
		       offsetof(struct live_region, nodes) == 64,
	       STORED);
_Static_assert(sizeof(struct live_node) == 64 && offsetof(struct live_node, label) == 0 &&
		       offsetof(struct live_node, parent) == 4 &&
		       offsetof(struct live_node, depth) == 6 &&
		       offsetof(struct live_node, flags) == 12 &&
		       offsetof(struct live_node, calls) == 16 &&
		       offsetof(struct live_node, window) == 24 &&
		       offsetof(struct live_node, elapsed) == 32 &&
		       offsetof(struct live_node, cpu) == 40 &&
		       offsetof(struct live_node, memory) == 48 &&
		       offsetof(struct live_node, user_ticks) == 56 &&
		       offsetof(struct live_node, system_ticks) == 60,
	       STORED);
_Static_assert(sizeof(struct pt_attribute) == 16 && offsetof(struct pt_attribute, subject) == 0 &&
		       offsetof(struct pt_attribute, key) == 4 &&
		       offsetof(struct pt_attribute, other) == 8 &&
		       offsetof(struct pt_attribute, number) == 12,
	       STORED);
_Static_assert(PT_KIND_COUNT <= LIVE_KIND_MASK >> LIVE_KIND_SHIFT,
	       "the last kind marks attributes");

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

unsigned live_version(uint64_t magic)
{
	const unsigned digit = (unsigned)(magic >> 56);

	return (magic & UINT64_MAX >> 8) == LIVE_SIGNATURE && digit > '0' ? digit - '0' : 0;
}

unsigned live_later_version(const char *trace_path)
{
	char *path = live_path(trace_path);
	const int side =
		path != NULL ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY) : -1;
	uint64_t magic = 0;

	free(path);
	if (side < 0)
		return 0;
	if (pread(side, &magic, sizeof(magic), 0) != sizeof(magic))
		magic = 0;
	close(side);
	return live_version(magic) > LIVE_VERSION ? live_version(magic) : 0;
}

/* One entry of a header's `names`. */
struct pending_entry {
	enum pt_tag tag; /* of the chunk that it goes in */
	uint32_t label;
	const char *group, *name;
	struct pt_attribute attribute;
};

/* Reads the entry at `*offset` and moves past it. False at the end, or if it is cut short. */
static bool next_entry(const struct live_header *header, uint32_t *offset,
		       struct pending_entry *entry)
{
	const char *at = header->names + *offset, *const end = header->names + header->names_length;

	if (end - at < (ptrdiff_t)sizeof(entry->label))
		return false;
	memcpy(&entry->label, at, sizeof(entry->label));
	if ((entry->label & LIVE_KIND_MASK) == LIVE_KIND_MASK) {
		if (end - at < (ptrdiff_t)sizeof(entry->attribute))
			return false;
		entry->tag = PT_TAG_ATTRIBUTES;
		memcpy(&entry->attribute, at, sizeof(entry->attribute));
		entry->attribute.subject &= LIVE_ID_MASK;
		*offset += sizeof(entry->attribute);
		return true;
	}
	entry->tag = pt_names_tag(live_kind(entry->label));
	entry->group = at + sizeof(entry->label);
	if ((at = memchr(entry->group, '\0', (size_t)(end - entry->group))) == NULL)
		return false;
	entry->name = at + 1;
	if ((at = memchr(entry->name, '\0', (size_t)(end - entry->name))) == NULL)
		return false;
	*offset = (uint32_t)(at + 1 - header->names);
	return true;
}

bool live_names_are_sound(const struct live_header *header)
{
	struct pending_entry entry;
	uint32_t offset = 0;

	if (header->names_length > LIVE_NAMES_SIZE)
		return false;
	while (next_entry(header, &offset, &entry))
		if ((entry.label & LIVE_ID_MASK) == 0)
			return false;
	return offset == header->names_length;
}

/* A pass for each tag, as every change of tag would begin a new chunk. */
void live_put_names(const struct live_header *header, struct pt_buffer *buffer)
{
	static const enum pt_tag tags[] = { PT_TAG_TIMERS, PT_TAG_SUBJECTS, PT_TAG_MORE_SUBJECTS };
	struct pt_names names = { .buffer = buffer };
	struct pt_attributes attributes = { .buffer = buffer };
	struct pending_entry entry;

	for (size_t i = 0; i < sizeof(tags) / sizeof(tags[0]); i++)
		for (uint32_t offset = 0; next_entry(header, &offset, &entry);)
			if (entry.tag == tags[i])
				pt_names_put(&names, live_kind(entry.label),
					     entry.label & LIVE_ID_MASK, entry.group, entry.name);
	pt_names_end(&names);
	for (uint32_t offset = 0; next_entry(header, &offset, &entry);)
		if (entry.tag == PT_TAG_ATTRIBUTES)
			pt_attributes_put(&attributes, &entry.attribute);
	pt_attributes_end(&attributes);
}
