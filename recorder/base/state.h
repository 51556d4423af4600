/*
 * What the parts of the recorder share.
 *
 * One lock guards the recording. A thread's own state needs none: the thread marks itself busy
 * with a plain store and then looks for detours. To work on another thread's state, the holder
 * of the lock sets a detour, makes every core pass a memory barrier, and waits until the thread
 * is not busy. So a start or a stop pays for neither a lock nor a barrier.
 */
#ifndef RECORDER_BASE_STATE_H
#define RECORDER_BASE_STATE_H

#include <pthread.h>
#include <stdatomic.h>

#include "common/format/live/flatten.h"
#include "recorder/base/recording_options.h"
#include "recorder/base/summary.h"
#include "recorder/ptrec.h"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NOT_INLINED __attribute__((noinline))
#define ALWAYS_INLINED inline __attribute__((always_inline))

#define SKIPPED_LABELS 32
#define TITLE_SIZE 256

enum activity {
	THREAD_IDLE,
	THREAD_BUSY,
	THREAD_LOCKING, /* waits for the lock or holds it */
};

/* When a call takes effect. */
enum moment {
	MOMENT_NOW,
	MOMENT_MARK, /* where the last slice ended; no clock is read */
};

/* Reasons why a thread may not take the fast path. */
enum {
	DETOUR_PAUSED = 1 << 0,	  /* another thread is working on its state */
	DETOUR_DETACHED = 1 << 1, /* has no part in a recording */
	DETOUR_GENERAL = 1 << 2,  /* the options or the machine rule the fast path out */
	DETOUR_SKIPPING = 1 << 3, /* has skipped starts whose stops are still to come */
};

/*
 * A slice is the time from one start or stop to the next. A window is a run of slices, up to
 * 1 ms long. CPU time is read once, at its end, and shared among them.
 */
struct window {
	uint64_t last; /* cycles at the last start or stop */
	uint64_t end, long_slice;
	uint32_t touched; /* the first of the nodes with time in it */
	uint32_t tick_retries;
	uint64_t start;
	int64_t cpu, coarse; /* the last readings */
	int64_t unspent;     /* CPU time read but not yet given out; may be negative */
	struct clock_split split;
	double overhead_ns; /* since the last flush */
};

/* Starts that were not recorded, so that their stops are not either. */
struct skipped_starts {
	uint64_t count;
	uint32_t length;
	struct {
		uint32_t label; /* 0 stands for any label that did not fit in this table */
		uint64_t count;
	} labels[SKIPPED_LABELS];
};

/* See subject_cache.h. A zeroed struct is empty. */
struct subject_cache {
	struct cached_subject **buckets;
	struct cached_subject *last; /* found or added; may be NULL */
	size_t bytes;
};

/* A thread's outermost open function, for readings and reports. */
struct open_function {
	uint32_t id;  /* 0 if none */
	bool watched; /* the host reads or prints the figures of single functions */
	uint64_t number;
	struct summary flushed;
	char name[TITLE_SIZE];
};

struct thread {
	_Alignas(64) atomic_int activity;
	atomic_uint detours;
	struct live_region *region;
	uint16_t *buckets; /* finds a node by parent and label */
	uint32_t bucket_mask, capacity;
	struct window window;
	uint32_t fills; /* how often a small tree was nearly full */
	bool cannot_grow;
	int64_t flushed_ns;
	struct skipped_starts skipped;
	struct subject_cache subjects, source_files;
	struct open_function function;
	char *filter_text; /* room to spell a path */

	/* Guarded by the lock. */
	struct thread *next, **link;
	struct open_unit *unit;
	thread_clock clock;
	bool paused;
	bool stuck;	   /* it stayed busy for too long to be paused */
	bool opener;	   /* it called ptrec_open */
	bool in_side_file; /* its region is in the side file, and not in plain memory */
};

struct open_unit {
	struct open_unit *next;
	const struct thread *owner;
	uint32_t number; /* 0 until the unnamed one is used */
	int64_t begun_ns;
	double overhead_ns;
	uint32_t chunks[PT_DETAIL_COUNT];
	bool unsummarised; /* a summary is incomplete, so readers are told to use none */
	struct summary timers, subjects;
	struct summary earlier_timers; /* what `timers` held before it was last written */
	struct pt_buffer includes;     /* a payload, written when the unit ends */
	struct pt_include last_include;
	char name[TITLE_SIZE];
};

/* The first four fields do not change while a thread is attached; the lock guards the rest. */
struct recording {
	struct recording_options options;
	struct clocks clocks;
	struct live_header *header;
	uint32_t generation; /* tells this recording from earlier ones */

	bool on;
	bool barriers;
	pid_t pid;
	struct thread *threads;	 /* all that live, attached or not */
	struct open_unit *units; /* the open ones, oldest first */
	struct open_unit unnamed;
	struct summary totals; /* of timers, since the last clear */
	double overhead_ns;    /* likewise */
	uint32_t subject_count;
	_Atomic uint64_t function_count;
	int64_t swept_ns;

	/* Scratch space. */
	struct pt_buffer buffer;
	struct node_list list;
	struct flattener flattener;
};

struct thread_slot {
	struct thread *thread;
	bool locked;
};

#define HIDDEN __attribute__((visibility("hidden")))
#ifdef __GLIBC__ /* which keeps room for this model in libraries that are loaded late */
#define QUICK_TLS __attribute__((tls_model("initial-exec")))
#else
#define QUICK_TLS
#endif

extern HIDDEN struct recording the_recording;
extern HIDDEN QUICK_TLS _Thread_local struct thread_slot this_thread;

/* Keeps stores to the side file in order, for a reader in another process. */
#define PUBLISH(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELEASE)
#define KEEP_ORDER() atomic_signal_fence(memory_order_seq_cst)

#endif
