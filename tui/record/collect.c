#include "tui/record/collect.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/load/load.h"
#include "common/trace/save.h"
#include "tui/record/base/source_names.h"
#include "tui/record/git_commit.h"
#include "tui/record/losses.h"
#include "tui/record/source_files.h"
#include "tui/record/watch/totals.h"

#define WAIT_STEP_US 10000
#define WAIT_STEPS 300

struct kept_unit {
	size_t index; /* in the trace */
	const char *name;
	const struct job *job; /* NULL unless it is from Clang */
	const char *path;      /* of its source, or NULL */
};

struct collected {
	struct trace *trace; /* NULL if no compiler left anything */
	struct kept_unit *units;
	char **paths; /* of the units' sources, which hold their names */
	size_t count, probes;
	struct warnings losses;
	struct watched_set *set;
	const struct rusage *usage;
	struct compile *compiles; /* in the order of `units` */
};

/* A writer holds the lock on its trace. Counts down `patience`, which all files share. */
static void await_writer(int folder, const char *name, int *patience)
{
	const int fd = openat(folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	if (fd == -1)
		return;
	for (; *patience > 0 && flock(fd, LOCK_SH | LOCK_NB) == -1 && errno == EWOULDBLOCK;
	     --*patience)
		usleep(WAIT_STEP_US);
	close(fd);
}

/*
 * The compilers of an interrupted build may end just after it. Returns false if there
 * is no file.
 */
static bool await_files(const char *folder)
{
	DIR *entries = opendir(folder);
	int patience = WAIT_STEPS;
	bool found = false;

	if (entries == NULL)
		return false;
	for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
		if (entry->d_name[0] != '.') {
			await_writer(dirfd(entries), entry->d_name, &patience);
			found = true;
		}
	}
	closedir(entries);
	return found;
}

/* NULL for a unit that is not named after a file, as a program linked with libptrec may have. */
static char *source_path(const struct unit *unit, const char *directory, const char *source)
{
	const char *compiler = unit_meta(unit, PT_META_COMPILER);
	char *path = source_names_absolute(directory, source);

	if (ends_with(unit->file, ".json") || (compiler != NULL && starts_with(compiler, "GCC ")) ||
	    (source[0] != '\0' && access(path, F_OK) == 0))
		return path;
	free(path);
	return NULL;
}

static void keep_unit(struct collected *collected, size_t index, const struct job *job)
{
	const struct unit *unit = trace_unit(collected->trace, index);
	const char *directory = job != NULL ? job->directory : unit_meta(unit, PT_META_DIRECTORY);
	const char *source = job != NULL ? job->source : label_name(unit->name);

	if (directory != NULL && source_names_was_probe(directory, source)) {
		collected->probes++;
		return;
	}
	if (directory != NULL)
		collected->paths[collected->count] = source_path(unit, directory, source);
	collected->units[collected->count] =
		(struct kept_unit){ index, source, job, collected->paths[collected->count] };
	collected->count++;
}

static int compare_units(const void *left_unit, const void *right_unit)
{
	const struct kept_unit *left = left_unit, *right = right_unit;
	const int order = strcmp(left->name, right->name);

	return order != 0 ? order : (left->index > right->index) - (left->index < right->index);
}

static void name_units(struct collected *collected)
{
	const char **names = xcalloc(collected->count, sizeof(*names));
	char *start = getcwd(NULL, 0);

	source_names_shorten(start != NULL ? start : "", collected->paths, collected->count, names);
	for (size_t i = 0; i < collected->count; i++) {
		if (names[i] != NULL)
			collected->units[i].name = names[i];
	}
	qsort(collected->units, collected->count, sizeof(*collected->units), compare_units);
	free(start);
	free(names);
}

/*
 * The file that a warning is about will soon be gone, so its unit's name takes its place. That a
 * trace breaks off is no news where its compiler is named as dead.
 */
static void keep_warning(struct collected *collected, const struct warning *warning)
{
	const char *about = basename(warning->about);

	for (size_t i = 0; i < collected->count; i++) {
		const struct compile *compile = &collected->compiles[i];

		if (strcmp(compile->unit->file, warning->about) != 0)
			continue;
		if (compiles_died(collected->set->build, compile))
			return;
		about = compile->name;
	}
	warnings_add(&collected->losses, about, "%s", warning->text);
}

static void keep_warnings(struct collected *collected)
{
	struct warnings warnings = trace_list_warnings(collected->trace);

	for (size_t i = 0; i < warnings.count; i++)
		keep_warning(collected, &warnings.items[i]);
	warnings_free(&warnings);
}

static void keep_units(struct collected *collected, const struct jobs *jobs)
{
	const size_t count = trace_unit_count(collected->trace);

	collected->units = xcalloc(count, sizeof(*collected->units));
	collected->paths = xcalloc(count, sizeof(*collected->paths));
	for (size_t i = 0; i < count; i++)
		keep_unit(collected, i, jobs_find(jobs, trace_unit(collected->trace, i)->file));
	name_units(collected);
}

struct collected *collect_units(const char *folder, const struct jobs *jobs)
{
	struct collected *collected = xcalloc(1, sizeof(*collected));
	char *error = NULL;

	if (await_files(folder))
		collected->trace =
			load_trace(&folder, 1, &(struct load_options){ .to_save = true }, &error);
	if (collected->trace != NULL)
		keep_units(collected, jobs);
	if (error != NULL)
		warnings_add(&collected->losses, "nothing was recorded", "%s", error);
	free(error);
	return collected;
}

void collect_free(struct collected *collected)
{
	if (collected->trace != NULL)
		trace_free(collected->trace);
	for (size_t i = 0; i < collected->count; i++)
		free(collected->paths[i]);
	free(collected->paths);
	free(collected->units);
	free(collected->compiles);
	warnings_free(&collected->losses);
	free(collected);
}

size_t collect_unit_count(const struct collected *collected)
{
	return collected->count;
}

size_t collect_probe_count(const struct collected *collected)
{
	return collected->probes;
}

struct warnings *collect_warnings(struct collected *collected)
{
	return &collected->losses;
}

void collect_join(struct collected *collected, struct watched_set *set, const struct rusage *usage,
		  const struct untouched_list *notes, const char *last_resort)
{
	char *commit = git_commit_of(collected->paths, collected->count, set->build->directory);

	set->build->commit = build_text(set->build, slice_of(commit));
	free(commit);
	collected->set = set;
	collected->usage = usage;
	collected->compiles = xcalloc(collected->count, sizeof(*collected->compiles));
	for (size_t i = 0; i < collected->count; i++) {
		const struct kept_unit *kept = &collected->units[i];

		collected->compiles[i] =
			(struct compile){ .unit = trace_unit(collected->trace, kept->index),
					  .name = kept->name,
					  .path = kept->path };
	}
	compiles_match(set, collected->compiles, collected->count);
	losses_find(set, collected->compiles, collected->count, notes, last_resort);
	if (collected->trace != NULL)
		keep_warnings(collected);
}

/* What complete_unit works on. */
struct unit_in_hand {
	const struct collected *collected;
	const struct compile *compile;
};

static void complete_unit(void *context, struct tree *tree)
{
	const struct unit_in_hand *hand = context;

	compiles_complete(hand->collected->set, hand->collected->usage, hand->collected->trace,
			  hand->compile, tree);
}

static void add_usage(struct figures *whole, const struct job_usage *usage)
{
	if (usage->user_ns < 0)
		return;
	whole->user = usage->user_ns;
	whole->system = usage->system_ns;
	whole->cpu = usage->user_ns + usage->system_ns;
	whole->known |= HAS_CPU | HAS_SPLIT;
	whole->missing &= (uint8_t) ~(HAS_CPU | HAS_SPLIT);
}

int collect_save(struct collected *collected, int fd, uint32_t run)
{
	struct save *save = save_begin_on(fd);
	struct source_files *files = source_files_new(save);

	for (size_t i = 0; i < collected->count; i++)
		source_files_add_unit(files, collected->units[i].path, collected->units[i].name);
	for (size_t i = 0; i < collected->count; i++) {
		const struct kept_unit *kept = &collected->units[i];
		const struct unit *unit = trace_unit(collected->trace, kept->index);
		struct figures whole = unit->whole;
		struct strings meta = { 0 };
		struct unit_in_hand hand = { collected, &collected->compiles[i] };
		struct unit_edit edit = { .name = kept->name,
					  .run = run,
					  .whole = &whole,
					  .meta = &meta,
					  .complete = complete_unit,
					  .context = &hand,
					  .died_ns = compiles_death(collected->set, hand.compile) };

		if (kept->job != NULL) {
			add_usage(&whole, &kept->job->usage);
			job_describe(kept->job, &meta);
		}
		source_files_edit(files,
				  kept->job != NULL ? kept->job->directory
						    : unit_meta(unit, PT_META_DIRECTORY),
				  &edit);
		save_unit(save, collected->trace, kept->index, &edit);
		strings_free(&meta);
	}
	source_files_free(files);
	totals_settle(collected->set, collected->usage);
	save_build(save, collected->set->build, run);
	save_warnings(save, &collected->losses);
	return save_commit(save);
}
