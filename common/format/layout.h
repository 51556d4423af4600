/*
 * The constants of the .pt format, which pt(5) describes in full.
 *
 *	file   = stream...
 *	stream = magic[8] version:u32 chunk...
 *	chunk  = mark:u8 tag:u8 flags:u16 owner:u32 position:u32 length:u32
 *	         payload_crc:u32 header_crc:u32 payload[length]
 *
 * `position` is the chunk's distance from the start of its stream. It lets a reader that has
 * skipped damage tell whether the next sound chunk still belongs with the names it has read.
 */
#ifndef FORMAT_LAYOUT_H
#define FORMAT_LAYOUT_H

#include <stdbool.h>
#include <stdint.h>

#include "common/format/figures.h"

#define PT_MAGIC "\x89PTR\r\n\x1a\n"
#define PT_MAGIC_SIZE 8
#define PT_VERSION 1
#define PT_STREAM_HEADER_SIZE 12
#define PT_CHUNK_MARK 0xc7
#define PT_CHUNK_HEADER_SIZE 24

#define PT_MAX_DEPTH 65535	   /* labels on one path */
#define PT_MAX_STRING (1u << 20)   /* bytes */
#define PT_MAX_PAYLOAD (64u << 20) /* bytes, before or after compression */
#define PT_MAX_PACKING 1000	   /* times smaller that compression may make a payload */
#define PT_MAX_CHUNK_NODES (1u << 20)
#define PT_MAX_ID 0x7fffffffu
#define PT_MAX_RUN 65535
#define PT_MAX_META 1000 /* keys of a stream or a unit */

/* `owner` is a unit's number, from 1 in each stream, unless a line says otherwise. */
enum pt_tag {
	PT_TAG_META = 'M',     /* pairs of strings; owner 0 is for all units of the stream */
	PT_TAG_TIMERS = 'T',   /* names of timers and counters; owner has a bit for each kind */
	PT_TAG_SUBJECTS = 'S', /* names of functions, headers and templates; likewise */
	PT_TAG_MORE_SUBJECTS = 'D', /* names of the kinds that the first release lacked; likewise */
	PT_TAG_ATTRIBUTES = 'A',    /* a list of struct pt_attribute; owner 0 */
	PT_TAG_UNIT = 'U',  /* run and name; before the unit's other chunks; again to rename */
	PT_TAG_NODES = 'N', /* a tree of additions to the unit */
	PT_TAG_TIMER_SUMMARY = 't',   /* the same additions with the subjects spliced out */
	PT_TAG_SUBJECT_SUMMARY = 's', /* and with the timers spliced out */
	PT_TAG_INCLUDES = 'G',	      /* the unit's include graph: a list of struct pt_include */
	PT_TAG_UNIT_END = 'E',	      /* struct pt_unit_end */
	PT_TAG_LOSS = 'L',   /* a count and a text, to be shown as a warning; owner may be 0 */
	PT_TAG_OPEN = 'O',   /* struct pt_open */
	PT_TAG_MERGED = 'I', /* the units are copied from other files; owner 0 */
	PT_TAG_BUILD = 'B',  /* in these three the owner is a build's number, from 1 */
	PT_TAG_STEPS = 'P',
	PT_TAG_BUILD_LOSSES = 'F',
	PT_TAG_STREAM_END = 'Z', /* empty; owner 0 */
};

enum {
	PT_FLAG_REQUIRED = 1 << 0, /* a reader that does not know the tag must refuse the file */
	PT_FLAG_ZSTD = 1 << 1,
};

/* Timers and counters share one series of ids in a stream; subjects have another. Both from 1. */
enum pt_kind {
	PT_TIMER,
	PT_COUNTER,
	PT_FUNCTION,
	PT_HEADER,
	PT_TEMPLATE,
	PT_DECLARATION, /* at file scope: an initializer, a static_assert */
	PT_SOURCE_FILE, /* has a subject's id, but only attributes refer to it */
	PT_KIND_COUNT,
};

/* The three trees of a unit. A summary keeps the root of an aside whatever its kind. */
enum pt_detail {
	PT_FULL_TREE,
	PT_TIMERS_ONLY,
	PT_SUBJECTS_ONLY,
	PT_DETAIL_COUNT,
};

/* Keys of metadata that ptview understands. Any other key is kept and shown. */
#define PT_META_PRODUCER "producer" /* what wrote the figures: "libptrec 1.0.0" */
#define PT_META_COMPILER "compiler" /* "GCC 12.2.0" */
#define PT_META_COMMAND "command"
#define PT_META_FLAGS "flags" /* the options of the command, without its file names */
#define PT_META_DIRECTORY "directory"
#define PT_META_START "start" /* ISO 8601, UTC */
#define PT_META_PID "pid"
#define PT_META_FAILED "failed"		/* why, if the compile did: "the source has errors" */
#define PT_META_INVOCATION "invocation" /* the same for all compilers that one command started */
#define PT_META_CLOCK "clock"		/* the method; two sides that differ in it get a warning */
#define PT_META_THREADS "threads"	/* how many are added up in an imported unit, if several */
#define PT_META_GRANULARITY "granularity_ns" /* shorter spans may have been dropped */
#define PT_META_OVERHEAD "overhead_ns"	     /* the recorder's estimate of its own cost in a unit */

/* The counter that holds a function's size. */
#define PT_COUNTER_SIZE "size"
/* The counter at a unit's root that holds the peak memory of its process, in bytes. */
#define PT_COUNTER_PEAK "ptview.peak_bytes"

/* What an attribute says. A reader keeps the keys that it does not know. */
enum pt_attribute_key {
	PT_DEFINED_AT = 1,     /* `other` is a source file, and `number` a line in it or 0 */
	PT_DEFINED_LOCALLY_AT, /* the same, for a name that other files may reuse, as if static */
	PT_RELATIVE_TO, /* of a source file: `other` is the directory that its name starts from */
	PT_ONLY_DIRECTIVES, /* of a source file, which is also `other`: it has no code of its own */
	PT_IMPLICIT_FUNCTION, /* of a template's instance: `number` is 1 if it is inline, or 0 */
	PT_REQUESTED_AT, /* of an instance: `other` is the header that asked for it, at `number` */
};

/* A fact about a subject. A subject may have several with one key. */
struct pt_attribute {
	uint32_t subject, key;
	uint32_t other; /* an id in the subjects' series */
	uint32_t number;
};

#define PT_MAX_WRITTEN_PARTS 7

/* An #include that the preprocessor met, whether or not a guard then skipped the header. */
struct pt_include {
	uint32_t includer; /* a header's id, or 0 for the unit's own file */
	uint32_t header;
	uint32_t line;	       /* 0 if the command line asked for it */
	uint8_t written_parts; /* the directive spells this many last parts of the path; 0: unknown
				*/
	bool angled;
	bool in_system_header; /* the compiler takes the includer for one, as after -isystem */
};

struct pt_count {
	uint32_t counter;
	int64_t value;
};

/* A chunk lists its nodes in preorder. The first is the root: depth 0, and no label. */
struct pt_node {
	uint32_t depth;
	uint32_t id;
	bool subject; /* which series `id` is from */
	bool aside;   /* this node begins a branch that overlaps the rest */
	uint32_t count_count;
	const struct pt_count *counts;
	struct figures self;
};

struct pt_unit_end {
	uint32_t chunks[PT_DETAIL_COUNT]; /* how many were written; 0 for a summary left out */
	struct figures whole; /* wall time, and the process's CPU time where nodes have none */
};

/* What one thread had running when its recording broke off. */
struct pt_open {
	int64_t for_ns;		   /* since its last start or stop; -1 if unknown */
	const char *function;	   /* "" if none */
	const char *const *timers; /* outermost first */
	uint32_t timer_count;
};

/* The first byte of a node. */
enum {
	PT_NODE_CHILD = 0, /* of the node before */
	PT_NODE_SIBLING = 1,
	PT_NODE_UNCLE = 2,
	PT_NODE_DEPTH = 3,	/* the depth follows */
	PT_NODE_PLACE = 3,	/* mask of those four */
	PT_NODE_LABEL = 1 << 2, /* else as predicted */
	PT_NODE_CALLS = 1 << 3, /* else 1 */
	PT_NODE_WAIT = 1 << 4,	/* elapsed less CPU time; else 0 */
	PT_NODE_SHARE = 1 << 5, /* system time in 255ths of CPU time; else the label's last share */
	PT_NODE_SYSTEM = 1 << 6, /* system time itself, where no share gives it */
	PT_NODE_MORE = 1 << 7,	 /* a byte of the flags below follows */
};

enum {
	PT_MORE_MASKS = 1 << 0, /* known and missing, where they differ from the node before */
	PT_MORE_ASIDE = 1 << 1,
	PT_MORE_MEMORY = 1 << 2, /* else 0 */
	PT_MORE_COUNTS = 1 << 3,
	PT_MORE_USER = 1 << 4, /* else CPU less system time, which a partial sum may not be */
	PT_MORE_ALL = (1 << 5) - 1,
};

#define PT_SHARE_WHOLE 255
#define PT_SLOTS 1024

/* What writer and reader both remember of the nodes so far in a chunk. Starts zeroed. */
struct pt_history {
	uint64_t next_code[PT_SLOTS]; /* the label code that last followed a label of this slot */
	uint8_t share[PT_SLOTS];
	uint32_t slot, depth; /* of the node before */
	uint32_t subject;     /* the last subject's id */
	uint8_t known, missing;
};

static inline uint32_t pt_slot(uint32_t id, bool subject)
{
	return subject ? 0 : id % PT_SLOTS;
}

/* The system time that costs no more than a byte to store: `share` 255ths of `cpu`. */
static inline int64_t pt_share_of(int64_t cpu, uint8_t share)
{
	return cpu / PT_SHARE_WHOLE * share + cpu % PT_SHARE_WHOLE * share / PT_SHARE_WHOLE;
}

#endif
