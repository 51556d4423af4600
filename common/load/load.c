#include "common/load/load.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/load/open.h"
#include "common/load/recording_link.h"

#define MAX_HELD_BYTES (16u << 20)
#define MAX_OPEN_FILES 32
#define NINJA_LOG ".ninja_log"

struct load_outcome {
	struct datafile *datafile;
	bool foreign;
};

struct loading {
	const char *name;
	const struct load_options *options;
	struct open_options open;
	struct found_files found;
	struct map previous; /* from a file's inode to its index among the previous datafiles */
	struct load_outcome *outcomes;
	size_t *order; /* largest file first, so that no core is left with a long one at the end */
};

static bool is_unchanged(struct datafile *datafile, const struct found_file *file)
{
	const struct stat *before = &datafile_facts(datafile)->status, *now = &file->status;

	if (before->st_dev != now->st_dev)
		return false;
	if (!S_ISREG(now->st_mode)) /* a pipe cannot be read twice */
		return true;
	return !datafile_facts(datafile)->unfinished &&
	       strcmp(datafile_path(datafile), file->path) == 0 &&
	       before->st_size == now->st_size &&
	       memcmp(&before->st_ctim, &now->st_ctim, sizeof(now->st_ctim)) == 0;
}

static void load_job(void *context, unsigned worker, size_t turn)
{
	const struct loading *loading = context;
	const size_t index = loading->order[turn];
	const struct found_file *file = &loading->found.files[index];
	struct load_outcome *outcome = &loading->outcomes[index];
	const uint32_t previous = map_get(&loading->previous, file->status.st_ino);

	(void)worker;
	if (previous != MAP_MISSING &&
	    is_unchanged(trace_datafile(loading->options->previous, previous), file))
		outcome->datafile =
			datafile_retain(trace_datafile(loading->options->previous, previous));
	else
		outcome->datafile = open_datafile(file, &loading->open, &outcome->foreign);
}

/* While a trace is being recorded, what it will hold lies elsewhere. False if it is not. */
static bool find_recording(struct loading *loading, const char *path)
{
	static const char *const parts[] = { RECORDING_TRACES, RECORDING_STEPS };
	char *directory = recording_link_find(path);

	if (directory == NULL)
		return false;
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		char *part = xasprintf("%s/%s", directory, parts[i]);

		find_files_path(&loading->found, part);
		free(part);
	}
	free(directory);
	return true;
}

static char *find_all(struct loading *loading, const char *const *paths, size_t count)
{
	if (loading->options->except != NULL)
		find_files_except(&loading->found, loading->options->except);
	for (size_t i = 0; i < count; i++)
		if (!(loading->options->follow && find_recording(loading, paths[i])) &&
		    find_files_path(&loading->found, paths[i]) == -1 &&
		    !(loading->options->follow && errno == ENOENT))
			return xasprintf("%s: %s", paths[i], strerror(errno));
	return NULL;
}

static int compare_sizes(const void *first, const void *second, void *context)
{
	const struct found_file *files = context;
	const off_t left = files[*(const size_t *)first].status.st_size;
	const off_t right = files[*(const size_t *)second].status.st_size;

	return (left < right) - (left > right);
}

static bool open_all(struct loading *loading)
{
	const struct load_options *options = loading->options;
	const struct found_files *found = &loading->found;

	loading->open = (struct open_options){
		.hold = found->total_size <= MAX_HELD_BYTES,
		.keep_open = found->count <= MAX_OPEN_FILES,
		.verify = !options->lazy,
		.follow = options->follow,
	};
	for (uint32_t i = 0;
	     options->previous != NULL && i < trace_datafile_count(options->previous); i++)
		map_put(&loading->previous,
			datafile_facts(trace_datafile(options->previous, i))->status.st_ino, i);
	loading->outcomes = xcalloc(found->count, sizeof(*loading->outcomes));
	loading->order = xcalloc(found->count, sizeof(*loading->order));
	for (size_t i = 0; i < found->count; i++)
		loading->order[i] = i;
	qsort_r(loading->order, found->count, sizeof(*loading->order), compare_sizes, found->files);
	return parallel_for(found->count, load_job, loading, options->progress);
}

static char *failure_line(struct datafile *datafile)
{
	return xasprintf("%s: %s", datafile_path(datafile), datafile_failure(datafile));
}

/* A file that a build has only just made. */
static bool is_awaited(const struct loading *loading, size_t index)
{
	const struct stat *status = &loading->found.files[index].status;

	return loading->options->follow && S_ISREG(status->st_mode) && status->st_size == 0;
}

/* Every named file must be good, and a folder must hold something. */
static char *find_error(const struct loading *loading)
{
	struct datafile *first_bad = NULL;
	bool any_good = false;

	for (size_t i = 0; i < loading->found.count; i++) {
		const struct load_outcome *outcome = &loading->outcomes[i];

		if (datafile_failure(outcome->datafile) == NULL)
			any_good = true;
		else if (loading->found.files[i].named && !is_awaited(loading, i))
			return failure_line(outcome->datafile);
		else if (!outcome->foreign && first_bad == NULL)
			first_bad = outcome->datafile;
	}
	if (any_good || loading->options->follow)
		return NULL;
	if (first_bad != NULL)
		return failure_line(first_bad);
	if (loading->found.count == 0)
		return xasprintf("%s: the directory holds no files", loading->name);
	return xasprintf("%s: no timings in any of its %zu files", loading->name,
			 loading->found.count);
}

static void tell_of_folder(const struct loading *loading, const struct found_folder *folder,
			   struct trace *trace)
{
	size_t unrelated = folder->others;
	bool gave_any = folder->overlaps || loading->options->follow;

	for (size_t i = folder->first; i < folder->end; i++) {
		struct datafile *datafile = loading->outcomes[i].datafile;

		gave_any |= datafile_failure(datafile) == NULL;
		if (datafile_failure(datafile) == NULL || is_awaited(loading, i))
			continue;
		if (loading->outcomes[i].foreign && !ends_with(datafile_path(datafile), ".pt"))
			unrelated++;
		else
			trace_warn(trace, datafile_path(datafile), "skipped: %s",
				   datafile_failure(datafile));
	}
	if (!gave_any)
		trace_warn(trace, folder->path, "the directory holds no timings");
	else if (unrelated > 0)
		trace_remark(trace, folder->path, "skipped %zu unrelated file%s", unrelated,
			     unrelated == 1 ? "" : "s");
}

static void tell_of_skipped(const struct loading *loading, struct trace *trace)
{
	const struct found_files *found = &loading->found;

	for (size_t i = 0; i < found->folder_count; i++)
		tell_of_folder(loading, &found->folders[i], trace);
	for (size_t i = 0; i < found->unreadable.count; i++)
		trace_warn(trace, found->unreadable.items[i].about, "%s; skipped",
			   found->unreadable.items[i].text);
	for (size_t i = 0; i < found->repeated.count; i++)
		trace_remark(trace, found->repeated.items[i],
			     "given more than once, and counted once");
}

static bool is_ninja_log(const struct loading *loading, size_t index)
{
	return datafile_failure(loading->outcomes[index].datafile) == NULL &&
	       ends_with(loading->found.files[index].path, "/" NINJA_LOG);
}

/* A build in a directory below another's, such as that of a dependency, is a step of the other. */
static bool is_inner_ninja_log(const struct loading *loading, size_t index)
{
	const struct found_file *files = loading->found.files;

	if (files[index].named || !is_ninja_log(loading, index))
		return false;
	for (size_t outer = 0; outer < loading->found.count; outer++)
		if (outer != index && is_ninja_log(loading, outer) &&
		    strncmp(files[index].path, files[outer].path,
			    strlen(files[outer].path) - strlen(NINJA_LOG)) == 0)
			return true;
	return false;
}

static struct trace *make_trace(const struct loading *loading)
{
	struct datafile **datafiles = xcalloc(loading->found.count, sizeof(*datafiles));
	const char *inner_log = NULL;
	size_t count = 0;

	for (size_t i = 0; i < loading->found.count; i++) {
		if (is_inner_ninja_log(loading, i))
			inner_log = loading->found.files[i].path;
		else if (datafile_failure(loading->outcomes[i].datafile) == NULL)
			datafiles[count++] = datafile_retain(loading->outcomes[i].datafile);
	}

	struct trace *trace = trace_from_datafiles(loading->name, datafiles, count);

	tell_of_skipped(loading, trace);
	if (inner_log != NULL)
		trace_remark(trace, inner_log, "left out, like any Ninja log below another");
	for (size_t i = 0; i < count && loading->options->to_save; i++)
		if (datafile_facts(datafiles[i])->has_unknown_data)
			datafile_warn(datafiles[i],
				      "some data from a newer ptview is left out of the copy");
	free(datafiles);
	return trace;
}

struct trace *load_trace(const char *const *paths, size_t count, const struct load_options *options,
			 char **error)
{
	static const struct load_options defaults = { 0 };
	struct loading loading = {
		.name = strcmp(paths[0], "-") == 0 ? STANDARD_INPUT_NAME : paths[0],
		.options = options != NULL ? options : &defaults,
	};
	struct trace *trace = NULL;

	*error = find_all(&loading, paths, count);
	if (*error == NULL && open_all(&loading) && (*error = find_error(&loading)) == NULL)
		trace = make_trace(&loading);
	for (size_t i = 0; loading.outcomes != NULL && i < loading.found.count; i++)
		datafile_release(loading.outcomes[i].datafile);
	free(loading.outcomes);
	free(loading.order);
	map_free(&loading.previous);
	find_files_free(&loading.found);
	return trace;
}
