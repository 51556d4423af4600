#include "recorder/llvm/profiler/events.h"

#include <limits.h>

#include "common/base/path.h"
#include "recorder/llvm/profiler/sizes.h"
#include "recorder/llvm/table.h"
#include "recorder/llvm/thread_local.h"

static THREAD_LOCAL struct table types;

const struct event_type *events_type(struct slice name)
{
	static const struct event_type none;
	struct event_type *type = table_find(&types, name);

	if (type != NULL)
		return type;
	type = table_add(&types, name, sizeof(*type));
	if (type == NULL)
		return &none;
	type->timer = ptrec_timer_get(NULL, table_key(type));
	type->detail_kind = llvm_detail_kind(table_key(type));
	type->evaluates =
		slice_starts_with(name, "Evaluate") || slice_ends_with(name, "ConstantExpr");
	return type;
}

/* Not inlined, as Clang may be deep in its stack and the buffers are large. */
__attribute__((noinline)) static void begin_header(struct slice path)
{
	char given[PATH_MAX], name[PATH_MAX + PATH_NORMALISE_ROOM];

	*(char *)mempcpy(given, path.text, path.length < PATH_MAX ? path.length : PATH_MAX - 1) = 0;
	path_normalise_into(name, given);
	ptrec_begin_at_mark(PTREC_KIND_HEADER, name);
}

static struct function *function_of_pass(struct slice detail, bool is_analysis)
{
	const struct slice symbol = llvm_detail_function(detail);
	struct function *known = functions_by_symbol(symbol, false);

	if (known != NULL || is_analysis || !llvm_detail_is_symbol(symbol))
		return known;
	return functions_by_symbol(symbol, true);
}

struct open_event events_open(const struct event_type *type, struct slice detail)
{
	struct open_event event = { .timer = type->timer };

	switch (detail.length > 0 ? type->detail_kind : DETAIL_PLAIN) {
	case DETAIL_PASS_NAME:
		event.timer = events_type(detail)->timer;
		break;
	case DETAIL_HEADER:
		begin_header(detail);
		event.in_header = true;
		break;
	case DETAIL_SYMBOL:
		event.visit = functions_enter(functions_by_symbol(detail, true));
		sizes_measure_later(functions_innermost());
		break;
	case DETAIL_PASS:
	case DETAIL_ANALYSIS:
		event.visit = functions_enter(
			function_of_pass(detail, type->detail_kind == DETAIL_ANALYSIS));
		break;
	default:
		break;
	}
	ptrec_start_at_mark(event.timer);
	return event;
}

void events_close(const struct open_event *event)
{
	ptrec_stop_at_mark(event->timer);
	functions_leave(event->visit);
	if (event->in_header)
		ptrec_end_at_mark(PTREC_KIND_HEADER);
}

void events_free(void)
{
	table_free(&types, NULL);
}
