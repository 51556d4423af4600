#include "recorder/llvm/clang/front_end.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "recorder/llvm/clang/activities.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/profiler/events.h"
#include "recorder/llvm/profiler/mirror.h"
#include "recorder/llvm/profiler/process_unit.h"
#include "recorder/llvm/profiler/profiler.h"
#include "recorder/llvm/thread_local.h"

#define BEGIN_WITH "_ZN4llvm22timeTraceProfilerBeginENS_9StringRefENS_12function_refIF"
#define STRING "NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"
#define MAX_DEPTH PTREC_MAX_DEPTH /* deeper events are left to the mirror */

/* llvm::TimeTraceMetadata, with room to grow. A plain detail fills only the first member. */
struct metadata {
	struct cxx_string detail, file;
	char rest[128];
};

/* llvm::function_ref: builds an event's detail when it is asked to. */
struct lazy_detail {
	void (*build)(struct metadata *result, intptr_t closure);
	intptr_t closure;
};

/* From version 19, a pointer to one is the handle that ends its event. */
struct frame {
	struct activity activity;
	void *forwarded; /* the profiler's own handle */
	bool ended;	 /* a header's event can end before those inside it */
};

static THREAD_LOCAL bool is_recorded;
static struct frame *frames;
static size_t depth;
static bool forwards; /* the build asked for a time trace, so the profiler gets every event too */
static void (*ended)(void);
/* Before version 19: the function that begins and ends the events of headers. */
static const void *header_callback;
static const void *(*function_around)(const void *code);

static void *(*real_begin)(struct slice name, struct slice detail);
static void *(*real_begin_async)(struct slice name, struct slice detail);
static void *(*real_begin_lazy)(struct slice name, struct lazy_detail detail);
static void *(*real_begin_metadata)(struct slice name, struct lazy_detail detail);
static void (*real_end_last)(void);
static void (*real_end)(void *handle);
static void (*real_restore_stack)(const void *state);

/* An event inside one of LLVM's own goes to the profiler, which keeps the two in order. */
static bool takes_event(void)
{
	return is_recorded && !mirror_catch_up() && depth < MAX_DEPTH;
}

static struct frame *push(const struct event_type *type, struct slice detail)
{
	struct activity activity;

	/* Naming a declaration may begin and end other events, so the frame is taken last. */
	activities_begin(&activity, type, detail);
	frames[depth] = (struct frame){ .activity = activity };
	activities_keep(&frames[depth].activity);
	return &frames[depth++];
}

static void *begin_plain(struct slice name, struct slice detail,
			 void *(*real)(struct slice, struct slice))
{
	if (!takes_event())
		return real(name, detail);

	struct frame *frame = push(events_type(name), detail);

	if (forwards) {
		mirror_pause();
		frame->forwarded = real(name, detail);
		mirror_resume();
	}
	return frame;
}

static void *begin_lazy(struct slice name, struct lazy_detail detail,
			void *(*real)(struct slice, struct lazy_detail))
{
	if (!takes_event())
		return real(name, detail);

	const struct event_type *type = events_type(name);
	struct metadata built;

	built.detail = built.file = (struct cxx_string){ 0 };
	if (activities_need_detail(type))
		detail.build(&built, detail.closure);

	struct frame *frame = push(type, cxx_string_slice(&built.detail));

	cxx_string_free(&built.detail);
	cxx_string_free(&built.file);
	if (forwards) {
		mirror_pause();
		frame->forwarded = real(name, detail);
		mirror_resume();
	}
	return frame;
}

static void *hooked_begin(struct slice name, struct slice detail)
{
	if (header_callback == NULL && function_around != NULL && slice_is(name, "Source"))
		header_callback = function_around(__builtin_return_address(0));
	return begin_plain(name, detail, real_begin);
}

static void *hooked_begin_async(struct slice name, struct slice detail)
{
	return begin_plain(name, detail, real_begin_async);
}

static void *hooked_begin_lazy(struct slice name, struct lazy_detail detail)
{
	return begin_lazy(name, detail, real_begin_lazy);
}

static void *hooked_begin_metadata(struct slice name, struct lazy_detail detail)
{
	return begin_lazy(name, detail, real_begin_metadata);
}

static void pop(struct frame *frame, bool by_handle)
{
	if (is_recorded)
		activities_end(&frame->activity);
	if (forwards) {
		mirror_pause();
		if (by_handle)
			real_end(frame->forwarded);
		else
			real_end_last();
		mirror_resume();
	}
	frame->ended = true;
	while (depth > 0 && frames[depth - 1].ended)
		depth--;
}

static bool is_header(const struct frame *frame)
{
	return frame->activity.type->detail_kind == DETAIL_HEADER;
}

/*
 * The parser looks one token ahead, so it enters or leaves a header before it ends the declaration
 * in front. Clang itself then ends the wrong event. The caller tells which one was meant.
 */
static struct frame *frame_ended_by(const void *caller)
{
	static const void *header_caller;
	struct frame *top = &frames[depth - 1];

	if (header_callback == NULL)
		return top;
	if (caller != header_caller && (header_caller == NULL || is_header(top)) &&
	    function_around(caller) == header_callback)
		header_caller = caller;
	for (size_t i = depth; i-- > 0;)
		if (!frames[i].ended && is_header(&frames[i]) == (caller == header_caller))
			return &frames[i];
	return top;
}

static void hooked_end_last(void)
{
	if (is_recorded && !mirror_catch_up() && depth > 0)
		pop(frame_ended_by(__builtin_return_address(0)), false);
	else
		real_end_last();
}

static void hooked_end(void *handle)
{
	if ((uintptr_t)handle - (uintptr_t)frames >= MAX_DEPTH * sizeof(*frames)) {
		real_end(handle);
		return;
	}
	mirror_catch_up();
	pop(handle, true);
}

static void stop(void)
{
	is_recorded = false;
	activities_stop();
	mirror_stop();
}

/*
 * The program asks for the profiler when ExecuteCompiler has ended, to write its trace. It must not
 * find one that the hook started.
 */
static const struct profiler_stack *hooked_instance(void)
{
	if (is_recorded) {
		mirror_catch_up();
		ptrec_mark();
		stop();
		ptrec_unwind(0);
		ended();
	}
	return forwards ? profiler_stack() : NULL;
}

bool front_end_is_idle(void)
{
	return depth == 0;
}

bool front_end_crash(void)
{
	if (!is_recorded)
		return false;
	mirror_catch_up();
	activities_crash();
	process_unit_abandon();
	stop();
	return true;
}

/* The driver calls this when it has caught a crash of the compiler in its own process. */
static void hooked_restore_stack(const void *state)
{
	front_end_crash();
	real_restore_stack(state);
}

bool front_end_start(void (*on_end)(void))
{
	static const struct host_symbol of_library[] = {
		HOST_SYMBOL(PROFILER_BEGIN, hooked_begin, &real_begin),
		HOST_SYMBOL("_ZN4llvm27timeTraceAsyncProfilerBeginENS_9StringRefES0_",
			    hooked_begin_async, &real_begin_async),
		HOST_SYMBOL(BEGIN_WITH STRING "vEEE", hooked_begin_lazy, &real_begin_lazy),
		HOST_SYMBOL(BEGIN_WITH "NS_17TimeTraceMetadataEvEEE", hooked_begin_metadata,
			    &real_begin_metadata),
		HOST_SYMBOL(PROFILER_END, hooked_end_last, &real_end_last),
		HOST_SYMBOL("_ZN4llvm20timeTraceProfilerEndEPNS_22TimeTraceProfilerEntryE",
			    hooked_end, &real_end),
		HOST_SYMBOL("_ZN4llvm23RestorePrettyStackStateEPKv", hooked_restore_stack,
			    &real_restore_stack),
		HOST_SYMBOL("_Unwind_FindEnclosingFunction", NULL, &function_around),
	};
	static const struct host_symbol of_program =
		HOST_SYMBOL(PROFILER_INSTANCE, hooked_instance, NULL);

	forwards = profiler_stack() != NULL;
	frames = calloc(MAX_DEPTH, sizeof(*frames));
	if (frames == NULL || host_redirect(host_program(), &of_program, 1) == 0)
		return false;
	host_redirect(ast_library(), of_library, COUNT_OF(of_library));
	activities_start();
	mirror_start();
	ended = on_end;
	ptrec_start(ptrec_timer_get(NULL, "ExecuteCompiler"));
	is_recorded = true;
	return true;
}
