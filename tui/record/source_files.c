#include "tui/record/source_files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/names/system_header.h"
#include "tui/record/base/directives.h"
#include "tui/record/base/source_names.h"

/* Paths and names are kept as labels of kind LABEL_SOURCE_FILE. */
struct source_files {
	struct save *save;
	char *start;	    /* the directory that the recording began in */
	label_id directory; /* of the unit that is being saved */
	struct map names;   /* by absolute path */
	struct map paths;   /* by name */
	struct map headers; /* by name: the one label of a header, however it was spelled */
	struct map renamed; /* by directory and label */
};

static label_id file_label(const char *text)
{
	return label_get(LABEL_SOURCE_FILE, text);
}

struct source_files *source_files_new(struct save *save)
{
	struct source_files *files = xcalloc(1, sizeof(*files));

	files->save = save;
	files->start = getcwd(NULL, 0);
	return files;
}

void source_files_free(struct source_files *files)
{
	map_free(&files->names);
	map_free(&files->paths);
	map_free(&files->headers);
	map_free(&files->renamed);
	free(files->start);
	free(files);
}

/* False if another path has the name. */
static bool claim(struct source_files *files, label_id path, label_id name)
{
	if (map_get_or_put(&files->paths, name, path) != path)
		return false;
	map_put(&files->names, path, name);
	return true;
}

/* The first path to want a name gets it. A later one keeps more of itself. */
static label_id name_of(struct source_files *files, label_id path)
{
	const char *paths[2] = { label_name(path), NULL }, *names[2];

	for (size_t count = 1; count <= 2 && map_get(&files->names, path) == MAP_MISSING; count++) {
		source_names_shorten(files->start != NULL ? files->start : "", (char *const *)paths,
				     count, names);
		if (!claim(files, path, file_label(names[0])))
			paths[1] = label_name(map_get(&files->paths, file_label(names[0])));
	}
	return map_get_or_put(&files->names, path, path);
}

static void save_root(struct source_files *files, label_id path, label_id name)
{
	const size_t length = strlen(label_name(path)) - strlen(label_name(name));

	if (length > 0)
		save_attribute(
			files->save,
			&(struct attribute){ .subject = name,
					     .key = PT_RELATIVE_TO,
					     .other = label_intern(LABEL_SOURCE_FILE, LABEL_NONE,
								   label_name(path), length - 1) });
}

/* Advice needs to know, and may be asked for where the sources are gone or have changed. */
static void save_if_only_directives(struct source_files *files, const char *path, label_id name)
{
	if (directives_are_all(path))
		save_attribute(files->save,
			       &(struct attribute){ name, PT_ONLY_DIRECTIVES, name, 0 });
}

void source_files_add_unit(struct source_files *files, const char *path, const char *name)
{
	if (path == NULL || !ends_with(path, name) ||
	    !claim(files, file_label(path), file_label(name)))
		return;
	save_root(files, file_label(path), file_label(name));
	save_if_only_directives(files, path, file_label(name));
}

static label_id absolute(const struct source_files *files, label_id label)
{
	char *text = source_names_absolute(label_name(files->directory), label_name(label));
	const label_id path = file_label(text);

	free(text);
	return path;
}

static label_id rename_path(struct source_files *files, label_id path)
{
	if (system_header_name(label_name(path)) != NULL)
		return path;

	const label_id name = name_of(files, path);

	save_root(files, path, name);
	return name;
}

/* A header keeps the name that the compiler gave it, and gets its file as well. */
static label_id rename_header(struct source_files *files, label_id header)
{
	if (label_shown(header)[0] == '<')
		return header;

	const label_id path = absolute(files, header);

	if (access(label_name(path), F_OK) != 0)
		return header;

	const label_id file = rename_path(files, path);

	if (map_get(&files->headers, file) == MAP_MISSING)
		save_if_only_directives(files, label_name(path), file);
	header = map_get_or_put(&files->headers, file, label_in_file(header, file));
	save_attribute(files->save, &(struct attribute){ header, PT_DEFINED_LOCALLY_AT, file, 0 });
	return header;
}

static label_id relabel(void *context, label_id label)
{
	struct source_files *files = context;
	const enum label_kind kind = label_kind(label);

	if (label_local_file(label) != LABEL_NONE)
		return label_in_file(label, relabel(files, label_local_file(label)));
	/* Compilers put what is no file in angle brackets, as in <built-in>. */
	if ((kind != LABEL_HEADER && kind != LABEL_SOURCE_FILE) || label_name(label)[0] == '<')
		return label;

	const label_id directory = label_name(label)[0] == '/' ? LABEL_NONE : files->directory;
	const uint64_t key = (uint64_t)directory << 32 | label;
	label_id renamed = map_get(&files->renamed, key);

	if (renamed == MAP_MISSING) {
		renamed = kind == LABEL_HEADER ? rename_header(files, label)
					       : rename_path(files, absolute(files, label));
		map_put(&files->renamed, key, renamed);
	}
	return renamed;
}

void source_files_edit(struct source_files *files, const char *directory, struct unit_edit *edit)
{
	if (directory == NULL)
		return;
	files->directory = file_label(directory);
	edit->relabel = relabel;
	edit->relabel_context = files;
}
