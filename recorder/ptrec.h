/*
 * libptrec records where a compiler spends its time, for ptview(1). See ptrec(3).
 *
 *	ptrec_open(NULL);			records only if $PTREC_OUT is set
 *	ptrec_unit_begin("main.c");
 *	ptrec_function_begin("main");
 *	{ PTREC_SCOPE("backend", "regalloc"); ... }
 *	ptrec_function_end();
 *	ptrec_unit_end();
 *	ptrec_close();
 *
 * Any thread may make any call. Open timers and subjects belong to the thread that opened them.
 * Strings are copied. While off, the calls that record do nothing. Misuse is counted in the trace
 * and harms nothing. Only a call that returns -1 changes errno.
 *
 * For C99 and C++; the classes need C++11. Define PTREC_DISABLE to compile every call away.
 */
#ifndef PTREC_H
#define PTREC_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PTREC_API __attribute__((visibility("default")))

#define PTREC_MAX_DEPTH 16000 /* open timers and subjects of one thread; more are skipped */
#define PTREC_MAX_NAME 65536  /* bytes; longer names are cut */

/* Handles last as long as the process, across open and close. 0 and NULL do nothing. */
typedef uint32_t ptrec_timer;
typedef uint32_t ptrec_counter;
typedef struct ptrec_subject ptrec_subject;

/* ---- Recording ---- */

/*
 * Starts a recording, after closing any earlier one. Returns 0, or -1 and errno. A file is
 * replaced; a folder gets a new file; NULL means $PTREC_OUT, and stays off if that is unset.
 * If another process is writing the file, this one records in the folder PATH.parts, and its trace
 * is added to the file when both have closed.
 */
PTREC_API int ptrec_open(const char *path);

enum {
	PTREC_OPEN_APPEND = 1 << 0,    /* keep what the file holds */
	PTREC_OPEN_EXCLUSIVE = 1 << 1, /* fail with EBUSY if another process is writing it */
};

PTREC_API int ptrec_open_with(const char *path, unsigned flags);
/* Returns 0, or -1 and errno for the first failure, that of the open included. Also runs at exit.
 */
PTREC_API int ptrec_close(void);
/* The absolute path being written, until ptrec_close; NULL while off. */
PTREC_API const char *ptrec_path(void);

/*
 * Sets an option for later recordings, in place of its variable: "clock" for $PTREC_CLOCK, and
 * likewise "append", "filter", "focus", "memory", "report", "report_file" and "report_layout".
 * NULL goes back to the variable. Returns 0, or -1 and EINVAL, ENOMEM, or EBUSY while recording.
 */
PTREC_API int ptrec_set(const char *option, const char *value);

/* Describes the whole recording, or the thread's unit. A later value replaces an earlier one. */
PTREC_API void ptrec_meta(const char *key, const char *value);
PTREC_API void ptrec_unit_meta(const char *key, const char *value);

/* ---- Timers ---- */

/* The same names give the same timer. `group` may be NULL. Works while off; 0 on failure. */
PTREC_API ptrec_timer ptrec_timer_get(const char *group, const char *name);
/* The same for a static table: fills `timers` from `names`. */
PTREC_API void ptrec_timer_table(const char *group, const char *const *names, size_t count,
				 ptrec_timer *timers);

/* Timers nest, and may recurse. Stopping an outer one leaves the inner ones running. */
PTREC_API void ptrec_start(ptrec_timer timer);
PTREC_API void ptrec_stop(ptrec_timer timer);
/* Stops one and starts the other on one reading of the clock. Either may be 0. */
PTREC_API void ptrec_switch(ptrec_timer from, ptrec_timer to);

struct ptrec_figures {
	int64_t elapsed_ns, user_ns, system_ns, memory_bytes;
};

/* Records one call that was measured by other means, such as the time before the open. */
PTREC_API void ptrec_add(ptrec_timer timer, struct ptrec_figures figures);

/* How many timers and subjects this thread has open. */
PTREC_API unsigned ptrec_depth(void);
/* Stops the innermost of them until `depth` are left, as after a longjmp. */
PTREC_API void ptrec_unwind(unsigned depth);

/* ---- Units and subjects ---- */

/* A thread with no unit of its own records into the oldest open unit, else an unnamed one. */
PTREC_API void ptrec_unit_begin(const char *name);
/* Ends this thread's unit. Timers that still run go on outside it. */
PTREC_API void ptrec_unit_end(void);
PTREC_API void ptrec_unit_rename(const char *name);

/* Charges time to a function, best named by its symbol. An end closes the innermost of its kind. */
PTREC_API void ptrec_function_begin(const char *name);
/* With the host's own sequence number for "focus"; else functions count from 1 as they begin. */
PTREC_API void ptrec_function_begin_numbered(const char *name, uint64_t number);
PTREC_API void ptrec_function_end(void);
PTREC_API void ptrec_header_begin(const char *name);
PTREC_API void ptrec_header_end(void);
PTREC_API void ptrec_template_begin(const char *name);
PTREC_API void ptrec_template_end(void);

enum ptrec_kind {
	PTREC_KIND_FUNCTION,
	PTREC_KIND_HEADER,
	PTREC_KIND_TEMPLATE,
};

/* A subject to enter many times with no look-up. Works while off; NULL on failure. */
PTREC_API ptrec_subject *ptrec_subject_new(enum ptrec_kind kind, const char *name);
/* Also renames the time that it already has in this recording. */
PTREC_API void ptrec_subject_rename(ptrec_subject *subject, const char *name);
/* Each entry counts as a call; a resumption does not. Leaving works like ptrec_stop. */
PTREC_API void ptrec_subject_enter(ptrec_subject *subject);
PTREC_API void ptrec_subject_resume(ptrec_subject *subject);
PTREC_API void ptrec_subject_leave(ptrec_subject *subject);
/* Its figures stay in the trace. */
PTREC_API void ptrec_subject_free(ptrec_subject *subject);

/* ---- Counters and memory: both go to this thread's innermost timer or subject ---- */

/* ptview plots time against the counter "size" of each function. Works while off. */
PTREC_API ptrec_counter ptrec_counter_get(const char *name);
PTREC_API void ptrec_count(ptrec_counter counter, int64_t amount);
/* Bytes that the host's own allocator gave out, or took back if negative. */
PTREC_API void ptrec_memory(int64_t bytes);

/* ---- Reading and printing, running timers included. None of this changes the trace. ---- */

enum ptrec_extent {
	PTREC_IN_PROCESS,  /* all threads, since the open or the last clear */
	PTREC_IN_UNIT,	   /* all threads, in this thread's unit */
	PTREC_IN_FUNCTION, /* this thread, in its outermost open function */
};

struct ptrec_reading {
	int64_t calls;
	struct ptrec_figures total; /* with inner timers; counted once under recursion */
	struct ptrec_figures self;
};

/* All zero while off. */
PTREC_API struct ptrec_reading ptrec_read(ptrec_timer timer, enum ptrec_extent extent);
/* These start PTREC_IN_PROCESS afresh: for one timer, one group (NULL: no group), or all. */
PTREC_API void ptrec_clear(ptrec_timer timer);
PTREC_API void ptrec_clear_group(const char *group);
PTREC_API void ptrec_clear_all(void);

enum {
	PTREC_PRINT_TREE = 1 << 0,   /* by path; the default */
	PTREC_PRINT_FLAT = 1 << 1,   /* by name */
	PTREC_PRINT_GROUPS = 1 << 2, /* a table for each group */
	PTREC_PRINT_RESET = 1 << 3,  /* then clear what was printed; for PTREC_IN_PROCESS */
};

/* A NULL stream means the option "report_file". Returns 0, also while off, or -1 and errno. */
PTREC_API int ptrec_print(FILE *stream, enum ptrec_extent extent, unsigned flags);
/* The table of one group, in the process. Of the flags, only PTREC_PRINT_RESET applies. */
PTREC_API int ptrec_print_group(FILE *stream, const char *group, unsigned flags);

/* ---- Macros. Names that end in an underscore are not for direct use. ---- */

#define PTREC_INLINE_ static inline __attribute__((always_inline, unused))
#define PTREC_JOIN_(left, right) left##right
#define PTREC_LOCAL_(stem, number) PTREC_JOIN_(stem, number)

#ifndef PTREC_DISABLE

PTREC_API extern int ptrec_recording_;

/* Is a recording open? Worth asking before a name is built only to be recorded. */
#define ptrec_is_on() (__atomic_load_n(&ptrec_recording_, __ATOMIC_RELAXED) != 0)

/* Each times the rest of its block. `group` and `name` are string literals, looked up once. */
#define PTREC_SCOPE(group, name) PTREC_SCOPE_IF(1, group, name)
#define PTREC_SCOPE_IF(enabled, group, name)                                                       \
	PTREC_SCOPE_CACHED_(enabled, group, name, PTREC_LOCAL_(ptrec_cache_, __COUNTER__))
#define PTREC_SCOPE_TIMER(timer)                                                                   \
	__attribute__((cleanup(ptrec_scope_end_), unused)) const ptrec_timer PTREC_LOCAL_(         \
		ptrec_scope_, __COUNTER__) = ptrec_scope_begin_(timer)
/* Charges the rest of its block to a function. */
#define PTREC_FUNCTION(name)                                                                       \
	__attribute__((cleanup(ptrec_marker_end_), unused)) const int PTREC_LOCAL_(                \
		ptrec_marker_, __COUNTER__) = ptrec_marker_begin_(name)

#define PTREC_SCOPE_CACHED_(enabled, group, name, cache)                                           \
	static ptrec_timer cache;                                                                  \
	PTREC_SCOPE_TIMER((enabled) && ptrec_is_on() ? ptrec_cached_(&(cache), group, name) : 0)

/* While off, a start or a stop costs a test and no call. */
#define ptrec_start(timer) ((void)ptrec_scope_begin_(timer))
#define ptrec_stop(timer) ptrec_stop_if_on_(timer)

PTREC_INLINE_ ptrec_timer ptrec_scope_begin_(ptrec_timer timer)
{
	if (!ptrec_is_on())
		return 0;
	(ptrec_start)(timer);
	return timer;
}

PTREC_INLINE_ void ptrec_stop_if_on_(ptrec_timer timer)
{
	if (ptrec_is_on())
		(ptrec_stop)(timer);
}

PTREC_INLINE_ void ptrec_scope_end_(const ptrec_timer *timer)
{
	if (*timer != 0)
		(ptrec_stop)(*timer);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the atomic store writes through it */
PTREC_INLINE_ ptrec_timer ptrec_cached_(ptrec_timer *cache, const char *group, const char *name)
{
	ptrec_timer timer = __atomic_load_n(cache, __ATOMIC_ACQUIRE);

	if (__builtin_expect(timer == 0, 0)) {
		timer = ptrec_timer_get(group, name);
		__atomic_store_n(cache, timer, __ATOMIC_RELEASE);
	}
	return timer;
}

PTREC_INLINE_ int ptrec_marker_begin_(const char *name)
{
	if (!ptrec_is_on())
		return 0;
	ptrec_function_begin(name);
	return 1;
}

PTREC_INLINE_ void ptrec_marker_end_(const int *begun)
{
	if (*begun)
		ptrec_function_end();
}

#else /* PTREC_DISABLE: arguments are not evaluated, yet count as used, and nothing is linked */

#define PTREC_SKIP_(argument) ((void)(0 && ((void)(argument), 0)))
#define PTREC_SKIP2_(first, second) ((void)(0 && ((void)(first), (void)(second), 0)))

/* Functions, as a bare constant would draw a warning where the result is ignored. */
PTREC_INLINE_ int ptrec_zero_(void)
{
	return 0;
}

PTREC_INLINE_ uint32_t ptrec_no_handle_(void)
{
	return 0;
}

PTREC_INLINE_ const char *ptrec_no_path_(void)
{
	return NULL;
}

PTREC_INLINE_ ptrec_subject *ptrec_no_subject_(void)
{
	return NULL;
}

PTREC_INLINE_ struct ptrec_reading ptrec_no_reading_(void)
{
	const struct ptrec_reading reading = { 0, { 0, 0, 0, 0 }, { 0, 0, 0, 0 } };

	return reading;
}

#define ptrec_is_on() 0
#define PTREC_SCOPE(group, name) PTREC_SKIP2_(group, name)
#define PTREC_SCOPE_IF(enabled, group, name) (PTREC_SKIP_(enabled), PTREC_SKIP2_(group, name))
#define PTREC_SCOPE_TIMER(timer) PTREC_SKIP_(timer)
#define PTREC_FUNCTION(name) PTREC_SKIP_(name)

#define ptrec_open(path) (PTREC_SKIP_(path), ptrec_zero_())
#define ptrec_open_with(path, flags) (PTREC_SKIP2_(path, flags), ptrec_zero_())
#define ptrec_close() ptrec_zero_()
#define ptrec_path() ptrec_no_path_()
#define ptrec_set(option, value) (PTREC_SKIP2_(option, value), ptrec_zero_())
#define ptrec_meta(key, value) PTREC_SKIP2_(key, value)
#define ptrec_unit_meta(key, value) PTREC_SKIP2_(key, value)
#define ptrec_timer_get(group, name) (PTREC_SKIP2_(group, name), ptrec_no_handle_())
#define ptrec_timer_table(group, names, count, timers)                                             \
	(PTREC_SKIP2_(group, names), PTREC_SKIP2_(count, timers))
#define ptrec_start(timer) PTREC_SKIP_(timer)
#define ptrec_stop(timer) PTREC_SKIP_(timer)
#define ptrec_switch(from, to) PTREC_SKIP2_(from, to)
#define ptrec_add(timer, ...) PTREC_SKIP2_(timer, (__VA_ARGS__))
#define ptrec_depth() ptrec_no_handle_()
#define ptrec_unwind(depth) PTREC_SKIP_(depth)
#define ptrec_unit_begin(name) PTREC_SKIP_(name)
#define ptrec_unit_end() ((void)0)
#define ptrec_unit_rename(name) PTREC_SKIP_(name)
#define ptrec_function_begin(name) PTREC_SKIP_(name)
#define ptrec_function_begin_numbered(name, number) PTREC_SKIP2_(name, number)
#define ptrec_function_end() ((void)0)
#define ptrec_header_begin(name) PTREC_SKIP_(name)
#define ptrec_header_end() ((void)0)
#define ptrec_template_begin(name) PTREC_SKIP_(name)
#define ptrec_template_end() ((void)0)
#define ptrec_subject_new(kind, name) (PTREC_SKIP2_(kind, name), ptrec_no_subject_())
#define ptrec_subject_rename(subject, name) PTREC_SKIP2_(subject, name)
#define ptrec_subject_enter(subject) PTREC_SKIP_(subject)
#define ptrec_subject_resume(subject) PTREC_SKIP_(subject)
#define ptrec_subject_leave(subject) PTREC_SKIP_(subject)
#define ptrec_subject_free(subject) PTREC_SKIP_(subject)
#define ptrec_counter_get(name) (PTREC_SKIP_(name), ptrec_no_handle_())
#define ptrec_count(counter, amount) PTREC_SKIP2_(counter, amount)
#define ptrec_memory(bytes) PTREC_SKIP_(bytes)
#define ptrec_read(timer, extent) (PTREC_SKIP2_(timer, extent), ptrec_no_reading_())
#define ptrec_clear(timer) PTREC_SKIP_(timer)
#define ptrec_clear_group(group) PTREC_SKIP_(group)
#define ptrec_clear_all() ((void)0)
#define ptrec_print(stream, extent, flags)                                                         \
	(PTREC_SKIP_(stream), PTREC_SKIP2_(extent, flags), ptrec_zero_())
#define ptrec_print_group(stream, group, flags)                                                    \
	(PTREC_SKIP_(stream), PTREC_SKIP2_(group, flags), ptrec_zero_())

#endif /* PTREC_DISABLE */

#ifdef __cplusplus
} /* extern "C" */
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
namespace ptrec
{

/* Each holds something open for as long as it lives, if `enabled` and a recording is on. */

class Scope
{
      public:
	explicit Scope(ptrec_timer timer, bool enabled = true)
	    : timer_(enabled && ptrec_is_on() ? timer : 0)
	{
		ptrec_start(timer_);
	}
	/* Looks the timer up every time, so the names may be built at run time. */
	Scope(const char *group, const char *name, bool enabled = true)
	    : Scope(enabled && ptrec_is_on() ? ptrec_timer_get(group, name) : 0)
	{
	}
	~Scope()
	{
		ptrec_stop(timer_);
	}
	/* Times the rest of the scope with `next`, from one reading of the clock. */
	void switch_to(ptrec_timer next)
	{
		if (timer_ != 0) {
			ptrec_switch(timer_, next);
			timer_ = next;
		}
	}
	Scope(const Scope &) = delete;
	Scope &operator=(const Scope &) = delete;

      private:
	ptrec_timer timer_;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the name of a class can have none */
#define PTREC_MARKER_CLASS_(Class, begin, end)                                                     \
	class Class                                                                                \
	{                                                                                          \
	      public:                                                                              \
		explicit Class(const char *name, bool enabled = true)                              \
		    : begun_(enabled && ptrec_is_on())                                             \
		{                                                                                  \
			if (begun_)                                                                \
				begin(name);                                                       \
		}                                                                                  \
		~Class()                                                                           \
		{                                                                                  \
			if (begun_)                                                                \
				end();                                                             \
		}                                                                                  \
		Class(const Class &) = delete;                                                     \
		Class &operator=(const Class &) = delete;                                          \
                                                                                                   \
	      private:                                                                             \
		bool begun_;                                                                       \
	}
/* NOLINTEND(bugprone-macro-parentheses) */

PTREC_MARKER_CLASS_(Unit, ptrec_unit_begin, ptrec_unit_end);
PTREC_MARKER_CLASS_(Function, ptrec_function_begin, ptrec_function_end);
PTREC_MARKER_CLASS_(Header, ptrec_header_begin, ptrec_header_end);
PTREC_MARKER_CLASS_(Template, ptrec_template_begin, ptrec_template_end);

} // namespace ptrec
#endif

#endif
