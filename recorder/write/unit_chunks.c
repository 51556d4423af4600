#include "recorder/write/unit_chunks.h"

#include "recorder/base/host_string.h"
#include "recorder/base/loss.h"
#include "recorder/write/stream.h"

void unit_chunks_write_name(struct open_unit *unit, const char *name)
{
	const size_t length = host_string_measure(&name);

	host_string_copy_title(unit->name, name, length);
	pt_put_unit(stream_begin(), unit->number, 0, host_string_cut(name, length));
	stream_commit(NULL);
}

void unit_chunks_announce_unnamed(void)
{
	struct live_header *header = the_recording.header;

	the_recording.unnamed.number = header->unit_count + 1;
	unit_chunks_write_name(&the_recording.unnamed, LIVE_UNNAMED_UNIT);
	PUBLISH(header->unnamed_unit, the_recording.unnamed.number);
	PUBLISH(header->unit_count, the_recording.unnamed.number);
}

void unit_chunks_write_summary(struct open_unit *unit, enum pt_detail detail)
{
	struct summary *summary = detail == PT_TIMERS_ONLY ? &unit->timers : &unit->subjects;
	struct node_list *list = &the_recording.list;

	if (summary->length == 0 && !summary->inexact)
		return;
	if (!summary_list(summary, list) || summary->inexact)
		unit->unsummarised = true;
	if (!unit->unsummarised) {
		node_list_encode(list, stream_begin(), detail, unit->number);
		unit->unsummarised = !stream_commit(NULL);
		unit->chunks[detail]++;
	}
	if (detail == PT_TIMERS_ONLY) {
		summary_add(&unit->earlier_timers, list->nodes, list->length, &summary_timers);
		unit->earlier_timers.inexact |= summary->inexact;
	}
	summary_free(summary);
}

/* Half a graph would mislead, so it goes out whole or not at all. */
static void write_includes(const struct open_unit *unit)
{
	if (unit->includes.failed) {
		loss_count(LOSS_NO_MEMORY, 1);
	} else if (unit->includes.length > 0) {
		pt_put_chunk(stream_begin(), PT_TAG_INCLUDES, 0, unit->number, unit->includes.bytes,
			     unit->includes.length);
		stream_commit(NULL);
	}
}

void unit_chunks_write_end(struct open_unit *unit, int64_t ended_ns)
{
	struct pt_unit_end end = { .whole = figures_measured(HAS_ELAPSED) };
	char overhead[32];

	write_includes(unit);
	unit_chunks_write_summary(unit, PT_SUBJECTS_ONLY);
	unit_chunks_write_summary(unit, PT_TIMERS_ONLY);
	end.whole.elapsed = ended_ns - unit->begun_ns;
	for (size_t i = 0; i < PT_DETAIL_COUNT; i++)
		end.chunks[i] = i == PT_FULL_TREE || !unit->unsummarised ? unit->chunks[i] : 0;
	snprintf(overhead, sizeof(overhead), "%lld", (long long)unit->overhead_ns);

	struct pt_buffer *buffer = stream_begin();

	pt_put_meta(buffer, unit->number, (const char *[]){ PT_META_OVERHEAD, overhead }, 1);
	pt_put_unit_end(buffer, unit->number, &end);
	stream_commit(NULL);
}
