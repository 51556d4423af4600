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
 * A unit is one compilation. A subject is what the compiler is working on: a function, a header,
 * a template or a declaration. Timers and subjects nest in a tree, which is written to a trace.
 *
 * Any thread may make any call. Open timers and subjects belong to the thread that opened them.
 * Strings are copied. While no recording is open ("off"), the calls that record do nothing. A
 * mistake, such as stopping a timer that is not running, is harmless and is counted in the trace.
 * Only a call that returns -1 changes errno.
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

#define PTREC_MAX_DEPTH 16000 /* open timers and subjects per thread; more are skipped */
#define PTREC_MAX_NAME 65536  /* bytes; longer names are truncated */

/* Handles stay valid across ptrec_open and ptrec_close. A call given 0 or NULL does nothing. */
typedef uint32_t ptrec_timer;
typedef uint32_t ptrec_counter;
typedef struct ptrec_subject ptrec_subject;

/* ---- Recording ---- */

/*
 * Starts a recording, after closing any earlier one. Returns 0, or -1 and sets errno. If `path` is
 * a file it is replaced; if it is a directory, a new file is made in it. NULL means $PTREC_OUT; if
 * that is unset, the call succeeds and nothing is recorded. If another process is writing the
 * file, this one records in the directory PATH.parts, and its trace is appended to the file when
 * both have closed.
 */
PTREC_API int ptrec_open(const char *path);

enum {
	PTREC_OPEN_APPEND = 1 << 0,    /* add to the file instead of replacing it */
	PTREC_OPEN_EXCLUSIVE = 1 << 1, /* fail with EBUSY if another process is writing it */
};

PTREC_API int ptrec_open_with(const char *path, unsigned flags);
/*
 * Ends the recording; also runs at exit. Returns 0, or -1 with errno set to the recording's first
 * error, which may be that of ptrec_open.
 */
PTREC_API int ptrec_close(void);
/* The absolute path being written, valid until ptrec_close. NULL while off. */
PTREC_API const char *ptrec_path(void);

/*
 * Sets an option for later recordings, overriding its environment variable: "clock" for
 * $PTREC_CLOCK, and likewise "append", "filter", "focus", "memory", "report", "report_file" and
 * "report_layout". A NULL value removes the override. Returns 0, or -1 with errno set to EINVAL,
 * ENOMEM, or EBUSY if a recording is open.
 */
PTREC_API int ptrec_set(const char *option, const char *value);

/* Attach metadata to the whole recording, or to this thread's unit. A key's last value wins. */
PTREC_API void ptrec_meta(const char *key, const char *value);
PTREC_API void ptrec_unit_meta(const char *key, const char *value);

/* ---- Timers ---- */

/* Finds or creates a timer, even while off. `group` may be NULL. Returns 0 on failure. */
PTREC_API ptrec_timer ptrec_timer_get(const char *group, const char *name);
/* Calls ptrec_timer_get for each of `names`, and stores the results in `timers`. */
PTREC_API void ptrec_timer_table(const char *group, const char *const *names, size_t count,
				 ptrec_timer *timers);

/* Timers nest, and may recurse. Stopping an outer one leaves the inner ones running. */
PTREC_API void ptrec_start(ptrec_timer timer);
PTREC_API void ptrec_stop(ptrec_timer timer);
/* Stops `from` and starts `to`, reading the clock only once. Either may be 0. */
PTREC_API void ptrec_switch(ptrec_timer from, ptrec_timer to);

struct ptrec_figures {
	int64_t elapsed_ns, user_ns, system_ns, memory_bytes;
};

/* Records one call of `timer` that you measured yourself, such as the time before ptrec_open. */
PTREC_API void ptrec_add(ptrec_timer timer, struct ptrec_figures figures);

/* How many timers and subjects this thread has open. */
PTREC_API unsigned ptrec_depth(void);
/* Stops them, innermost first, until `depth` are left. Use it after a longjmp. */
PTREC_API void ptrec_unwind(unsigned depth);

/* ---- Units and subjects ---- */

/*
 * Begins a unit on this thread. A thread with no unit of its own records into the oldest open
 * unit, or into an unnamed one if none is open.
 */
PTREC_API void ptrec_unit_begin(const char *name);
/* Ends this thread's unit. Timers that are still running continue outside it. */
PTREC_API void ptrec_unit_end(void);
PTREC_API void ptrec_unit_rename(const char *name);

/*
 * The time between a begin and its end is charged to that function, header or template. Each end
 * closes the innermost open subject of its kind. Name a function by its symbol if it has one.
 */
PTREC_API void ptrec_function_begin(const char *name);
/* `number` is what the option "focus" matches. By default functions are numbered 1, 2, ... */
PTREC_API void ptrec_function_begin_numbered(const char *name, uint64_t number);
PTREC_API void ptrec_function_end(void);
PTREC_API void ptrec_header_begin(const char *name);
PTREC_API void ptrec_header_end(void);
PTREC_API void ptrec_template_begin(const char *name);
PTREC_API void ptrec_template_end(void);
/* For other work at file scope, such as an initializer or a static_assert. */
PTREC_API void ptrec_declaration_begin(const char *name);
PTREC_API void ptrec_declaration_end(void);

enum {
	PTREC_LOCATE_STATIC = 1 << 0 /* the name is local to the file, so others may reuse it */
};

/*
 * Says where the subject that this thread has just begun by name is defined. `line` counts from
 * 1, and is 0 if unknown. Call it after every begin of a static function; repeating it is cheap.
 */
PTREC_API void ptrec_locate(const char *file, unsigned line, unsigned flags);

enum ptrec_kind {
	PTREC_KIND_FUNCTION,
	PTREC_KIND_HEADER,
	PTREC_KIND_TEMPLATE,
	PTREC_KIND_DECLARATION,
};

/* Makes a handle, to enter a subject often without a lookup. Works while off; NULL on failure. */
PTREC_API ptrec_subject *ptrec_subject_new(enum ptrec_kind kind, const char *name);
/* The new name also applies to the time already charged to the subject in this recording. */
PTREC_API void ptrec_subject_rename(ptrec_subject *subject, const char *name);
/* Like ptrec_locate, at any time and even while off. It covers all the time of the subject. */
PTREC_API void ptrec_subject_locate(ptrec_subject *subject, const char *file, unsigned line,
				    unsigned flags);
/* Enter and leave work like ptrec_start and ptrec_stop. Resume enters without counting a call. */
PTREC_API void ptrec_subject_enter(ptrec_subject *subject);
PTREC_API void ptrec_subject_resume(ptrec_subject *subject);
PTREC_API void ptrec_subject_leave(ptrec_subject *subject);
/* Frees the handle. The subject's figures stay in the trace. */
PTREC_API void ptrec_subject_free(ptrec_subject *subject);

/* ---- Marks: for hooks that learn what happened only afterwards ---- */

/*
 * Reads the clock, and charges the time since this thread's last mark to what is open. Every
 * ordinary start, stop, begin, end, enter and leave sets a mark too.
 */
PTREC_API void ptrec_mark(void);
/*
 * These read no clock, and take effect at the last mark. So this charges the time since then to
 * a declaration whose name was not known at its start:
 *
 *	ptrec_begin_at_mark(PTREC_KIND_DECLARATION, name);
 *	ptrec_declaration_end();
 */
PTREC_API void ptrec_start_at_mark(ptrec_timer timer);
PTREC_API void ptrec_resume_at_mark(ptrec_timer timer); /* starts it without counting a call */
PTREC_API void ptrec_stop_at_mark(ptrec_timer timer);
PTREC_API void ptrec_begin_at_mark(enum ptrec_kind kind, const char *name);
PTREC_API void ptrec_end_at_mark(enum ptrec_kind kind);
PTREC_API void ptrec_subject_enter_at_mark(ptrec_subject *subject);
PTREC_API void ptrec_subject_resume_at_mark(ptrec_subject *subject);
PTREC_API void ptrec_subject_leave_at_mark(ptrec_subject *subject);

/* ---- Counters and memory: charged to this thread's innermost timer or subject ---- */

/* Finds or creates a counter, even while off. ptview plots a function's time against "size". */
PTREC_API ptrec_counter ptrec_counter_get(const char *name);
PTREC_API void ptrec_count(ptrec_counter counter, int64_t amount);
/* Reports bytes that the compiler's own allocator has allocated, or freed if negative. */
PTREC_API void ptrec_memory(int64_t bytes);

/* ---- Reading and printing, running timers included. None of this changes the trace. ---- */

enum ptrec_extent {
	PTREC_IN_PROCESS,  /* all threads, since the open or the last clear */
	PTREC_IN_UNIT,	   /* all threads, in this thread's unit */
	PTREC_IN_FUNCTION, /* this thread, in its outermost open function */
};

struct ptrec_reading {
	int64_t calls;
	struct ptrec_figures total; /* inclusive: with inner timers; recursion counts once */
	struct ptrec_figures self;  /* exclusive: without inner timers */
};

/* Returns the timer's figures so far within `extent`. All are zero while off. */
PTREC_API struct ptrec_reading ptrec_read(ptrec_timer timer, enum ptrec_extent extent);
/* Reset the PTREC_IN_PROCESS figures of a timer, a group (NULL: ungrouped timers), or all. */
PTREC_API void ptrec_clear(ptrec_timer timer);
PTREC_API void ptrec_clear_group(const char *group);
PTREC_API void ptrec_clear_all(void);

enum {
	PTREC_PRINT_TREE = 1 << 0,   /* timers as they nest; the default */
	PTREC_PRINT_FLAT = 1 << 1,   /* each timer once */
	PTREC_PRINT_GROUPS = 1 << 2, /* a table for each group */
	PTREC_PRINT_RESET = 1 << 3,  /* then clear what was printed; only with PTREC_IN_PROCESS */
};

/*
 * Prints a report. A NULL stream means the option "report_file". Returns 0, even while off, or -1
 * and sets errno.
 */
PTREC_API int ptrec_print(FILE *stream, enum ptrec_extent extent, unsigned flags);
/* Prints one group's table for PTREC_IN_PROCESS. Only the flag PTREC_PRINT_RESET applies. */
PTREC_API int ptrec_print_group(FILE *stream, const char *group, unsigned flags);

/* ---- Macros. Names that end in an underscore are not for direct use. ---- */

#define PTREC_INLINE_ static inline __attribute__((always_inline, unused))
#define PTREC_JOIN_(left, right) left##right
#define PTREC_LOCAL_(stem, number) PTREC_JOIN_(stem, number)

#ifndef PTREC_DISABLE

PTREC_API extern int ptrec_recording_;

/* Is a recording open? Check this before building a name that only the recorder needs. */
#define ptrec_is_on() (__atomic_load_n(&ptrec_recording_, __ATOMIC_RELAXED) != 0)

/* Run a timer until the end of the block. `group` and `name` are literals, looked up once. */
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

/* While off, a start or a stop only tests a flag, and makes no call. */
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

#else /* PTREC_DISABLE: arguments count as used but are not evaluated; no library is needed */

#define PTREC_SKIP_(argument) ((void)(0 && ((void)(argument), 0)))
#define PTREC_SKIP2_(first, second) ((void)(0 && ((void)(first), (void)(second), 0)))

/* These are functions because a bare constant causes a warning where the result is ignored. */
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
#define ptrec_declaration_begin(name) PTREC_SKIP_(name)
#define ptrec_declaration_end() ((void)0)
#define ptrec_locate(file, line, flags) (PTREC_SKIP_(file), PTREC_SKIP2_(line, flags))
#define ptrec_subject_new(kind, name) (PTREC_SKIP2_(kind, name), ptrec_no_subject_())
#define ptrec_subject_rename(subject, name) PTREC_SKIP2_(subject, name)
#define ptrec_subject_locate(subject, file, line, flags)                                           \
	(PTREC_SKIP2_(subject, file), PTREC_SKIP2_(line, flags))
#define ptrec_subject_enter(subject) PTREC_SKIP_(subject)
#define ptrec_subject_resume(subject) PTREC_SKIP_(subject)
#define ptrec_subject_leave(subject) PTREC_SKIP_(subject)
#define ptrec_subject_free(subject) PTREC_SKIP_(subject)
#define ptrec_mark() ((void)0)
#define ptrec_start_at_mark(timer) PTREC_SKIP_(timer)
#define ptrec_resume_at_mark(timer) PTREC_SKIP_(timer)
#define ptrec_stop_at_mark(timer) PTREC_SKIP_(timer)
#define ptrec_begin_at_mark(kind, name) PTREC_SKIP2_(kind, name)
#define ptrec_end_at_mark(kind) PTREC_SKIP_(kind)
#define ptrec_subject_enter_at_mark(subject) PTREC_SKIP_(subject)
#define ptrec_subject_resume_at_mark(subject) PTREC_SKIP_(subject)
#define ptrec_subject_leave_at_mark(subject) PTREC_SKIP_(subject)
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

/* Each object keeps a timer, unit or subject open until it is destroyed, if `enabled` is true. */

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
	/* Stops the current timer and times the rest of the scope with `next`, as ptrec_switch. */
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
PTREC_MARKER_CLASS_(Declaration, ptrec_declaration_begin, ptrec_declaration_end);

} // namespace ptrec
#endif

#endif
