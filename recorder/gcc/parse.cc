#include "recorder/gcc/parse.h"

#include <cpplib.h>

#include "recorder/gcc/cxx.h"
#include "recorder/gcc/functions.h"

/* Only the front ends of the C family have a preprocessor of this name. */
extern cpp_reader *parse_in __attribute__((weak));

namespace
{

/* One #include, or the main file. */
struct inclusion {
	inclusion *includer;
	place *text, *instantiate;
};

/* The locations from `start` to the next stretch lie in this file. */
struct stretch {
	location_t start;
	inclusion *file;
};

} // namespace

static inclusion main_file;
static inclusion *lexed = &main_file, *parsed = &main_file;
static vec<stretch> stretches;
static unsigned stretches_passed;
static bool instantiating;
static hash_map<nofree_string_hash, ptrec_subject *> *headers;

static void (*gcc_file_change)(cpp_reader *, const line_map_ordinary *);
static void (*gcc_parse_file)();

bool parse_is_running()
{
	const place *outermost = place_now();

	while (outermost->depth > 1)
		outermost = outermost->parent;
	return outermost == phase.parse;
}

static void move(row *function)
{
	if (instantiating && parsed->instantiate == nullptr)
		parsed->instantiate =
			place_new(parsed->text, ptrec_timer_get("phase", "instantiate"), false);
	place_move(instantiating ? parsed->instantiate : parsed->text, function);
}

static inclusion *include(const char *path)
{
	inclusion *made = XCNEW(inclusion);

	if (headers->get(path) == nullptr)
		headers->put(xstrdup(path), ptrec_subject_new(PTREC_KIND_HEADER, path));
	made->includer = lexed;
	made->text = place_new_header(lexed->text, *headers->get(path));
	return made;
}

static void on_file_change(cpp_reader *reader, const line_map_ordinary *map)
{
	const bool leaves = map != nullptr && map->reason == LC_LEAVE && lexed != &main_file;

	if ((leaves || (map != nullptr && map->reason == LC_ENTER)) && parse_is_running()) {
		parsed = lexed = leaves ? lexed->includer : include(LINEMAP_FILE(map));
		if (lang_GNU_CXX())
			stretches.safe_push({ MAP_START_LOCATION(map), lexed });
		move(place_function());
	}
	if (gcc_file_change != nullptr)
		gcc_file_change(reader, map);
}

/*
 * C++ reads every token before it parses the first, so headers are passed through twice. The
 * second time only the location tells. An instantiation moves that back, and is not followed.
 */
static void follow_parser()
{
	if (cxx_is_past_source()) {
		parsed = &main_file;
		return;
	}
	const location_t at = linemap_resolve_location(line_table, input_location,
						       LRK_MACRO_EXPANSION_POINT, nullptr);

	while (stretches_passed < stretches.length() && stretches[stretches_passed].start <= at)
		parsed = stretches[stretches_passed++].file;
}

static void on_declaration(void *, void *)
{
	const inclusion *before = parsed;

	follow_parser();
	if (parsed != before && parse_is_running())
		move(place_function());
}

void parse_function_changed(tree function)
{
	row *function_row = functions_row(function);

	if (lang_GNU_CXX())
		follow_parser();
	instantiating = function_row != nullptr && cxx_is_instantiation(function);
	move(function_row);
}

static void parse_file()
{
	gcc_parse_file();
	if (parse_is_running())
		place_move(phase.lower, nullptr);
}

void parse_begin(const char *plugin)
{
	main_file.text = phase.parse;
	gcc_parse_file = lang_hooks.parse_file;
	lang_hooks.parse_file = parse_file;
	if (&parse_in == nullptr || parse_in == nullptr)
		return;
	headers = new hash_map<nofree_string_hash, ptrec_subject *>(256);
	gcc_file_change = cpp_get_callbacks(parse_in)->file_change;
	cpp_get_callbacks(parse_in)->file_change = on_file_change;
	if (lang_GNU_CXX()) {
		register_callback(plugin, PLUGIN_FINISH_DECL, on_declaration, nullptr);
		register_callback(plugin, PLUGIN_FINISH_TYPE, on_declaration, nullptr);
	}
}
