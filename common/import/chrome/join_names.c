#include "common/import/chrome/join_names.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/names/demangle.h"
#include "common/names/signature.h"

#define SEVERAL (MAP_MISSING - 1)

/* Each map leads from a signature's hash to a detail, or to SEVERAL. */
struct joining {
	struct glossary *glossary;
	bool complete;
	struct signature *signatures; /* of each detail that names a function */
	struct map symbols, qualified_names, by_last_component;
};

static void propose(struct map *map, uint64_t hash, uint32_t detail)
{
	if (map_get_or_put(map, hash, detail) != detail)
		map_put(map, hash, SEVERAL);
}

static bool is_qualified_name(const struct detail *detail)
{
	return detail->instantiations > 0 || detail->emissions > 0;
}

static void propose_function(struct joining *joining, uint32_t name, uint32_t function)
{
	const struct signature *signature = &joining->signatures[name];

	/* What is parsed is the template, not any one of its instances. */
	propose(&joining->by_last_component, signature->last,
		signature->is_instance ? SEVERAL : function);
}

static void add_name(struct joining *joining, uint32_t index)
{
	const struct detail *detail = &joining->glossary->details[index];
	const char *text = string_table_text(&joining->glossary->detail_texts, index).text;
	/* A clone, such as _Z1fv.cold, is no rival of its original. */
	const bool is_symbol = detail->is_symbol && strchr(text, '.') == NULL;

	if (!is_symbol && !is_qualified_name(detail) && detail->parses == 0)
		return;

	char *demangled = is_symbol ? demangle(text, false) : NULL;

	joining->signatures[index] = signature_of(demangled != NULL ? demangled : text);
	free(demangled);
	if (is_symbol) {
		propose(&joining->symbols, joining->signatures[index].whole, index);
		propose_function(joining, index, index);
	}
	if (is_qualified_name(detail))
		propose(&joining->qualified_names, joining->signatures[index].whole, index);
}

static void join_qualified(struct joining *joining, uint32_t index)
{
	struct detail *detail = &joining->glossary->details[index];
	const struct signature *signature = &joining->signatures[index];
	const uint32_t symbol = map_get(&joining->symbols, signature->whole);
	/* A constructor is emitted twice, the second time as an alias. */
	const int emissions = joining->complete && signature->is_structor ? 2 : 1;
	const bool once = detail->instantiations <= 1 && detail->emissions <= emissions;

	if (symbol == SEVERAL && detail->is_symbol)
		detail->as_qualified = GLOSSARY_NONE; /* a C function with overloads in C++ */
	else if (symbol < SEVERAL && once && (joining->complete || !signature->has_lambda) &&
		 map_get(&joining->qualified_names, signature->whole) == index)
		detail->as_qualified = symbol;
	propose_function(joining, index,
			 once && detail->as_qualified != GLOSSARY_NONE ? detail->as_qualified
								       : SEVERAL);
}

/*
 * Headers define many functions that are never emitted. One of those may be all that a trace
 * shows of a name, where it drops spans or the function that was emitted had no source.
 */
static void join_parsed(struct joining *joining, uint32_t index)
{
	struct detail *detail = &joining->glossary->details[index];
	const uint32_t function =
		map_get(&joining->by_last_component, joining->signatures[index].last);

	if (detail->is_symbol) {
		if (function == SEVERAL)
			detail->as_parsed = detail->as_parsed_in_header = GLOSSARY_NONE;
	} else if (function < SEVERAL && detail->parses == 1) {
		detail->as_parsed = function;
		if (joining->complete && !joining->signatures[function].may_be_implied)
			detail->as_parsed_in_header = function;
	}
}

void joining_run(struct glossary *glossary, bool complete)
{
	const uint32_t count = (uint32_t)glossary->detail_texts.count;
	struct joining joining = {
		.glossary = glossary,
		.complete = complete,
		.signatures = xcalloc(count, sizeof(*joining.signatures)),
	};

	for (uint32_t i = 0; i < count; i++)
		add_name(&joining, i);
	for (uint32_t i = 0; i < count; i++)
		if (is_qualified_name(&glossary->details[i]))
			join_qualified(&joining, i);
	for (uint32_t i = 0; i < count; i++)
		if (glossary->details[i].parses > 0)
			join_parsed(&joining, i);
	map_free(&joining.symbols);
	map_free(&joining.qualified_names);
	map_free(&joining.by_last_component);
	free(joining.signatures);
}
