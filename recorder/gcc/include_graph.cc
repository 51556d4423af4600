/*
 * GCC tells of a directive before it looks for the header, and of the header only if it enters it.
 * For one that it skips, the search is repeated here.
 */
#include "recorder/gcc/include_graph.h"

#include <cpplib.h>
#include <incpath.h>

#include "recorder/api/includes.h"

namespace
{

struct open_file {
	const char *path;	/* null for the main file */
	unsigned renumbered_by; /* what #line has added to its lines, modulo the type's range */
};

} // namespace

static include_directive pending; /* it owns its name, which is null if there is none */
static bool pending_is_next;	  /* #include_next */
static vec<open_file> open_files;
static bool is_in_source;	      /* and so past the macros and headers of the command line */
static name_map<char *> *searched[2]; /* paths by name, for quotes and for brackets */

static decltype(cpp_callbacks::include) next_include;
static decltype(cpp_callbacks::file_change) next_file_change;

static const char *innermost_header()
{
	return open_files.last().path;
}

static char *path_beside_includer()
{
	const char *file = pending.includer != nullptr ? pending.includer : main_input_filename;

	return xasprintf("%.*s%s",
			 IS_ABSOLUTE_PATH(pending.name) ? 0
							: static_cast<int>(lbasename(file) - file),
			 file, pending.name);
}

static char *search_folders()
{
	bool passing = pending_is_next && pending.includer != nullptr;

	for (const cpp_dir *folder = get_added_cpp_dirs(pending.angled ? INC_BRACKET : INC_QUOTE);
	     folder != nullptr; folder = folder->next) {
		char *path = concat(folder->name, "/", pending.name, nullptr);

		if (!passing && access(path, F_OK) == 0)
			return path;
		passing = passing && strncmp(pending.includer, folder->name, folder->len) != 0;
		free(path);
	}
	return nullptr;
}

static char *search()
{
	if (IS_ABSOLUTE_PATH(pending.name) || (!pending.angled && !pending_is_next)) {
		char *path = path_beside_includer();

		if (access(path, F_OK) == 0)
			return path;
		free(path);
	}

	char **known = pending_is_next ? nullptr : searched[pending.angled]->get(pending.name);

	return known != nullptr ? xstrdup(*known) : search_folders();
}

/* Saves a later search, if this one did not depend on the includer. */
static void remember(const char *path)
{
	if (pending_is_next || searched[pending.angled]->get(pending.name) != nullptr)
		return;

	char *beside = pending.angled ? nullptr : path_beside_includer();

	if (beside == nullptr || strcmp(beside, path) != 0)
		searched[pending.angled]->put(xstrdup(pending.name), xstrdup(path));
	free(beside);
}

/* `entered` is null if the header was skipped. */
static void finish_directive(const char *entered)
{
	if (pending.name == nullptr)
		return;

	const int saved_errno = errno;
	char *skipped = entered == nullptr ? search() : nullptr;
	const char *path = entered != nullptr ? entered : skipped;

	if (path != nullptr) {
		includes_add(&pending, path);
		remember(path);
	}
	free(skipped);
	free(const_cast<char *>(pending.name));
	pending.name = nullptr;
	errno = saved_errno;
}

static void on_include(cpp_reader *reader, location_t location, const unsigned char *keyword,
		       const char *name, int angled, const cpp_token **comments)
{
	finish_directive(nullptr);
	pending = { innermost_header(),
		    static_cast<unsigned>(LOCATION_LINE(location)) -
			    open_files.last().renumbered_by,
		    xstrdup(name), angled != 0, in_system_header_at(location) != 0 };
	pending_is_next = strcmp(reinterpret_cast<const char *>(keyword), "include_next") == 0;
	if (next_include != nullptr)
		next_include(reader, location, keyword, name, angled, comments);
}

/* GCC keeps no physical lines, but the map before a #line tells what the next would be. */
static void follow_renumbering(const line_map_ordinary *map)
{
	if (is_in_source || open_files.length() > 1)
		open_files.last().renumbered_by +=
			map->to_line - SOURCE_LINE(map - 1, MAP_START_LOCATION(map));
	else
		is_in_source = strcmp(LINEMAP_FILE(map), main_input_filename) == 0;
}

static void on_header_change(cpp_reader *reader, const line_map_ordinary *map)
{
	if (map != nullptr && map->reason == LC_ENTER) {
		const include_directive by_option = { innermost_header(), 0, "", false, false };

		if (pending.name == nullptr)
			includes_add(&by_option, LINEMAP_FILE(map));
		finish_directive(LINEMAP_FILE(map));
		open_files.safe_push({ LINEMAP_FILE(map), 0 });
	} else {
		finish_directive(nullptr);
		if (map != nullptr && map->reason == LC_LEAVE && open_files.length() > 1)
			open_files.pop();
		else if (map != nullptr &&
			 (map->reason == LC_RENAME || map->reason == LC_RENAME_VERBATIM))
			follow_renumbering(map);
	}
	if (next_file_change != nullptr)
		next_file_change(reader, map);
}

void include_graph_begin(cpp_reader *reader)
{
	cpp_callbacks *callbacks = cpp_get_callbacks(reader);

	/* Preprocessed source no longer shows what was skipped. */
	if (cpp_get_options(reader)->preprocessed)
		return;
	open_files.safe_push({ nullptr, 0 });
	for (auto &paths : searched)
		paths = new name_map<char *>(256);
	next_include = callbacks->include;
	callbacks->include = on_include;
	next_file_change = callbacks->file_change;
	callbacks->file_change = on_header_change;
}
