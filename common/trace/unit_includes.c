#include "common/trace/unit_includes.h"

#include "common/trace/id_table.h"

static bool read_payload(const struct id_table *ids, struct pt_cursor *payload,
			 struct unit_includes *includes)
{
	for (struct pt_include stored = { 0 }; pt_get_include(payload, &stored);) {
		struct pt_include include = stored;

		include.header = id_table_label(ids, IDS_OF_SUBJECTS, stored.header);
		include.includer = stored.includer != 0
					   ? id_table_label(ids, IDS_OF_SUBJECTS, stored.includer)
					   : LABEL_NONE;
		if (include.header == LABEL_NONE ||
		    (include.includer == LABEL_NONE && stored.includer != 0))
			return false;
		RESERVE(includes->items, includes->capacity, includes->count + 1);
		includes->items[includes->count++] = include;
	}
	return !payload->failed;
}

bool unit_includes_read(const struct unit *unit, struct unit_includes *includes)
{
	const struct stored_unit *stored = (const struct stored_unit *)unit;
	struct chunk_scratch scratch = { 0 };
	struct chunk_fetch fetch = { .datafile = stored->datafile, .scratch = &scratch };
	bool whole = stored->includes.count > 0 &&
		     id_table_load_subjects(stored->stream->ids, stored->datafile);

	includes->count = 0;
	for (size_t i = 0; whole && i < stored->includes.count; i++) {
		const struct stored_chunk *chunk = &stored->includes.chunks[i];
		struct pt_cursor payload = chunk_fetch_payload(&fetch, chunk);
		const bool fetched = !payload.failed;

		whole = read_payload(stored->stream->ids, &payload, includes);
		if (fetched && payload.failed)
			datafile_warn_malformed(stored->datafile, &chunk->header);
	}
	chunk_fetch_end(&fetch);
	chunk_scratch_free(&scratch);
	if (!whole)
		includes->count = 0;
	return whole;
}
