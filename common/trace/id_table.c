#include "common/trace/id_table.h"

#include <stdlib.h>
#include <string.h>

/* Ids are nearly always dense; the map keeps a stray large one from costing gigabytes. */
struct id_table {
	label_id *dense;
	size_t capacity, defined;
	struct map sparse;
};

struct definition {
	uint32_t id;
	label_id label;
};

/* What one chunk of subjects defines, until all are applied in the order of the file. */
struct batch {
	pthread_mutex_t lock;
	bool decoded;
	struct definition *definitions;
	size_t count, capacity;
};

struct names {
	struct id_table tables[NAME_SERIES_COUNT];
	struct chunk_list deferred;
	struct batch *batches;
	pthread_mutex_t lock;
	atomic_bool subjects_loaded;
};

struct names *names_new(void)
{
	struct names *names = xcalloc(1, sizeof(*names));

	pthread_mutex_init(&names->lock, NULL);
	return names;
}

void names_free(struct names *names)
{
	for (size_t i = 0; i < NAME_SERIES_COUNT; i++) {
		free(names->tables[i].dense);
		map_free(&names->tables[i].sparse);
	}
	chunk_list_free(&names->deferred);
	free(names->batches);
	pthread_mutex_destroy(&names->lock);
	free(names);
}

static void define(struct id_table *table, uint32_t id, label_id label)
{
	const size_t old_capacity = table->capacity;

	table->defined++;
	if (id >= old_capacity) {
		if (id > 1024 + 8 * table->defined) {
			map_put(&table->sparse, id, label);
			return;
		}
		RESERVE(table->dense, table->capacity, (size_t)id + 64);
		memset(table->dense + old_capacity, 0,
		       (table->capacity - old_capacity) * sizeof(*table->dense));
	}
	table->dense[id] = label;
}

label_id names_label(const struct names *names, enum name_series series, uint32_t id)
{
	const struct id_table *table = &names->tables[series];

	if (id < table->capacity && table->dense[id] != LABEL_NONE)
		return table->dense[id];

	const uint32_t label = map_get(&table->sparse, id);

	return label != MAP_MISSING ? label : LABEL_NONE;
}

bool names_read_timers(struct names *names, struct pt_cursor payload, uint32_t *kinds)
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
		define(&names->tables[name.kind == PT_TIMER ? NAMES_OF_TIMERS : NAMES_OF_COUNTERS],
		       name.id,
		       label_intern((enum label_kind)name.kind, group, name.name.bytes,
				    name.name.length));
	}
	return !payload.failed;
}

void names_defer_subjects(struct names *names, const struct pt_chunk *chunk, const uint8_t *payload)
{
	chunk_list_add(&names->deferred, chunk, payload);
}

static void decode_batch(struct batch *batch, struct fetch *fetch, const struct stored_chunk *chunk)
{
	struct pt_name name = { 0 };

	if (batch->decoded)
		return;
	batch->decoded = true;

	struct pt_cursor payload = fetch_payload(fetch, chunk);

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
		source_warn_malformed(fetch->source, &chunk->header);
}

static void make_batches(struct names *names)
{
	pthread_mutex_lock(&names->lock);
	if (names->batches == NULL) {
		names->batches = xcalloc(names->deferred.count, sizeof(*names->batches));
		for (size_t i = 0; i < names->deferred.count; i++)
			pthread_mutex_init(&names->batches[i].lock, NULL);
	}
	pthread_mutex_unlock(&names->lock);
}

static void apply_batches(struct names *names, struct fetch *fetch)
{
	for (size_t i = 0; i < names->deferred.count; i++) {
		struct batch *batch = &names->batches[i];

		pthread_mutex_lock(&batch->lock);
		decode_batch(batch, fetch, &names->deferred.chunks[i]);
		for (size_t at = 0; at < batch->count; at++)
			define(&names->tables[NAMES_OF_SUBJECTS], batch->definitions[at].id,
			       batch->definitions[at].label);
		free(batch->definitions);
		pthread_mutex_unlock(&batch->lock);
	}
}

bool names_load_subjects(struct names *names, struct source *source)
{
	if (atomic_load(&names->subjects_loaded))
		return true;

	struct pt_scratch scratch = { 0 };
	struct fetch fetch = { .source = source, .scratch = &scratch };

	/* All the workers on a merged file come here at once, and share the work between them. */
	make_batches(names);
	for (size_t i = 0; i < names->deferred.count && !parallel_cancelled(); i++) {
		if (pthread_mutex_trylock(&names->batches[i].lock) == 0) {
			decode_batch(&names->batches[i], &fetch, &names->deferred.chunks[i]);
			pthread_mutex_unlock(&names->batches[i].lock);
		}
	}
	pthread_mutex_lock(&names->lock);
	if (!atomic_load(&names->subjects_loaded) && !parallel_cancelled()) {
		apply_batches(names, &fetch);
		atomic_store(&names->subjects_loaded, true);
	}
	pthread_mutex_unlock(&names->lock);
	fetch_end(&fetch);
	pt_scratch_free(&scratch);
	return atomic_load(&names->subjects_loaded);
}
