#include "common/import/chrome/join_names.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/names/demangle.h"
#include "common/names/signature.h"

#define SEVERAL (MAP_MISSING - 1)

/* Each map leads from a signature's hash to a detail, or to SEVERAL. */
struct name_index {
	struct llvm_events *events;
	bool complete;
	struct signature *signatures; /* of each detail that names a function */
	struct map symbols, qualified_names, by_last_component;
};

static void propose(struct map *map, uint64_t hash, uint32_t detail)
{
	if (map_get_or_put(map, hash, detail) != detail)
		map_put(map, hash, SEVERAL);
}

static bool is_qualified_name(const struct llvm_detail *detail)
{
	return detail->instantiations > 0 || detail->emissions > 0;
}

static void propose_function(struct name_index *names, uint32_t name, uint32_t function)
{
	const struct signature *signature = &names->signatures[name];

	/*
	 * What is parsed is the template, so it goes with an instance only if that is
	 * the only one.
	 */
	propose(&names->by_last_component, signature->last,
		signature->is_instance && !names->complete ? SEVERAL : function);
}

static void add_name(struct name_index *names, uint32_t index)
{
	const struct llvm_detail *detail = &names->events->details[index];
	const char *text = string_table_text(&names->events->detail_texts, index).text;
	/* A clone, such as _Z1fv.cold, must not make its original look ambiguous. */
	const bool is_symbol = detail->is_symbol && strchr(text, '.') == NULL;

	if (!is_symbol && !is_qualified_name(detail) && detail->parses == 0)
		return;

	char *demangled = is_symbol ? demangle(text, false) : NULL;

	names->signatures[index] = signature_of(demangled != NULL ? demangled : text);
	free(demangled);
	if (is_symbol) {
		propose(&names->symbols, names->signatures[index].whole, index);
		propose_function(names, index, index);
	}
	if (is_qualified_name(detail))
		propose(&names->qualified_names, names->signatures[index].whole, index);
}

static void join_qualified(struct name_index *names, uint32_t index)
{
	struct llvm_detail *detail = &names->events->details[index];
	const struct signature *signature = &names->signatures[index];
	const uint32_t symbol = map_get(&names->symbols, signature->whole);
	/* A constructor is emitted twice, the second time as an alias. */
	const int emissions = names->complete && signature->is_structor ? 2 : 1;
	const bool once = detail->instantiations <= 1 && detail->emissions <= emissions;

	if (symbol == SEVERAL && detail->is_symbol)
		detail->as_qualified = LLVM_EVENTS_NONE; /* a C function with overloads in C++ */
	else if (symbol < SEVERAL && once && (names->complete || !signature->has_lambda) &&
		 map_get(&names->qualified_names, signature->whole) == index)
		detail->as_qualified = symbol;
	propose_function(names, index,
			 once && detail->as_qualified != LLVM_EVENTS_NONE ? detail->as_qualified
									  : SEVERAL);
}

/*
 * Headers define many functions that are never emitted, and one may share its name with a function
 * that is. So a name parsed in a header is joined only if the trace is complete and the emitted
 * function cannot be one that the compiler generated.
 */
static void join_parsed(struct name_index *names, uint32_t index)
{
	struct llvm_detail *detail = &names->events->details[index];
	const uint32_t function = map_get(&names->by_last_component, names->signatures[index].last);

	if (detail->is_symbol) {
		if (function == SEVERAL)
			detail->as_parsed = detail->as_parsed_in_header = LLVM_EVENTS_NONE;
	} else if (function < SEVERAL && detail->parses == 1) {
		detail->as_parsed = function;
		if (names->complete && !names->signatures[function].may_be_implied)
			detail->as_parsed_in_header = function;
	}
}

void join_names(struct llvm_events *events, bool complete)
{
	const uint32_t count = (uint32_t)events->detail_texts.count;
	struct name_index names = {
		.events = events,
		.complete = complete,
		.signatures = xcalloc(count, sizeof(*names.signatures)),
	};

	for (uint32_t i = 0; i < count; i++)
		add_name(&names, i);
	for (uint32_t i = 0; i < count; i++)
		if (is_qualified_name(&events->details[i]))
			join_qualified(&names, i);
	for (uint32_t i = 0; i < count; i++)
		if (events->details[i].parses > 0)
			join_parsed(&names, i);
	map_free(&names.symbols);
	map_free(&names.qualified_names);
	map_free(&names.by_last_component);
	free(names.signatures);
}
