#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/trace/datafile_private.h"
#include "common/trace/id_table.h"
#include "common/tree/tree_encode.h"

#define MAX_WARNINGS 1000

struct datafile *datafile_new(const char *path)
{
	static atomic_uint last_serial;
	struct datafile *datafile = xcalloc(1, sizeof(*datafile));

	datafile->serial = ++last_serial;
	datafile->path = xstrdup(path);
	datafile->file.fd = -1;
	atomic_init(&datafile->references, 1);
	pthread_mutex_init(&datafile->warnings_lock, NULL);
	return datafile;
}

struct datafile *datafile_retain(struct datafile *datafile)
{
	atomic_fetch_add(&datafile->references, 1);
	return datafile;
}

static void free_unit(struct stored_unit *stored)
{
	for (size_t i = 0; i < PT_DETAIL_COUNT; i++)
		chunk_list_free(&stored->trees[i]);
	chunk_list_free(&stored->includes);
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
	map_free(&stream->builds);
	free(stream);
}

void datafile_release(struct datafile *datafile)
{
	if (datafile == NULL || atomic_fetch_sub(&datafile->references, 1) > 1)
		return;
	for (size_t i = 0; i < datafile->unit_count; i++)
		free_unit(datafile->units[i]);
	for (size_t i = 0; i < datafile->stream_count; i++)
		free_stream(datafile->streams[i]);
	for (size_t i = 0; i < datafile->build_count; i++)
		build_free(datafile->builds[i]);
	free(datafile->builds);
	datafile_close_file(datafile);
	free(datafile->file.bytes);
	free(datafile->file.tail);
	free(datafile->units);
	free(datafile->streams);
	attributes_free(&datafile->attributes);
	warnings_free(&datafile->warnings);
	pthread_mutex_destroy(&datafile->warnings_lock);
	free(datafile->failure);
	free(datafile->path);
	free(datafile);
}

const char *datafile_path(const struct datafile *datafile)
{
	return datafile->path;
}

size_t datafile_unit_count(const struct datafile *datafile)
{
	return datafile->unit_count;
}

bool datafile_is_empty(const struct datafile *datafile)
{
	return datafile->unit_count == 0 && datafile->build_count == 0;
}

struct datafile_facts *datafile_facts(struct datafile *datafile)
{
	return &datafile->facts;
}

void datafile_close_file(struct datafile *datafile)
{
	if (datafile->file.fd != -1)
		close(datafile->file.fd);
	datafile->file.fd = -1;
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

struct stored_unit *datafile_new_unit(struct datafile *datafile, struct stream *stream,
				      label_id name)
{
	struct stored_unit *stored = xcalloc(1, sizeof(*stored));

	stored->unit.name = name;
	stored->unit.file = datafile->path;
	stored->datafile = datafile;
	stored->stream = stream;
	RESERVE(datafile->units, datafile->unit_capacity, datafile->unit_count + 1);
	datafile->units[datafile->unit_count++] = stored;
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
	struct datafile *datafile = context;

	datafile->kinds |= 1u << label_kind(label);
	if (label_group(label) != LABEL_NONE)
		datafile->kinds |= 1u << LABEL_GROUP;
	return label;
}

void datafile_extend_unit(struct datafile *datafile, const struct tree *tree)
{
	struct stored_unit *stored = datafile->units[datafile->unit_count - 1];
	struct pt_buffer buffer = { 0 };
	struct pt_chunk chunk = { 0 };

	if (tree->too_deep)
		datafile_fail(datafile, "timers are nested more than %d deep", PT_MAX_DEPTH);
	tree_encode(tree,
		    &(struct tree_encoding){ &buffer, PT_FULL_TREE, 0, label_as_id, datafile });
	pt_seal(&buffer, 0);
	for (size_t at = 0; at < buffer.length; at += PT_CHUNK_HEADER_SIZE + chunk.length) {
		pt_get_chunk_header(buffer.bytes + at, &chunk);
		chunk_list_add(&stored->trees[PT_FULL_TREE], &chunk,
			       buffer.bytes + at + PT_CHUNK_HEADER_SIZE);
	}
	pt_buffer_free(&buffer);
}

struct unit *datafile_add_unit(struct datafile *datafile, const char *name, const struct tree *tree)
{
	struct unit *unit = &datafile_new_unit(datafile, NULL, label_get(LABEL_UNIT, name))->unit;

	unit->finished = true;
	datafile_extend_unit(datafile, tree);
	return unit;
}

struct open_work *datafile_add_open_work(struct datafile *datafile)
{
	struct stored_unit *stored = datafile->units[datafile->unit_count - 1];

	stored->unit.finished = false;
	return stored_unit_add_open(stored);
}

void datafile_add_build(struct datafile *datafile, struct build *build)
{
	build_finish(build);
	datafile->kinds |= 1u << LABEL_STEP;
	RESERVE(datafile->builds, datafile->build_capacity, datafile->build_count + 1);
	datafile->builds[datafile->build_count++] = build;
}

void datafile_add_attribute(struct datafile *datafile, const struct attribute *attribute)
{
	datafile->kinds |= 1u << label_kind(attribute->other);
	attributes_add(&datafile->attributes, attribute);
}

void datafile_visit_attributes(struct datafile *datafile, struct stream *stream,
			       attribute_visitor *visit, void *context)
{
	if (stream != NULL)
		id_table_visit_attributes(stream->ids, datafile, visit, context);
	for (size_t i = 0; stream == NULL && i < datafile->attributes.count; i++)
		visit(context, &datafile->attributes.items[i]);
}

static bool has_warned(const struct datafile *datafile, const char *text)
{
	for (size_t i = 0; i < datafile->warnings.count; i++)
		if (strcmp(datafile->warnings.items[i].text, text) == 0)
			return true;
	return false;
}

void datafile_warn(struct datafile *datafile, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *cause = xvasprintf(format, arguments);
	va_end(arguments);

	pthread_mutex_lock(&datafile->warnings_lock);
	if (datafile->warnings.count <= MAX_WARNINGS && !has_warned(datafile, cause))
		warnings_add(&datafile->warnings, datafile->path, "%s",
			     datafile->warnings.count < MAX_WARNINGS
				     ? cause
				     : "there are more warnings than are shown");
	pthread_mutex_unlock(&datafile->warnings_lock);
	free(cause);
}

void datafile_warn_malformed(struct datafile *datafile, const struct pt_chunk *chunk)
{
	datafile_warn(datafile, "byte %" PRIu64 ": a chunk breaks the format, and was left out",
		      chunk->offset);
}

const struct warnings *datafile_warnings(const struct datafile *datafile)
{
	return &datafile->warnings;
}

void datafile_fail(struct datafile *datafile, const char *format, ...)
{
	va_list arguments;

	if (datafile->failure != NULL)
		return;
	va_start(arguments, format);
	datafile->failure = xvasprintf(format, arguments);
	va_end(arguments);
}

const char *datafile_failure(const struct datafile *datafile)
{
	return datafile->failure;
}
