#include "recorder/llvm/profiler/mirror.h"

#include <stdlib.h>
#include <time.h>

#include "common/base/alloc.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/profiler/events.h"
#include "recorder/llvm/profiler/modules.h"
#include "recorder/llvm/profiler/profiler.h"
#include "recorder/llvm/profiler/sizes.h"
#include "recorder/llvm/thread_local.h"

#define MAX_DEPTH 256 /* LLVM's events nest a dozen deep; any beyond count for their parent */

struct mirrored {
	int64_t start; /* the entry's, which tells it from a later one in its place */
	struct open_event event;
	bool ends_module;
};

struct mirror {
	uint32_t base; /* entries at the bottom of the profiler's stack that are not mirrored */
	uint32_t depth;
	unsigned pauses;
	struct mirrored open[MAX_DEPTH];
};

static unsigned stack_layout;
static THREAD_LOCAL struct mirror *own;
/* The stack that is about to change, and its size before that; or NULL. */
static THREAD_LOCAL const struct profiler_stack *changing;
static THREAD_LOCAL uint32_t size_before;

static int64_t (*real_now)(void);
static int (*real_clock_gettime)(clockid_t clock, struct timespec *time);

static void pop(struct mirror *mirror)
{
	const struct mirrored *top = &mirror->open[--mirror->depth];

	events_close(&top->event);
	if (top->ends_module)
		modules_leave();
}

static void push(struct mirror *mirror, const struct profiler_entry *entry)
{
	const struct event_type *type = events_type(cxx_string_slice(&entry->name));
	struct mirrored *top = &mirror->open[mirror->depth++];

	top->start = entry->start;
	top->ends_module = modules_see(type, cxx_string_slice(&entry->detail));
	top->event = events_open(type, cxx_string_slice(&entry->detail));
}

static void copy_stack(struct mirror *mirror, const struct profiler_stack *stack)
{
	const uint32_t size = stack != NULL ? stack->size : 0;

	changing = NULL;
	if (mirror->base > size)
		mirror->base = size;

	const uint32_t base = mirror->base;

	while (mirror->depth > 0 &&
	       (base + mirror->depth > size ||
		profiler_entry(stack, stack_layout, base + mirror->depth - 1)->start !=
			mirror->open[mirror->depth - 1].start))
		pop(mirror);
	while (base + mirror->depth < size && mirror->depth < MAX_DEPTH)
		push(mirror, profiler_entry(stack, stack_layout, base + mirror->depth));
}

static void before_change(void)
{
	struct mirror *mirror = own;

	if (mirror == NULL || mirror->pauses > 0)
		return;

	/* Asked each time, as a host that traces itself replaces the profiler. */
	const struct profiler_stack *stack = profiler_stack();

	copy_stack(mirror, stack);
	if (stack == NULL)
		return;
	sizes_catch_up();
	ptrec_mark();
	changing = stack;
	size_before = stack->size;
}

static int64_t hooked_now(void)
{
	before_change();
	return real_now();
}

static int hooked_clock_gettime(clockid_t clock, struct timespec *time)
{
	if (clock == CLOCK_MONOTONIC)
		before_change();
	return real_clock_gettime(clock, time);
}

__attribute__((noinline)) static void after_change(void)
{
	const struct profiler_stack *stack = profiler_stack();

	if (stack != changing || stack->size != size_before)
		copy_stack(own, stack);
}

/* The stack is whole whenever LLVM allocates, which is not so when it frees. */
#define HOOK_ALLOCATOR(name)                                                                       \
	static void *(*real_##name)(size_t size, size_t second, size_t third);                     \
	static void *hooked_##name(size_t size, size_t second, size_t third)                       \
	{                                                                                          \
		if (__builtin_expect(changing != NULL, 0))                                         \
			after_change();                                                            \
		return real_##name(size, second, third);                                           \
	}

HOOK_ALLOCATOR(malloc)
HOOK_ALLOCATOR(new)
HOOK_ALLOCATOR(new_aligned)
HOOK_ALLOCATOR(new_aligned_nothrow)

bool mirror_install(unsigned layout)
{
	static const struct host_symbol allocators[] = {
		HOST_SYMBOL("malloc", hooked_malloc, &real_malloc),
		HOST_SYMBOL("_Znwm", hooked_new, &real_new),
		HOST_SYMBOL("_ZnwmSt11align_val_t", hooked_new_aligned, &real_new_aligned),
		HOST_SYMBOL("_ZnwmSt11align_val_tRKSt9nothrow_t", hooked_new_aligned_nothrow,
			    &real_new_aligned_nothrow),
	};
	static const struct host_symbol now =
		HOST_SYMBOL("_ZNSt6chrono3_V212steady_clock3nowEv", hooked_now, &real_now);
	/* For an LLVM with its own copy of the C++ library, as rustc's has. */
	static const struct host_symbol system_clock =
		HOST_SYMBOL("clock_gettime", hooked_clock_gettime, &real_clock_gettime);

	stack_layout = layout;
	if (host_redirect(profiler_library(), &now, 1) == 0 &&
	    host_redirect(profiler_library(), &system_clock, 1) == 0)
		return false;
	host_redirect(profiler_library(), allocators, COUNT_OF(allocators));
	return true;
}

bool mirror_probe(void)
{
	mirror_start();
	profiler_begin("outer", "");
	profiler_begin("inner", "");

	const bool saw_begin = own != NULL && own->depth > 0;

	profiler_end();
	profiler_end();

	const bool saw_end = own != NULL && own->depth < 2;

	mirror_stop();
	return saw_begin && saw_end;
}

void mirror_start(void)
{
	profiler_start();
	own = calloc(1, sizeof(*own));
	if (own != NULL)
		own->base = profiler_stack()->size;
}

void mirror_stop(void)
{
	if (own == NULL)
		return;
	copy_stack(own, NULL);
	modules_leave();
	free(own);
	own = NULL;
}

bool mirror_catch_up(void)
{
	if (own != NULL && own->pauses == 0)
		copy_stack(own, profiler_stack());
	return own != NULL && own->depth > 0;
}

void mirror_pause(void)
{
	if (own != NULL)
		own->pauses++;
}

void mirror_resume(void)
{
	if (own != NULL && --own->pauses == 0)
		own->base = profiler_stack()->size;
}
