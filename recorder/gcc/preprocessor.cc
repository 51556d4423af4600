#include "recorder/gcc/preprocessor.h"

#include <cpplib.h>

#include "recorder/gcc/base/cxx.h"
#include "recorder/gcc/base/timevars.h"
#include "recorder/gcc/include_graph.h"

/* Only the front ends of the C family have a preprocessor of this name. */
extern cpp_reader *parse_in __attribute__((weak));

static const location_t NO_MORE_STRETCHES = static_cast<location_t>(-1);

static stretch lexed, reached;
static int assertion_column;
static name_map<ptrec_subject *> *headers;
static void (*stretch_begun)();

/* For the C++ parser. */
static vec<stretch> stretches;
static unsigned stretches_passed;
static location_t next_start = NO_MORE_STRETCHES;
static location_t lexer_stopped_at;

static void (*gcc_file_change)(cpp_reader *, const line_map_ordinary *);
static void (*gcc_line_change)(cpp_reader *, const cpp_token *, int);

const stretch &preprocessor_stretch()
{
	return reached;
}

/* A plain location, which grows through the unit. One from a macro, or with a range, does not. */
static location_t place_in_file(location_t location)
{
	const location_t expansion =
		linemap_resolve_location(line_table, location, LRK_MACRO_EXPANSION_POINT, nullptr);

	return LOCATION_LOCUS(expansion);
}

static void begin_stretch(const stretch &begun)
{
	const timevars_event event;

	reached = lexed = begun;
	if (cxx_is_language) {
		stretches.safe_push(begun);
		reached.is_assertion = false; /* only the parser can tell if it is at file scope */
	}
	stretch_begun();
}

static position *include(const char *path)
{
	if (headers->get(path) == nullptr)
		headers->put(xstrdup(path), ptrec_subject_new(PTREC_KIND_HEADER, path));
	return position_new_header(lexed.file, *headers->get(path));
}

static void rewind_for_parser()
{
	stretches.safe_push({ NO_MORE_STRETCHES, phase.parse, false });
	next_start = stretches[0].start;
	lexer_stopped_at = input_location;
	timevars_begin_parser();
}

static void on_file_change(cpp_reader *reader, const line_map_ordinary *map)
{
	if (position_now()->phase == phase.parse) {
		if (map == nullptr && cxx_is_language)
			rewind_for_parser();
		else if (map != nullptr && map->reason == LC_ENTER)
			begin_stretch(
				{ MAP_START_LOCATION(map), include(LINEMAP_FILE(map)), false });
		else if (map != nullptr && map->reason == LC_LEAVE && lexed.file != phase.parse)
			begin_stretch({ MAP_START_LOCATION(map), lexed.file->parent, false });
	}
	if (gcc_file_change != nullptr)
		gcc_file_change(reader, map);
}

static bool is_static_assert(const cpp_token *token)
{
	if (token->type != CPP_NAME)
		return false;
	const cpp_hashnode *word = token->val.node.node;
	const char *name = reinterpret_cast<const char *>(NODE_NAME(word));

	return (NODE_LEN(word) == strlen("static_assert") && strcmp(name, "static_assert") == 0) ||
	       (NODE_LEN(word) == strlen("_Static_assert") && strcmp(name, "_Static_assert") == 0);
}

/* A static_assert declares nothing, so no hook sees it. This one sees each line's first token. */
static void on_line_change(cpp_reader *reader, const cpp_token *first, int in_macro_arguments)
{
	const bool asserts = is_static_assert(first);

	if ((asserts || lexed.is_assertion) && in_macro_arguments == 0 && first->type != CPP_EOF &&
	    position_now()->phase == phase.parse) {
		const int column = LOCATION_COLUMN(first->src_loc);

		if (asserts || (column <= assertion_column && first->type != CPP_CLOSE_PAREN)) {
			assertion_column = column;
			begin_stretch({ place_in_file(first->src_loc), lexed.file, asserts });
		}
	}
	if (gcc_line_change != nullptr)
		gcc_line_change(reader, first, in_macro_arguments);
}

/*
 * Only input_location says where the parser is. GCC also points it at earlier code, for instance to
 * instantiate a template; such moves are ignored.
 */
bool preprocessor_follow_parser()
{
	/* Any location that is not plain is above those that are. */
	if (input_location < next_start)
		return false;
	if (input_location == lexer_stopped_at)
		return false;

	const location_t at = place_in_file(input_location);

	if (at < next_start)
		return false;
	while (stretches[stretches_passed].start <= at)
		reached = stretches[stretches_passed++];
	next_start = stretches[stretches_passed].start;
	return true;
}

bool preprocessor_begin(void (*on_stretch)())
{
	reached = lexed = { UNKNOWN_LOCATION, phase.parse, false };
	if (&parse_in == nullptr || parse_in == nullptr)
		return false;

	cpp_callbacks *callbacks = cpp_get_callbacks(parse_in);

	include_graph_begin(parse_in);
	stretch_begun = on_stretch;
	headers = new name_map<ptrec_subject *>(256);
	gcc_file_change = callbacks->file_change;
	callbacks->file_change = on_file_change;
	gcc_line_change = callbacks->line_change;
	callbacks->line_change = on_line_change;
	return true;
}
