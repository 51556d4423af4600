#include "common/trace/pt_read.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_table.h"
#include "common/format/bytes.h"
#include "common/steps/build_chunks.h"
#include "common/trace/id_table.h"
#include "common/trace/meta.h"

#define SUBJECT_KINDS ((1u << PT_KIND_COUNT) - (1u << PT_FUNCTION))
/* Each unit gets a copy of its stream's metadata, which a small file could multiply without end. */
#define MAX_INHERITED_BYTES (UINT64_C(256) << 20)

struct pt_reading {
	struct datafile *datafile;
	struct stream *stream;
	struct chunk_walk walk;
	struct chunk_scratch scratch;
	bool damaged;
	struct pt_unit_end *ends; /* by the unit's index in the datafile */
	size_t end_capacity;
	struct build **builds; /* the datafile takes them when they are whole */
	size_t build_count, build_capacity;
	struct string_table losses;
	uint64_t *loss_counts;
	size_t loss_capacity;
};

static char *copy_string(struct pt_string string)
{
	return xstrndup(string.bytes, string.length);
}

static label_id intern(enum label_kind kind, struct pt_string name)
{
	return label_intern(kind, LABEL_NONE, name.bytes, name.length);
}

static void begin_stream(struct pt_reading *reader, uint64_t offset)
{
	struct datafile *datafile = reader->datafile;

	if (reader->stream != NULL && !reader->stream->closed && !reader->damaged)
		datafile_warn(datafile,
			      "byte %" PRIu64 ": a recording breaks off, and another begins",
			      offset);
	reader->stream = xcalloc(1, sizeof(*reader->stream));
	reader->stream->offset = offset;
	reader->stream->ids = id_table_new();
	RESERVE(datafile->streams, datafile->stream_capacity, datafile->stream_count + 1);
	datafile->streams[datafile->stream_count++] = reader->stream;
}

/* The index of the current chunk's unit, which begins here if it is new. */
static size_t owner_index(struct pt_reading *reader)
{
	struct datafile *datafile = reader->datafile;
	const struct pt_chunk *chunk = &reader->walk.chunk;
	const uint32_t index = map_get_or_put(&reader->stream->units, chunk->owner,
					      (uint32_t)datafile->unit_count);

	if (index == datafile->unit_count) {
		const bool named = chunk->tag == PT_TAG_UNIT;

		if (!named)
			datafile_warn(datafile, "byte %" PRIu64 ": a unit has lost its name",
				      chunk->offset);
		datafile_new_unit(datafile, reader->stream,
				  named ? LABEL_NONE : label_get(LABEL_UNIT, "[name lost]"));
		RESERVE(reader->ends, reader->end_capacity, datafile->unit_count);
	}
	return index;
}

static struct stored_unit *owner(struct pt_reading *reader)
{
	const size_t index = owner_index(reader);

	return reader->datafile->units[index];
}

static void read_meta(struct pt_reading *reader, struct pt_cursor *payload)
{
	struct strings *meta =
		reader->walk.chunk.owner == 0 ? &reader->stream->meta : &owner(reader)->unit.meta;

	while (pt_more(payload) && !payload->failed) {
		char *key = copy_string(pt_get_string(payload));
		char *value = copy_string(pt_get_string(payload));

		if (meta->count / 2 == PT_MAX_META && meta_get(meta, key) == NULL)
			payload->failed = true;
		if (!payload->failed)
			meta_set(meta, key, value);
		free(key);
		free(value);
	}
}

static void read_unit(struct pt_reading *reader, struct pt_cursor *payload)
{
	uint32_t run;
	const struct pt_string name = pt_get_unit(payload, &run);

	if (!payload->failed) {
		struct unit *unit = &owner(reader)->unit;

		unit->name = intern(LABEL_UNIT, name);
		unit->run = run;
	}
}

static void read_unit_end(struct pt_reading *reader, struct pt_cursor *payload)
{
	struct pt_unit_end end;

	pt_get_unit_end(payload, &end);
	if (!payload->failed) {
		const size_t index = owner_index(reader);

		reader->ends[index] = end;
		reader->datafile->units[index]->unit.finished = true;
		reader->datafile->units[index]->unit.whole = end.whole;
	}
}

static void read_loss(struct pt_reading *reader, struct pt_cursor *payload)
{
	const uint64_t count = pt_get_varint(payload);
	const struct pt_string text = pt_get_string(payload);

	if (payload->failed)
		return;

	const size_t known = reader->losses.count;
	const uint32_t index =
		string_table_add(&reader->losses, (struct slice){ text.bytes, text.length });

	if (index == known) {
		RESERVE(reader->loss_counts, reader->loss_capacity, reader->losses.count);
		reader->loss_counts[index] = 0;
	}
	if (__builtin_add_overflow(reader->loss_counts[index], count, &reader->loss_counts[index]))
		reader->loss_counts[index] = UINT64_MAX;
}

static void read_open(struct pt_reading *reader, struct pt_cursor *payload)
{
	const int64_t for_ns = pt_unzigzag(pt_get_varint(payload));
	const struct pt_string function = pt_get_string(payload);

	if (payload->failed)
		return;

	struct open_work *open = stored_unit_add_open(owner(reader));

	open->for_ns = for_ns < 0 ? -1 : for_ns;
	open->function = function.length > 0 ? intern(LABEL_FUNCTION, function) : LABEL_NONE;
	while (pt_more(payload) && open->timers.count < PT_MAX_DEPTH)
		strings_take(&open->timers, copy_string(pt_get_string(payload)));
}

static void read_timers(struct pt_reading *reader, struct pt_cursor *payload)
{
	payload->failed =
		!id_table_read_timers(reader->stream->ids, *payload, &reader->datafile->kinds);
	payload->at = payload->end;
}

/* The first release put numbers here, which are of no use now. */
static void read_merged(struct pt_reading *reader, struct pt_cursor *payload)
{
	reader->datafile->facts.merged = true;
	payload->at = payload->end;
}

static void read_build(struct pt_reading *reader, struct pt_cursor *payload)
{
	const struct pt_chunk *chunk = &reader->walk.chunk;

	if (chunk->tag == PT_TAG_BUILD &&
	    map_get_or_put(&reader->stream->builds, chunk->owner, (uint32_t)reader->build_count) ==
		    reader->build_count) {
		RESERVE(reader->builds, reader->build_capacity, reader->build_count + 1);
		reader->builds[reader->build_count++] = build_new();
	}

	const uint32_t index = map_get(&reader->stream->builds, chunk->owner);

	if (index != MAP_MISSING)
		build_chunks_read(reader->builds[index], chunk->tag, payload);
	else
		payload->failed = true;
}

static void read_stream_end(struct pt_reading *reader, struct pt_cursor *payload)
{
	(void)payload;
	reader->stream->closed = true;
}

static void read_now(struct pt_reading *reader,
		     void (*read)(struct pt_reading *, struct pt_cursor *))
{
	const uint8_t *stored = chunk_walk_payload(&reader->walk);

	if (stored == NULL) {
		reader->damaged = true;
		return;
	}

	struct pt_cursor payload = chunk_unpack(&reader->scratch, &reader->walk.chunk, stored);

	if (!payload.failed)
		read(reader, &payload);
	if (payload.failed)
		datafile_warn_malformed(reader->datafile, &reader->walk.chunk);
	else if (pt_more(&payload))
		reader->datafile->facts.has_unknown_data = true;
}

static void defer_tree(struct pt_reading *reader, enum pt_detail detail)
{
	const uint8_t *copy = NULL;

	/* The first screen needs these, and the file is open now. */
	if (detail == PT_TIMERS_ONLY && reader->walk.file->bytes == NULL &&
	    (copy = chunk_walk_payload(&reader->walk)) == NULL)
		reader->damaged = true;
	else
		chunk_list_add(&owner(reader)->trees[detail], &reader->walk.chunk, copy);
}

static bool read_known_chunk(struct pt_reading *reader)
{
	const struct pt_chunk *chunk = &reader->walk.chunk;
	static void (*const readers[UINT8_MAX + 1])(struct pt_reading *, struct pt_cursor *) = {
		[PT_TAG_META] = read_meta,	    [PT_TAG_MERGED] = read_merged,
		[PT_TAG_TIMERS] = read_timers,	    [PT_TAG_UNIT] = read_unit,
		[PT_TAG_UNIT_END] = read_unit_end,  [PT_TAG_LOSS] = read_loss,
		[PT_TAG_OPEN] = read_open,	    [PT_TAG_STREAM_END] = read_stream_end,
		[PT_TAG_BUILD] = read_build,	    [PT_TAG_STEPS] = read_build,
		[PT_TAG_BUILD_LOSSES] = read_build,
	};

	if (chunk->flags & ~(PT_FLAG_REQUIRED | PT_FLAG_ZSTD))
		return false;
	if (readers[chunk->tag] != NULL) {
		read_now(reader, readers[chunk->tag]);
	} else if (chunk->tag == PT_TAG_ATTRIBUTES && chunk->owner == 0) {
		id_table_defer(reader->stream->ids, chunk);
	} else if (chunk->tag == PT_TAG_SUBJECTS || chunk->tag == PT_TAG_MORE_SUBJECTS) {
		reader->datafile->kinds |= chunk->owner & SUBJECT_KINDS;
		id_table_defer(reader->stream->ids, chunk);
	} else if (chunk->tag == PT_TAG_INCLUDES) {
		chunk_list_add(&owner(reader)->includes, chunk, NULL);
	} else if (chunk->tag == PT_TAG_NODES) {
		defer_tree(reader, PT_FULL_TREE);
	} else if (chunk->tag == PT_TAG_TIMER_SUMMARY) {
		defer_tree(reader, PT_TIMERS_ONLY);
	} else if (chunk->tag == PT_TAG_SUBJECT_SUMMARY) {
		defer_tree(reader, PT_SUBJECTS_ONLY);
	} else {
		return false;
	}
	return true;
}

static void read_chunk(struct pt_reading *reader)
{
	const struct pt_chunk *chunk = &reader->walk.chunk;

	if (reader->stream == NULL ||
	    (uint32_t)(chunk->offset - reader->stream->offset) != chunk->position) {
		datafile_warn(reader->datafile,
			      "byte %" PRIu64
			      ": a chunk is out of place: bytes before it are missing or extra",
			      chunk->offset);
		reader->damaged = true;
		begin_stream(reader, chunk->offset - chunk->position);
	}
	if (read_known_chunk(reader))
		return;
	reader->datafile->facts.has_unknown_data = true;
	if (chunk->flags & PT_FLAG_REQUIRED)
		datafile_fail(reader->datafile,
			      "byte %" PRIu64 ": a chunk of an unknown kind needs a newer ptview",
			      chunk->offset);
}

static void take_step(struct pt_reading *reader, enum chunk_step step)
{
	struct datafile *datafile = reader->datafile;
	const struct chunk_walk *walk = &reader->walk;

	if (step == CHUNK_STEP_CHUNK) {
		read_chunk(reader);
	} else if (step == CHUNK_STEP_STREAM && walk->version == PT_VERSION) {
		begin_stream(reader, walk->chunk.offset);
	} else if (step == CHUNK_STEP_STREAM) {
		datafile_fail(
			datafile, "format version %" PRIu32 " is %s (this one reads version %d)",
			walk->version,
			walk->version > PT_VERSION ? "from a newer ptview" : "unknown to ptview",
			PT_VERSION);
	} else if (step == CHUNK_STEP_DAMAGE) {
		reader->damaged = true;
		datafile_warn(datafile,
			      "byte %" PRIu64 ": damaged; %" PRIu64 " bytes were left out",
			      walk->chunk.offset, walk->offset - walk->chunk.offset);
	} else {
		datafile->facts.unfinished = true;
		datafile->facts.sound_size = walk->chunk.offset;
	}
}

/* A summary stands for the full tree only if the unit's end vouches for both. */
static void settle_trees(struct stored_unit *stored, const struct pt_unit_end *end)
{
	const size_t found = stored->trees[PT_FULL_TREE].count;

	if (end != NULL && found < end->chunks[PT_FULL_TREE]) {
		stored->lost_nodes = true;
		datafile_warn(stored->datafile, "some of the figures of %s are lost",
			      label_name(stored->unit.name));
	}
	for (size_t detail = PT_TIMERS_ONLY; detail < PT_DETAIL_COUNT; detail++)
		if (end == NULL || found > end->chunks[PT_FULL_TREE] ||
		    stored->trees[detail].count != end->chunks[detail])
			chunk_list_free(&stored->trees[detail]);
}

static uint64_t room_taken(const struct strings *meta)
{
	uint64_t bytes = 0;

	for (size_t i = 0; i < meta->count; i++)
		bytes += strlen(meta->items[i]) + 4 * sizeof(char *);
	return bytes;
}

static void settle_units(struct pt_reading *reader)
{
	struct datafile *datafile = reader->datafile;
	uint64_t inherited = 0;

	for (size_t i = 0; i < datafile->unit_count && datafile->failure == NULL; i++) {
		struct stored_unit *stored = datafile->units[i];

		settle_trees(stored, stored->unit.finished ? &reader->ends[i] : NULL);
		if (!stored->unit.finished && stored->stream->closed)
			datafile_warn(datafile, "%s was not finished",
				      label_name(stored->unit.name));
		for (size_t at = 0; at < stored->open_count; at++)
			stored->open[at].unit = stored->unit.name;
		inherited += room_taken(&stored->stream->meta);
		if (inherited > MAX_INHERITED_BYTES + 8 * datafile->file.size)
			datafile_fail(datafile,
				      "the metadata of its units is past the limit on size");
		meta_inherit(&stored->unit.meta, &stored->stream->meta);
	}
}

static void report_losses(struct pt_reading *reader)
{
	for (uint32_t i = 0; i < reader->losses.count; i++) {
		const char *text = string_table_text(&reader->losses, i).text;

		if (reader->loss_counts[i] == 0)
			datafile_warn(reader->datafile, "%s", text);
		else
			datafile_warn(reader->datafile, "%s: %" PRIu64, text,
				      reader->loss_counts[i]);
	}
}

/* NULL if a walk without `verify` met damage: only a full check tells where that begins. */
static struct datafile *read_once(const char *path, const struct chunk_file *file, bool verify)
{
	struct datafile *datafile = datafile_new(path);
	struct pt_reading reader = { .datafile = datafile,
				     .walk = { .file = file, .verify = verify } };

	datafile->facts.sound_size = datafile->file.size = file->size;
	for (enum chunk_step step; datafile->failure == NULL && (verify || !reader.damaged) &&
				   (step = chunk_walk_step(&reader.walk)) != CHUNK_STEP_END;)
		take_step(&reader, step);
	datafile->facts.unfinished |= reader.stream == NULL || !reader.stream->closed;
	settle_units(&reader);
	report_losses(&reader);
	for (size_t i = 0; i < reader.build_count; i++)
		datafile_add_build(datafile, reader.builds[i]);

	chunk_walk_free(&reader.walk);
	chunk_scratch_free(&reader.scratch);
	string_table_free(&reader.losses);
	free(reader.loss_counts);
	free(reader.ends);
	free(reader.builds);
	if (verify || !reader.damaged)
		return datafile;
	datafile_release(datafile);
	return NULL;
}

struct datafile *pt_read(const char *path, const struct chunk_file *file, bool verify)
{
	struct datafile *datafile = read_once(path, file, verify || file->bytes != NULL);

	if (datafile == NULL)
		datafile = read_once(path, file, true);
	datafile->file = *file;
	return datafile;
}
