#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/trace/datafile_private.h"
#include "common/trace/id_table.h"
#include "common/tree/tree_encode.h"

#define MAX_WARNINGS 1000

struct source *source_new(const char *path)
{
	static atomic_uint last_serial;
	struct source *source = xcalloc(1, sizeof(*source));

	source->serial = ++last_serial;
	source->path = xstrdup(path);
	source->file.fd = -1;
	atomic_init(&source->references, 1);
	pthread_mutex_init(&source->warnings_lock, NULL);
	return source;
}

struct source *source_retain(struct source *source)
{
	atomic_fetch_add(&source->references, 1);
	return source;
}

static void free_unit(struct stored_unit *stored)
{
	for (size_t i = 0; i < PT_DETAIL_COUNT; i++)
		chunk_list_free(&stored->trees[i]);
	for (size_t i = 0; i < stored->open_count; i++)
		strings_free(&stored->open[i].timers);
	free(stored->open);
	strings_free(&stored->unit.meta);
	free(stored);
}

static void free_stream(struct stream *stream)
{
	id_table_free(stream->ids);
	strings_free(&stream->meta);
	map_free(&stream->units);
	free(stream);
}

void source_release(struct source *source)
{
	if (source == NULL || atomic_fetch_sub(&source->references, 1) > 1)
		return;
	for (size_t i = 0; i < source->unit_count; i++)
		free_unit(source->units[i]);
	for (size_t i = 0; i < source->stream_count; i++)
		free_stream(source->streams[i]);
	source_close_file(source);
	free(source->file.bytes);
	free(source->file.tail);
	free(source->units);
	free(source->streams);
	free(source->facts.merged_from.stamps);
	attributes_free(&source->attributes);
	warnings_free(&source->warnings);
	pthread_mutex_destroy(&source->warnings_lock);
	free(source->failure);
	free(source->path);
	free(source);
}

const char *source_path(const struct source *source)
{
	return source->path;
}

size_t source_unit_count(const struct source *source)
{
	return source->unit_count;
}

struct source_facts *source_facts(struct source *source)
{
	return &source->facts;
}

void source_close_file(struct source *source)
{
	if (source->file.fd != -1)
		close(source->file.fd);
	source->file.fd = -1;
}

void chunk_list_add(struct chunk_list *list, const struct pt_chunk *header, const uint8_t *payload)
{
	RESERVE(list->chunks, list->capacity, list->count + 1);
	list->chunks[list->count++] = (struct stored_chunk){
		.header = *header,
		.copy = payload != NULL ? memcpy(xmalloc(header->length), payload, header->length)
					: NULL,
	};
}

void chunk_list_free(struct chunk_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		free(list->chunks[i].copy);
	free(list->chunks);
	*list = (struct chunk_list){ 0 };
}

struct stored_unit *source_new_unit(struct source *source, struct stream *stream, label_id name)
{
	struct stored_unit *stored = xcalloc(1, sizeof(*stored));

	stored->unit.name = name;
	stored->unit.file = source->path;
	stored->source = source;
	stored->stream = stream;
	RESERVE(source->units, source->unit_capacity, source->unit_count + 1);
	source->units[source->unit_count++] = stored;
	return stored;
}

struct open_work *stored_unit_add_open(struct stored_unit *stored)
{
	RESERVE(stored->open, stored->open_capacity, stored->open_count + 1);
	stored->open[stored->open_count] = (struct open_work){ .unit = stored->unit.name };
	return &stored->open[stored->open_count++];
}

static uint32_t label_as_id(void *context, label_id label)
{
	struct source *source = context;

	source->kinds |= 1u << label_kind(label);
	if (label_group(label) != LABEL_NONE)
		source->kinds |= 1u << LABEL_GROUP;
	return label;
}

void source_extend_unit(struct source *source, const struct tree *tree)
{
	struct stored_unit *stored = source->units[source->unit_count - 1];
	struct pt_buffer buffer = { 0 };
	struct pt_chunk chunk = { 0 };

	if (tree->too_deep)
		source_fail(source, "timers are nested more than %d deep", PT_MAX_DEPTH);
	tree_encode(tree, &(struct tree_encoding){ &buffer, PT_FULL_TREE, 0, label_as_id, source });
	pt_seal(&buffer, 0);
	for (size_t at = 0; at < buffer.length; at += PT_CHUNK_HEADER_SIZE + chunk.length) {
		pt_get_chunk_header(buffer.bytes + at, &chunk);
		chunk_list_add(&stored->trees[PT_FULL_TREE], &chunk,
			       buffer.bytes + at + PT_CHUNK_HEADER_SIZE);
	}
	pt_buffer_free(&buffer);
}

struct unit *source_add_unit(struct source *source, const char *name, const struct tree *tree)
{
	struct unit *unit = &source_new_unit(source, NULL, label_get(LABEL_UNIT, name))->unit;

	unit->finished = true;
	source_extend_unit(source, tree);
	return unit;
}

void source_add_attribute(struct source *source, const struct attribute *attribute)
{
	source->kinds |= 1u << label_kind(attribute->other);
	attributes_add(&source->attributes, attribute);
}

void source_visit_attributes(struct source *source, struct stream *stream, attribute_visitor *visit,
			     void *context)
{
	if (stream != NULL)
		id_table_visit_attributes(stream->ids, source, visit, context);
	for (size_t i = 0; stream == NULL && i < source->attributes.count; i++)
		visit(context, &source->attributes.items[i]);
}

static bool has_warned(const struct source *source, const char *text)
{
	for (size_t i = 0; i < source->warnings.count; i++)
		if (strcmp(source->warnings.items[i].text, text) == 0)
			return true;
	return false;
}

void source_warn(struct source *source, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *cause = xvasprintf(format, arguments);
	va_end(arguments);

	pthread_mutex_lock(&source->warnings_lock);
	if (source->warnings.count <= MAX_WARNINGS && !has_warned(source, cause))
		warnings_add(&source->warnings, source->path, "%s",
			     source->warnings.count < MAX_WARNINGS
				     ? cause
				     : "there are more warnings than are shown");
	pthread_mutex_unlock(&source->warnings_lock);
	free(cause);
}

void source_warn_malformed(struct source *source, const struct pt_chunk *chunk)
{
	source_warn(source, "byte %" PRIu64 ": a chunk breaks the format, and was left out",
		    chunk->offset);
}

const struct warnings *source_warnings(const struct source *source)
{
	return &source->warnings;
}

void source_fail(struct source *source, const char *format, ...)
{
	va_list arguments;

	if (source->failure != NULL)
		return;
	va_start(arguments, format);
	source->failure = xvasprintf(format, arguments);
	va_end(arguments);
}

const char *source_failure(const struct source *source)
{
	return source->failure;
}
