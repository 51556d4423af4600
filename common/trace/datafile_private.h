/* The inside of datafiles and traces, for the files of this folder only. */
#ifndef TRACE_DATAFILE_PRIVATE_H
#define TRACE_DATAFILE_PRIVATE_H

#include <pthread.h>
#include <stdatomic.h>

#include "common/chunks/chunk_walk.h"
#include "common/chunks/chunk_zstd.h"
#include "common/steps/build.h"
#include "common/trace/datafile.h"

/* A chunk that is decoded only when a query needs it. */
struct stored_chunk {
	struct pt_chunk header;
	uint8_t *copy; /* of the payload, if it need not be read from the file again */
};

struct chunk_list {
	struct stored_chunk *chunks;
	size_t count, capacity;
};

struct stream {
	uint64_t offset; /* in the file */
	struct id_table *ids;
	struct strings meta;
	struct map units;  /* from a unit's number to its index in the datafile */
	struct map builds; /* likewise */
	bool closed;	   /* its last chunk was found */
};

struct stored_unit {
	struct unit unit;
	struct datafile *datafile;
	struct stream *stream;			  /* NULL where the nodes' ids are labels already */
	struct chunk_list trees[PT_DETAIL_COUNT]; /* a summary is here only if it is whole */
	struct chunk_list includes;
	bool lost_nodes; /* part of the full tree is known to be gone */
	bool has_digest;
	uint64_t digest; /* of its figures, to find copies of a unit that names no process */
	struct open_work *open;
	size_t open_count, open_capacity;
};

struct datafile {
	char *path;
	uint32_t serial; /* no other datafile has it, even after this one is freed */
	atomic_uint references;
	struct datafile_facts facts;
	struct chunk_file
		file; /* with neither bytes nor a descriptor, it is opened again by its path */

	struct stream **streams;
	size_t stream_count, stream_capacity;
	struct stored_unit **units;
	size_t unit_count, unit_capacity;
	struct build **builds;
	size_t build_count, build_capacity;
	uint32_t kinds;		      /* a bit for each label_kind that it names */
	struct attributes attributes; /* from an importer; a stream's stay in the file */

	pthread_mutex_t warnings_lock; /* queries warn from their workers */
	struct warnings warnings;
	char *failure;
};

struct held_build {
	const struct build *build;
	const struct datafile *datafile;
};

struct trace {
	char *name;
	struct datafile **datafiles;
	size_t datafile_count;
	struct stored_unit **units;
	size_t unit_count;
	const struct open_work **open;
	size_t open_count;
	struct held_build *builds;
	size_t build_count;
	uint32_t *runs;
	uint32_t run_count, kinds;
	struct warnings losses, remarks;
	struct strings *warning_lines; /* made again whenever there are more */
	struct attributes *attributes; /* NULL until they are asked for */
};

/* Each leaves out of the trace's list what it holds twice, and says so. */
void copies_drop_units(struct trace *trace);
void builds_drop_copies(struct trace *trace);

typedef void attribute_visitor(void *context, const struct attribute *attribute);

/* Those of one stream, or with NULL those that an importer gave. */
void datafile_visit_attributes(struct datafile *datafile, struct stream *stream,
			       attribute_visitor *visit, void *context);
/* An unfinished unit with no figures. */
struct stored_unit *datafile_new_unit(struct datafile *datafile, struct stream *stream,
				      label_id name);
/* A zeroed entry for the caller to fill, but for its `unit`. */
struct open_work *stored_unit_add_open(struct stored_unit *stored);
/* With `payload`, keeps a copy of it. */
void chunk_list_add(struct chunk_list *list, const struct pt_chunk *header, const uint8_t *payload);
void chunk_list_free(struct chunk_list *list);

/*
 * Reads one datafile's stored chunks, on one thread. Starts as { .datafile = ...,
 * .scratch = ... }.
 */
struct chunk_fetch {
	struct datafile *datafile;
	struct chunk_scratch *scratch;
	bool opened;
	int fd;
};

/* If the payload is no longer sound, warns and gives a cursor that has failed. */
struct pt_cursor chunk_fetch_payload(struct chunk_fetch *fetch, const struct stored_chunk *chunk);
void chunk_fetch_end(struct chunk_fetch *fetch);
/* For a payload that passed its checksum but breaks the format. */
void datafile_warn_malformed(struct datafile *datafile, const struct pt_chunk *chunk);

#endif
