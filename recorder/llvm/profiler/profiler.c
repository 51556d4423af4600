#include "recorder/llvm/profiler/profiler.h"

#include <limits.h>

#include "common/base/alloc.h"
#include "recorder/llvm/host.h"

#define INITIALIZE "_ZN4llvm27timeTraceProfilerInitializeEjNS_9StringRefE"
#define INLINE_ENTRIES 16
#define LARGEST_ENTRY 248

const struct profiler_stack *(*profiler_stack)(void);

/* Before LLVM 19 it lacks the last argument, and passing one does no harm. */
static void (*initialize)(unsigned granularity_us, struct slice process, bool verbose);
static void (*begin)(struct slice name, struct slice detail);
static void (*end)(void);

bool profiler_find(void)
{
	static const struct host_symbol needed[] = {
		HOST_SYMBOL(PROFILER_INSTANCE, NULL, &profiler_stack),
		HOST_SYMBOL(PROFILER_BEGIN, NULL, &begin),
		HOST_SYMBOL(PROFILER_END, NULL, &end),
	};
	static const struct host_symbol newer = HOST_SYMBOL(INITIALIZE "b", NULL, &initialize),
					older = HOST_SYMBOL(INITIALIZE, NULL, &initialize);

	return HOST_IS_KNOWN && host_find(needed, COUNT_OF(needed)) &&
	       (host_find(&newer, 1) || host_find(&older, 1));
}

const void *profiler_library(void)
{
	return (const void *)(uintptr_t)initialize;
}

void profiler_start(void)
{
	if (profiler_stack() == NULL)
		initialize(UINT_MAX, slice_of("ptrec"), false);
}

void profiler_begin(const char *name, const char *detail)
{
	begin(slice_of(name), slice_of(detail));
}

void profiler_end(void)
{
	end();
}

static bool string_is(const struct cxx_string *string, const char *text)
{
	return string->text == string->own && slice_is(cxx_string_slice(string), text);
}

static bool has_entries(const struct profiler_stack *stack, unsigned layout)
{
	const struct profiler_entry *outer = profiler_entry(stack, layout, 0),
				    *inner = profiler_entry(stack, layout, 1);

	return string_is(&outer->name, "outer") && string_is(&outer->detail, "first") &&
	       string_is(&inner->name, "inner") && string_is(&inner->detail, "second") &&
	       outer->start > 0 && inner->start >= outer->start;
}

static unsigned find_layout(const struct profiler_stack *stack)
{
	for (unsigned size = sizeof(struct profiler_entry); size <= LARGEST_ENTRY; size += 8)
		if (has_entries(stack, size))
			return size;
	return has_entries(stack, PROFILER_POINTERS) ? PROFILER_POINTERS : PROFILER_UNKNOWN;
}

unsigned profiler_probe(void)
{
	profiler_start();

	const struct profiler_stack *stack = profiler_stack();

	if (stack == NULL || stack->size != 0 || stack->capacity != INLINE_ENTRIES ||
	    stack->entries != (const char *)(stack + 1))
		return PROFILER_UNKNOWN;
	profiler_begin("outer", "first");
	profiler_begin("inner", "second");

	const unsigned layout = stack->size == 2 ? find_layout(stack) : PROFILER_UNKNOWN;

	profiler_end();
	profiler_end();
	return stack->size == 0 ? layout : PROFILER_UNKNOWN;
}
