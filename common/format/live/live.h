/*
 * The side file: what a recording process has not yet written to its trace. The process maps it
 * and keeps its working trees there, so nothing that was measured dies with the process. It is in
 * the machine's own byte order. Needs only libc.
 *
 *	file = struct live_header, struct live_region...	each padded to whole pages
 *
 * The first `length` bytes of the stream and the side file never hold the same figure. Before a
 * region is written its `spent_at` is set to what `length` will be; the one store to `length`
 * then moves the figures from one to the other, wherever the process is killed.
 *
 * A killed process leaves the file behind, so every version must stay readable. Any change to
 * the layout or its meaning needs a new version.
 *
 *	1	the first release
 *	2	adds declarations, source files and attributes; the structs are the same
 */
#ifndef LIVE_LIVE_H
#define LIVE_LIVE_H

#include "common/format/encode.h"

#define LIVE_VERSION 2
/* "\x89PTLIVE" from the lowest byte up. The highest byte is '0' plus the version. */
#define LIVE_SIGNATURE UINT64_C(0x4556494c545089)
#define LIVE_MAGIC (LIVE_SIGNATURE | (uint64_t)('0' + LIVE_VERSION) << 56)
#define LIVE_NAMES_SIZE 32000
#define LIVE_MAX_NODES 32768
#define LIVE_MAX_TIMERS (1u << 22)
#define LIVE_UNNAMED_UNIT "[unnamed]"
#define LIVE_PARTS_SUFFIX ".parts" /* the directory of second writers, beside a trace */

/* A label is an enum pt_kind, a flag and an id. A timer's label is its id. */
#define LIVE_KIND_SHIFT 29
#define LIVE_KIND_MASK (7u << LIVE_KIND_SHIFT)
#define LIVE_UNFOCUSED (1u << 28) /* a function that keeps only its total */
#define LIVE_ID_MASK (LIVE_UNFOCUSED - 1)

static inline uint32_t live_label(enum pt_kind kind, uint32_t id)
{
	return (uint32_t)kind << LIVE_KIND_SHIFT | id;
}

static inline enum pt_kind live_kind(uint32_t label)
{
	return (enum pt_kind)(label >> LIVE_KIND_SHIFT);
}

enum {
	LIVE_HIDDEN = 1 << 0, /* left out by a filter or the focus: its time goes to its parent */
	LIVE_MUTED = 1 << 1,  /* in an unfocused function */
	LIVE_IN_FUNCTION = 1 << 2,
};

/* One cache line. The root is node 0, and a parent comes before its children. */
struct live_node {
	uint32_t label;
	uint16_t parent, depth;
	uint16_t next_in_bucket;
	uint16_t next_touched; /* 0 if it has no time in this window */
	uint32_t flags;
	int64_t calls;	 /* or a counter's value */
	uint64_t window; /* cycles that are not yet in `elapsed` */
	int64_t elapsed, cpu, memory;
	float user_ticks, system_ticks; /* in nanoseconds; only their ratio and size matter */
};

struct live_ticks {
	double user, system;
};

/* One thread's tree. */
struct live_region {
	uint32_t size;	  /* bytes */
	uint32_t count;	  /* of nodes; 0 if no thread uses the region */
	uint32_t current; /* the innermost open node */
	uint32_t unit;	  /* 0 for the unnamed one */
	uint64_t spent_at;
	int64_t settled_ns; /* CLOCK_MONOTONIC when the window began */
	int64_t moved_ns;   /* and of the last start or stop, to within a window */
	struct live_ticks ticks;
	uint8_t missing; /* clocks that could not be read for a time */
	uint8_t guest;	 /* in another's unit, so waiting outside every timer is not counted */
	uint8_t worked;	 /* has written nodes in this unit */
	_Alignas(64) struct live_node nodes[];
};

struct live_header {
	uint64_t magic;
	uint64_t stream_start; /* the offset of the stream in the trace */
	uint64_t length;       /* of the stream so far */
	uint64_t resets;       /* rises before nodes move, so that a reader can try again */
	uint32_t size;	       /* bytes */
	int32_t pid;
	uint8_t opening[PT_CHUNK_HEADER_SIZE]; /* of the stream's first chunk, to recognise it */
	float ns_per_cycle;
	float enough_ticks; /* nanoseconds of ticks that give a ratio worth using */
	uint32_t known;	    /* figures that are being measured */
	uint32_t unit_count, unnamed_unit;
	uint32_t names_length;
	char names[LIVE_NAMES_SIZE];
};

/*
 * `names` holds the names and attributes that are not yet written, in any order and unaligned:
 *
 *	name      = label:u32 group NUL name NUL
 *	attribute = struct pt_attribute, with all the bits of LIVE_KIND_MASK set in `subject`
 */

/* Is there anything to write? A thread that only stands by has no part in a unit. */
static inline bool live_has_work(const struct live_region *region)
{
	return region->count > 1 || region->worked || (region->unit != 0 && !region->guest);
}

/* Whether `names` can be read without going past its end. */
bool live_names_are_sound(const struct live_header *header);
/* Adds the chunks for the header's names and attributes. */
void live_put_names(const struct live_header *header, struct pt_buffer *buffer);

/* "DIR/.NAME.live" for "DIR/NAME", from malloc; NULL if out of memory. */
char *live_path(const char *trace_path);
bool live_is_side_file(const char *name);

/* 0 if this is no side file's magic. */
unsigned live_version(uint64_t magic);
/* The version of a trace's side file, if that is too new to be read; else 0. */
unsigned live_later_version(const char *trace_path);

#endif
