#include "recorder/write/pending_names.h"

#include <string.h>

#include "recorder/base/host_string.h"
#include "recorder/base/loss.h"
#include "recorder/write/stream.h"

/* The side file has no room for this name, so it is written now, after those that wait. */
static void write_at_once(uint32_t label, const char *group, const char *name, size_t length)
{
	struct pt_names names = { .buffer = stream_begin() };

	pt_names_put(&names, live_kind(label), label & LIVE_ID_MASK, group,
		     host_string_cut(name, length));
	pt_names_end(&names);
	stream_commit(NULL);
}

void pending_names_add(uint32_t label, const char *group, const char *name, size_t length)
{
	struct live_header *header = the_recording.header;
	const size_t group_size = strlen(group) + 1;
	const size_t size = sizeof(label) + group_size + length + 1;

	if (size > LIVE_NAMES_SIZE - header->names_length) {
		write_at_once(label, group, name, length);
		return;
	}

	char *at = header->names + header->names_length;

	at = mempcpy(at, &label, sizeof(label));
	at = mempcpy(at, group, group_size);
	*(char *)mempcpy(at, name, length) = '\0';
	PUBLISH(header->names_length, header->names_length + (uint32_t)size);
}

uint32_t pending_names_add_subject(enum pt_kind kind, const char *name, size_t length)
{
	if (the_recording.subject_count == LIVE_ID_MASK) {
		loss_count(LOSS_TOO_MANY_NAMES, 1);
		return live_label(kind, 0);
	}

	const uint32_t label = live_label(kind, ++the_recording.subject_count);

	pending_names_add(label, "", name, length);
	return label;
}

void pending_names_add_attribute(struct pt_attribute attribute)
{
	struct live_header *header = the_recording.header;

	if (sizeof(attribute) > LIVE_NAMES_SIZE - header->names_length) {
		stream_begin();
		if (!stream_commit(NULL))
			return;
	}
	attribute.subject |= LIVE_KIND_MASK;
	memcpy(header->names + header->names_length, &attribute, sizeof(attribute));
	PUBLISH(header->names_length, header->names_length + (uint32_t)sizeof(attribute));
}
