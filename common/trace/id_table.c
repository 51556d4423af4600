#include "common/trace/id_table.h"

#include <stdlib.h>
#include <string.h>

/* Ids are nearly always dense; the map keeps a stray large one from costing gigabytes. */
struct id_labels {
	label_id *dense;
	size_t capacity, defined;
	struct map sparse;
};

struct definition {
	uint32_t id;
	label_id label;
};

/* What one chunk of subjects defines, until all are applied in the order of the file. */
struct names_batch {
	pthread_mutex_t lock;
	bool decoded;
	struct definition *definitions;
	size_t count, capacity;
};

struct id_table {
	struct id_labels series[ID_SERIES_COUNT];
	struct chunk_list deferred, attributes;
	struct names_batch *batches;
	pthread_mutex_t lock;
	atomic_bool subjects_loaded;
};

struct id_table *id_table_new(void)
{
	struct id_table *table = xcalloc(1, sizeof(*table));

	pthread_mutex_init(&table->lock, NULL);
	return table;
}

void id_table_free(struct id_table *table)
{
	for (size_t i = 0; i < ID_SERIES_COUNT; i++) {
		free(table->series[i].dense);
		map_free(&table->series[i].sparse);
	}
	chunk_list_free(&table->deferred);
	chunk_list_free(&table->attributes);
	free(table->batches);
	pthread_mutex_destroy(&table->lock);
	free(table);
}

static void define(struct id_labels *labels, uint32_t id, label_id label)
{
	const size_t old_capacity = labels->capacity;

	labels->defined++;
	if (id >= old_capacity) {
		if (id > 1024 + 8 * labels->defined) {
			map_put(&labels->sparse, id, label);
			return;
		}
		RESERVE(labels->dense, labels->capacity, (size_t)id + 64);
		memset(labels->dense + old_capacity, 0,
		       (labels->capacity - old_capacity) * sizeof(*labels->dense));
	}
	labels->dense[id] = label;
}

label_id id_table_label(const struct id_table *table, enum id_series series, uint32_t id)
{
	const struct id_labels *labels = &table->series[series];

	if (id < labels->capacity && labels->dense[id] != LABEL_NONE)
		return labels->dense[id];

	const uint32_t label = map_get(&labels->sparse, id);

	return label != MAP_MISSING ? label : LABEL_NONE;
}

bool id_table_read_timers(struct id_table *table, struct pt_cursor payload, uint32_t *kinds)
{
	struct pt_name name = { 0 };
	struct pt_string group_name = { "", 0 };
	label_id group = LABEL_NONE;

	while (pt_get_name(&payload, &name)) {
		if (name.kind != PT_TIMER && name.kind != PT_COUNTER)
			return false;
		if (name.group.length != group_name.length ||
		    memcmp(name.group.bytes, group_name.bytes, group_name.length) != 0) {
			group_name = name.group;
			group = group_name.length == 0
					? LABEL_NONE
					: label_intern(LABEL_GROUP, LABEL_NONE, group_name.bytes,
						       group_name.length);
		}
		*kinds |= 1u << name.kind | (group != LABEL_NONE ? 1u << LABEL_GROUP : 0);
		define(&table->series[name.kind == PT_TIMER ? IDS_OF_TIMERS : IDS_OF_COUNTERS],
		       name.id,
		       label_intern((enum label_kind)name.kind, group, name.name.bytes,
				    name.name.length));
	}
	return !payload.failed;
}

void id_table_defer(struct id_table *table, const struct pt_chunk *chunk)
{
	chunk_list_add(chunk->tag == PT_TAG_ATTRIBUTES ? &table->attributes : &table->deferred,
		       chunk, NULL);
}

static void decode_batch(struct names_batch *batch, struct chunk_fetch *fetch,
			 const struct stored_chunk *chunk)
{
	struct pt_name name = { 0 };

	if (batch->decoded)
		return;
	batch->decoded = true;

	struct pt_cursor payload = chunk_fetch_payload(fetch, chunk);

	if (payload.failed)
		return;
	while (pt_get_name(&payload, &name) && !(payload.failed = name.kind < PT_FUNCTION)) {
		RESERVE(batch->definitions, batch->capacity, batch->count + 1);
		batch->definitions[batch->count++] =
			(struct definition){ name.id,
					     label_intern((enum label_kind)name.kind, LABEL_NONE,
							  name.name.bytes, name.name.length) };
	}
	if (payload.failed)
		datafile_warn_malformed(fetch->datafile, &chunk->header);
}

static void make_batches(struct id_table *table)
{
	pthread_mutex_lock(&table->lock);
	if (table->batches == NULL) {
		table->batches = xcalloc(table->deferred.count, sizeof(*table->batches));
		for (size_t i = 0; i < table->deferred.count; i++)
			pthread_mutex_init(&table->batches[i].lock, NULL);
	}
	pthread_mutex_unlock(&table->lock);
}

static void apply_batches(struct id_table *table, struct chunk_fetch *fetch)
{
	for (size_t i = 0; i < table->deferred.count; i++) {
		struct names_batch *batch = &table->batches[i];

		pthread_mutex_lock(&batch->lock);
		decode_batch(batch, fetch, &table->deferred.chunks[i]);
		for (size_t at = 0; at < batch->count; at++)
			define(&table->series[IDS_OF_SUBJECTS], batch->definitions[at].id,
			       batch->definitions[at].label);
		free(batch->definitions);
		pthread_mutex_unlock(&batch->lock);
	}
}

/* Reads a stream's attributes in turn. Starts as { .table = ..., .fetch = ... }. */
struct attribute_reader {
	const struct id_table *table;
	struct chunk_fetch *fetch;
	size_t next_chunk;
	struct pt_cursor payload;
	struct pt_attribute stored;
};

static bool next_stored_attribute(struct attribute_reader *reader)
{
	const struct chunk_list *list = &reader->table->attributes;

	while (!pt_get_attribute(&reader->payload, &reader->stored)) {
		if (reader->payload.failed)
			datafile_warn_malformed(reader->fetch->datafile,
						&list->chunks[reader->next_chunk - 1].header);
		if (reader->next_chunk == list->count)
			return false;
		reader->payload =
			chunk_fetch_payload(reader->fetch, &list->chunks[reader->next_chunk++]);
		reader->payload.failed = false; /* it is empty then, and has had its warning */
		reader->stored = (struct pt_attribute){ 0 };
	}
	return true;
}

static bool next_attribute(struct attribute_reader *reader, struct attribute *attribute)
{
	const struct pt_attribute *stored = &reader->stored;

	while (next_stored_attribute(reader)) {
		*attribute = (struct attribute){
			id_table_label(reader->table, IDS_OF_SUBJECTS, stored->subject),
			stored->key, id_table_label(reader->table, IDS_OF_SUBJECTS, stored->other),
			stored->number
		};
		if (attribute->subject != LABEL_NONE && attribute->other != LABEL_NONE)
			return true;
	}
	return false;
}

/* A static function's file is part of its label, unless its id is used for several files. */
static void tell_static_functions_apart(struct id_table *table, struct chunk_fetch *fetch)
{
	struct attribute_reader reader = { .table = table, .fetch = fetch };
	struct map first_files = { 0 }; /* by id */

	for (struct attribute at; next_attribute(&reader, &at);) {
		if (at.key != PT_DEFINED_LOCALLY_AT || !label_is_subject(at.subject))
			continue;

		const uint32_t id = reader.stored.subject;
		const bool seen = map_get(&first_files, id) != MAP_MISSING;
		const char *name = label_name(at.subject);

		if (map_get_or_put(&first_files, id, at.other) != at.other || !seen)
			define(&table->series[IDS_OF_SUBJECTS], id,
			       label_intern(label_kind(at.subject), seen ? LABEL_NONE : at.other,
					    name, strlen(name)));
	}
	map_free(&first_files);
}

bool id_table_load_subjects(struct id_table *table, struct datafile *datafile)
{
	if (atomic_load(&table->subjects_loaded))
		return true;

	struct chunk_scratch scratch = { 0 };
	struct chunk_fetch fetch = { .datafile = datafile, .scratch = &scratch };

	/* All the workers on a merged file come here at once, and share the work between them. */
	make_batches(table);
	for (size_t i = 0; i < table->deferred.count && !parallel_cancelled(); i++) {
		if (pthread_mutex_trylock(&table->batches[i].lock) == 0) {
			decode_batch(&table->batches[i], &fetch, &table->deferred.chunks[i]);
			pthread_mutex_unlock(&table->batches[i].lock);
		}
	}
	pthread_mutex_lock(&table->lock);
	if (!atomic_load(&table->subjects_loaded) && !parallel_cancelled()) {
		apply_batches(table, &fetch);
		tell_static_functions_apart(table, &fetch);
		atomic_store(&table->subjects_loaded, true);
	}
	pthread_mutex_unlock(&table->lock);
	chunk_fetch_end(&fetch);
	chunk_scratch_free(&scratch);
	return atomic_load(&table->subjects_loaded);
}

void id_table_visit_attributes(struct id_table *table, struct datafile *datafile,
			       attribute_visitor *visit, void *context)
{
	if (table->attributes.count == 0 || !id_table_load_subjects(table, datafile))
		return;

	struct chunk_scratch scratch = { 0 };
	struct chunk_fetch fetch = { .datafile = datafile, .scratch = &scratch };
	struct attribute_reader reader = { .table = table, .fetch = &fetch };

	for (struct attribute attribute; next_attribute(&reader, &attribute);)
		visit(context, &attribute);
	chunk_fetch_end(&fetch);
	chunk_scratch_free(&scratch);
}
