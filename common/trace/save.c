#include "common/trace/save.h"

#include <errno.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/monotonic.h"
#include "common/format/bytes.h"
#include "common/steps/build_chunks.h"
#include "common/trace/datafile_private.h"
#include "common/trace/meta.h"
#include "common/trace/unit_includes.h"
#include "common/tree/tree_encode.h"

/* Units wait until this much is ready, so that their names compress together, on all cores. */
#define BATCH_BYTES (32u << 20)
/* Names repeat and repay a longer search; times are noise. A recording pays for both. */
#define NAMES_LEVEL 5
#define FIGURES_LEVEL 3

struct save {
	struct replacement *file; /* NULL if the caller owns `fd` */
	int fd;
	uint64_t position;
	int error; /* the first errno */
	uint32_t last_unit, last_build, last_timer, last_subject;
	struct map ids; /* by label */
	/* One for each kind of chunk, as every change of kind would begin another. */
	struct pt_buffer timer_names, subject_names, more_names, attribute_chunks, units;
	struct pt_names timers, subjects, more_subjects;
	struct pt_attributes attributes;
	struct attributes attributes_put;
	struct map attribute_holders; /* the streams and importers whose attributes are put */
	struct tree tree, summary;
	struct chunk_scratch scratch[PARALLEL_MAX_WORKERS];
};

struct packing {
	struct save *save;
	struct packed_chunk {
		const uint8_t *raw;
		struct pt_buffer packed;
	} * chunks;
	size_t count, capacity;
};

static void write_out(struct save *save, const void *bytes, size_t length)
{
	if (save->error == 0 && file_write_all(save->fd, bytes, length) == -1)
		save->error = errno;
	save->position += length;
}

static void pack_job(void *context, unsigned worker, size_t index)
{
	struct packing *packing = context;
	struct packed_chunk *chunk = &packing->chunks[index];
	const int level = chunk->raw[PT_AT_TAG] == PT_TAG_SUBJECTS ? NAMES_LEVEL : FIGURES_LEVEL;

	chunk_pack(&packing->save->scratch[worker], chunk->raw, level, &chunk->packed);
	if (chunk->packed.failed)
		alloc_fail();
}

/* The buffer's bytes stay valid until more are put in it. */
static void take_chunks(struct packing *packing, struct pt_buffer *buffer)
{
	if (buffer->failed)
		alloc_fail();
	for (size_t at = 0; at < buffer->length;) {
		RESERVE(packing->chunks, packing->capacity, packing->count + 1);
		packing->chunks[packing->count++] =
			(struct packed_chunk){ .raw = buffer->bytes + at };
		at += PT_CHUNK_HEADER_SIZE + pt_load_u32(buffer->bytes + at + PT_AT_LENGTH);
	}
	pt_buffer_clear(buffer);
}

static void flush(struct save *save)
{
	struct packing packing = { .save = save };

	pt_names_end(&save->timers);
	pt_names_end(&save->subjects);
	pt_names_end(&save->more_subjects);
	pt_attributes_end(&save->attributes);
	take_chunks(&packing, &save->timer_names);
	take_chunks(&packing, &save->subject_names);
	take_chunks(&packing, &save->more_names);
	take_chunks(&packing, &save->attribute_chunks);
	take_chunks(&packing, &save->units);
	parallel_for(packing.count, pack_job, &packing, NULL);
	for (size_t i = 0; i < packing.count; i++) {
		struct pt_buffer *packed = &packing.chunks[i].packed;

		pt_seal(packed, save->position);
		write_out(save, packed->bytes, packed->length);
		pt_buffer_free(packed);
	}
	free(packing.chunks);
}

struct save *save_begin_on(int fd)
{
	uint8_t header[PT_STREAM_HEADER_SIZE];
	struct save *save = xcalloc(1, sizeof(*save));

	save->fd = fd;
	save->timers.buffer = &save->timer_names;
	save->subjects.buffer = &save->subject_names;
	save->more_subjects.buffer = &save->more_names;
	save->attributes.buffer = &save->attribute_chunks;
	pt_stream_header(header);
	write_out(save, header, sizeof(header));
	return save;
}

struct save *save_begin(const char *path)
{
	struct replacement *file = replacement_begin(path);
	struct save *save = file != NULL ? save_begin_on(replacement_fd(file)) : NULL;

	if (save != NULL)
		save->file = file;
	return save;
}

static uint32_t id_in_stream(void *context, label_id label)
{
	struct save *save = context;
	uint32_t id = map_get(&save->ids, label);

	if (id == MAP_MISSING) {
		const enum pt_kind kind = (enum pt_kind)label_kind(label);
		const enum pt_tag tag = pt_names_tag(kind);
		const label_id group = label_group(label);

		id = tag == PT_TAG_TIMERS ? ++save->last_timer : ++save->last_subject;
		map_put(&save->ids, label, id);
		pt_names_put(tag == PT_TAG_TIMERS     ? &save->timers
			     : tag == PT_TAG_SUBJECTS ? &save->subjects
						      : &save->more_subjects,
			     kind, id, group != LABEL_NONE ? label_name(group) : NULL,
			     label_name(label));
	}
	return id;
}

void save_attribute(struct save *save, const struct attribute *attribute)
{
	if (!attributes_add(&save->attributes_put, attribute))
		return;

	const uint32_t subject = id_in_stream(save, attribute->subject);
	const uint32_t other = id_in_stream(save, attribute->other);

	pt_attributes_put(&save->attributes, &(struct pt_attribute){ subject, attribute->key, other,
								     attribute->number });
}

struct attribute_copy {
	struct save *save;
	const struct unit_edit *edit;
};

static label_id edited(const struct unit_edit *edit, label_id label)
{
	return edit->relabel != NULL ? edit->relabel(edit->relabel_context, label) : label;
}

static void copy_attribute(void *context, const struct attribute *attribute)
{
	const struct attribute_copy *copy = context;

	save_attribute(copy->save,
		       &(struct attribute){ edited(copy->edit, attribute->subject), attribute->key,
					    edited(copy->edit, attribute->other),
					    attribute->number });
}

static void put_attributes(struct save *save, const struct stored_unit *stored,
			   const struct unit_edit *edit)
{
	const uint64_t place[] = { stored->datafile->serial, (uintptr_t)stored->stream };
	const uint64_t holder = hash_bytes(place, sizeof(place), 0);

	if (map_get_or_put(&save->attribute_holders, holder, save->last_unit) == save->last_unit)
		datafile_visit_attributes(stored->datafile, stored->stream, copy_attribute,
					  &(struct attribute_copy){ save, edit });
}

static int compare_includes(const void *first, const void *second)
{
	const struct pt_include *left = first, *right = second;

	if (left->includer != right->includer)
		return left->includer < right->includer ? -1 : 1;
	if (left->line != right->line)
		return left->line < right->line ? -1 : 1;
	return (left->header > right->header) - (left->header < right->header);
}

/* A header without a guard gives its includes each time it is entered, and one copy is kept. */
/* Not inlined, so that `make bench-graph` can count its instructions. */
__attribute__((noinline)) static void put_includes(struct save *save, const struct unit *unit,
						   const struct unit_edit *edit)
{
	struct unit_includes includes = { 0 };
	struct pt_buffer payload = { 0 };
	struct pt_include last = { 0 };

	if (unit_includes_read(unit, &includes) && includes.count > 0) {
		struct pt_include *const end = includes.items + includes.count;

		for (struct pt_include *each = includes.items; each < end; each++) {
			each->includer = each->includer != LABEL_NONE
						 ? id_in_stream(save, edited(edit, each->includer))
						 : 0;
			each->header = id_in_stream(save, edited(edit, each->header));
		}
		qsort(includes.items, includes.count, sizeof(*includes.items), compare_includes);
		for (const struct pt_include *each = includes.items; each < end; each++)
			if (compare_includes(each, &last) != 0)
				pt_put_include(&payload, &last, each);
		if (payload.failed)
			alloc_fail();
		pt_put_chunk(&save->units, PT_TAG_INCLUDES, 0, save->last_unit, payload.bytes,
			     payload.length);
	}
	pt_buffer_free(&payload);
	free(includes.items);
}

static void put_meta(struct save *save, const struct unit *unit, const struct strings *changes)
{
	struct strings meta = { 0 };

	if (changes != NULL)
		meta_inherit(&meta, changes);
	meta_inherit(&meta, &unit->meta);
	if (meta.count > 0)
		pt_put_meta(&save->units, save->last_unit, (const char *const *)meta.items,
			    meta.count / 2);
	strings_free(&meta);
}

static void put_open(struct save *save, const struct open_work *work, int64_t died_ns)
{
	const struct pt_open open = {
		.for_ns = work->moved_ns != 0 && died_ns >= work->moved_ns
				  ? died_ns - work->moved_ns
				  : work->for_ns,
		.function = work->function != LABEL_NONE ? label_name(work->function) : "",
		.timers = (const char *const *)work->timers.items,
		.timer_count = (uint32_t)work->timers.count,
	};

	pt_put_open(&save->units, save->last_unit, &open);
}

static uint32_t put_tree(struct save *save, const struct tree *tree, enum pt_detail detail)
{
	return tree_encode(tree, &(struct tree_encoding){ &save->units, detail, save->last_unit,
							  id_in_stream, save });
}

/* A summary is worth its room only where it saves a reader most of the work. */
static uint32_t put_summary(struct save *save, enum pt_detail detail)
{
	tree_reset(&save->summary);
	tree_merge(&save->summary, &save->tree, detail);
	if (save->summary.node_count > save->tree.node_count / (detail == PT_TIMERS_ONLY ? 1 : 8))
		return 0;
	return put_tree(save, &save->summary, detail);
}

void save_unit(struct save *save, struct trace *trace, size_t index, const struct unit_edit *edit)
{
	const struct stored_unit *stored = trace->units[index];
	const struct unit *unit = &stored->unit;
	const struct unit_edit unchanged = { .run = unit->run };

	if (edit == NULL)
		edit = &unchanged;

	struct pt_unit_end end = { .whole = edit->whole != NULL ? *edit->whole : unit->whole };

	if (edit->run > PT_MAX_RUN && save->error == 0)
		save->error = EOVERFLOW;
	pt_put_unit(&save->units, ++save->last_unit, edit->run,
		    edit->name != NULL ? edit->name : label_name(unit->name));
	put_meta(save, unit, edit->meta);
	trace_read_unit(trace, index, &save->tree);
	if (edit->complete != NULL)
		edit->complete(edit->context, &save->tree);
	for (size_t i = 1; edit->relabel != NULL && i < save->tree.node_count; i++)
		save->tree.nodes[i].label = edited(edit, save->tree.nodes[i].label);
	end.chunks[PT_FULL_TREE] = put_tree(save, &save->tree, PT_FULL_TREE);
	put_attributes(save, stored, edit);
	put_includes(save, unit, edit);
	for (size_t i = 0; i < stored->open_count; i++)
		put_open(save, &stored->open[i], edit->died_ns);
	if (unit->finished) {
		end.chunks[PT_SUBJECTS_ONLY] = put_summary(save, PT_SUBJECTS_ONLY);
		end.chunks[PT_TIMERS_ONLY] = put_summary(save, PT_TIMERS_ONLY);
		pt_put_unit_end(&save->units, save->last_unit, &end);
	}
	if (save->units.length + save->subject_names.length > BATCH_BYTES)
		flush(save);
}

void save_build(struct save *save, const struct build *build, uint32_t run)
{
	if (run > PT_MAX_RUN && save->error == 0)
		save->error = EOVERFLOW;
	build_chunks_put(&save->units, ++save->last_build, build, run);
	if (save->units.length > BATCH_BYTES)
		flush(save);
}

void save_warnings(struct save *save, const struct warnings *warnings)
{
	for (size_t i = 0; i < warnings->count; i++) {
		char *line = warning_line(&warnings->items[i]);

		pt_put_loss(&save->units, 0, 0, line);
		free(line);
	}
}

void save_mark_merged(struct save *save)
{
	pt_put_merged(&save->units);
}

bool save_trace(struct save *save, struct trace *trace, const struct progress *progress)
{
	int64_t last_tick = monotonic_ns();

	for (size_t i = 0; i < trace->unit_count && save->error == 0; i++) {
		save_unit(save, trace, i, NULL);
		if (progress != NULL && monotonic_ns() - last_tick > PROGRESS_TICK_NS) {
			last_tick = monotonic_ns();
			if (!progress->tick(progress->context, i + 1, trace->unit_count))
				return false;
		}
	}
	for (size_t i = 0; i < trace->build_count; i++)
		save_build(save, trace->builds[i].build, trace->builds[i].build->run);
	for (size_t i = 0; i < trace->datafile_count; i++)
		save_warnings(save, &trace->datafiles[i]->warnings);
	save_warnings(save, &trace->losses);
	return true;
}

static void save_free(struct save *save)
{
	for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
		chunk_scratch_free(&save->scratch[i]);
	map_free(&save->ids);
	pt_buffer_free(&save->timer_names);
	pt_buffer_free(&save->subject_names);
	pt_buffer_free(&save->more_names);
	pt_buffer_free(&save->attribute_chunks);
	attributes_free(&save->attributes_put);
	map_free(&save->attribute_holders);
	pt_buffer_free(&save->units);
	tree_free(&save->tree);
	tree_free(&save->summary);
	free(save);
}

int save_commit(struct save *save)
{
	struct replacement *file = save->file;

	pt_put_stream_end(&save->units);
	flush(save);

	const int error = save->error;

	save_free(save);
	if (error == 0)
		return file != NULL ? replacement_commit(file) : 0;
	if (file != NULL)
		replacement_abandon(file);
	errno = error;
	return -1;
}

void save_abandon(struct save *save)
{
	if (save->file != NULL)
		replacement_abandon(save->file);
	save_free(save);
}
