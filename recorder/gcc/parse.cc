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
	position *text, *instantiate;
};

/* The locations from `start` to the start of the next range lie in this file. */
struct file_range {
	location_t start;
	inclusion *file;
};

} // namespace

static inclusion main_file;
static inclusion *lexed = &main_file, *parsed = &main_file;
static vec<file_range> ranges;
static unsigned ranges_passed;
static bool instantiating;
static hash_map<nofree_string_hash, ptrec_subject *> *headers;

static void (*gcc_file_change)(cpp_reader *, const line_map_ordinary *);
static void (*gcc_parse_file)();

bool parse_is_running()
{
	const position *outermost = position_now();

	while (outermost->depth > 1)
		outermost = outermost->parent;
	return outermost == phase.parse;
}

static void move(subject *function)
{
	if (instantiating && parsed->instantiate == nullptr)
		parsed->instantiate =
			position_new(parsed->text, ptrec_timer_get("phase", "instantiate"), false);
	position_move(instantiating ? parsed->instantiate : parsed->text, function);
}

static inclusion *include(const char *path)
{
	inclusion *made = XCNEW(inclusion);

	if (headers->get(path) == nullptr)
		headers->put(xstrdup(path), ptrec_subject_new(PTREC_KIND_HEADER, path));
	made->includer = lexed;
	made->text = position_new_header(lexed->text, *headers->get(path));
	return made;
}

static void on_file_change(cpp_reader *reader, const line_map_ordinary *map)
{
	const bool leaves = map != nullptr && map->reason == LC_LEAVE && lexed != &main_file;

	if ((leaves || (map != nullptr && map->reason == LC_ENTER)) && parse_is_running()) {
		parsed = lexed = leaves ? lexed->includer : include(LINEMAP_FILE(map));
		if (lang_GNU_CXX())
			ranges.safe_push({ MAP_START_LOCATION(map), lexed });
		move(position_function());
	}
	if (gcc_file_change != nullptr)
		gcc_file_change(reader, map);
}

/*
 * The C++ front end lexes the whole unit before it parses, so it goes through each header twice.
 * While it parses, only input_location says which header it is in. A template instantiation
 * moves input_location backwards; such moves are ignored.
 */
static void follow_parser()
{
	if (cxx_is_past_source()) {
		parsed = &main_file;
		return;
	}
	const location_t at = linemap_resolve_location(line_table, input_location,
						       LRK_MACRO_EXPANSION_POINT, nullptr);

	while (ranges_passed < ranges.length() && ranges[ranges_passed].start <= at)
		parsed = ranges[ranges_passed++].file;
}

static void on_declaration(void *, void *)
{
	const inclusion *before = parsed;

	follow_parser();
	if (parsed != before && parse_is_running())
		move(position_function());
}

void parse_function_changed(tree function)
{
	subject *parsing = functions_subject(function);

	if (lang_GNU_CXX())
		follow_parser();
	instantiating = parsing != nullptr && cxx_is_instantiation(function);
	move(parsing);
}

static void parse_file()
{
	gcc_parse_file();
	if (parse_is_running())
		position_move(phase.lower, nullptr);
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
