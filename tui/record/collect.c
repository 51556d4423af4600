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
#include "tui/record/source_names.h"

#define WAIT_STEP_US 10000
#define WAIT_STEPS 300

struct pick {
	size_t index; /* in the trace */
	const char *name;
	const struct job *job; /* NULL unless it is from Clang */
};

struct harvest {
	struct trace *trace; /* NULL if no compiler left anything */
	struct pick *picks;
	char **paths; /* of the picks' sources, which hold their names */
	size_t count, probes;
	struct strings losses;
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

/* The compilers of an interrupted build may end just after it. Returns false if there is no file.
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
	char *path = naming_absolute(directory, source);

	if (ends_with(unit->file, ".json") || (compiler != NULL && starts_with(compiler, "GCC ")) ||
	    (source[0] != '\0' && access(path, F_OK) == 0))
		return path;
	free(path);
	return NULL;
}

static void pick_unit(struct harvest *harvest, size_t index, const struct job *job)
{
	const struct unit *unit = trace_unit(harvest->trace, index);
	const char *directory = job != NULL ? job->directory : unit_meta(unit, PT_META_DIRECTORY);
	const char *source =
		job != NULL && job->source != NULL ? job->source : label_name(unit->name);

	if (job != NULL && !job->compiles)
		return;
	if (directory != NULL && naming_is_probe(directory, source)) {
		harvest->probes++;
		return;
	}
	if (directory != NULL)
		harvest->paths[harvest->count] = source_path(unit, directory, source);
	harvest->picks[harvest->count++] = (struct pick){ index, source, job };
}

static int compare_picks(const void *left_pick, const void *right_pick)
{
	const struct pick *left = left_pick, *right = right_pick;
	const int order = strcmp(left->name, right->name);

	return order != 0 ? order : (left->index > right->index) - (left->index < right->index);
}

static void name_picks(struct harvest *harvest)
{
	const char **names = xcalloc(harvest->count, sizeof(*names));
	char *start = getcwd(NULL, 0);

	naming_shorten(start != NULL ? start : "", harvest->paths, harvest->count, names);
	for (size_t i = 0; i < harvest->count; i++) {
		if (names[i] != NULL)
			harvest->picks[i].name = names[i];
	}
	qsort(harvest->picks, harvest->count, sizeof(*harvest->picks), compare_picks);
	free(start);
	free(names);
}

/* A warning begins with the path of a file that is about to go. Its unit's name says more. */
static void keep_warning(struct harvest *harvest, const char *folder, const char *warning)
{
	for (size_t i = 0; i < harvest->count; i++) {
		const char *file = trace_unit(harvest->trace, harvest->picks[i].index)->file;

		if (starts_with(warning, file)) {
			strings_add(&harvest->losses, "%s%s", harvest->picks[i].name,
				    warning + strlen(file));
			return;
		}
	}
	if (starts_with(warning, folder))
		warning += strlen(folder) + strspn(warning + strlen(folder), "/: ");
	strings_add(&harvest->losses, "%s", warning);
}

static void tell_of_unfinished_jobs(struct harvest *harvest, const struct jobs *jobs)
{
	bool *arrived = xcalloc(jobs->count, sizeof(*arrived));

	for (size_t i = 0; i < harvest->count; i++) {
		if (harvest->picks[i].job != NULL)
			arrived[harvest->picks[i].job - jobs->items] = true;
	}
	for (size_t i = 0; i < jobs->count; i++) {
		const struct job *job = &jobs->items[i];

		if (!arrived[i] && job->compiles && job->source != NULL &&
		    !naming_is_probe(job->directory, job->source))
			strings_add(&harvest->losses,
				    "%s: not recorded, as Clang left no trace of it", job->source);
	}
	free(arrived);
}

static void pick_units(struct harvest *harvest, const char *folder, const struct jobs *jobs)
{
	const size_t count = trace_unit_count(harvest->trace);
	const struct strings *warnings = trace_warnings(harvest->trace);

	harvest->picks = xcalloc(count, sizeof(*harvest->picks));
	harvest->paths = xcalloc(count, sizeof(*harvest->paths));
	for (size_t i = 0; i < count; i++)
		pick_unit(harvest, i, jobs_find(jobs, trace_unit(harvest->trace, i)->file));
	name_picks(harvest);
	for (size_t i = 0; i < warnings->count; i++)
		keep_warning(harvest, folder, warnings->items[i]);
}

struct harvest *harvest_gather(const char *folder, const struct jobs *jobs, struct strings *notes)
{
	struct harvest *harvest = xcalloc(1, sizeof(*harvest));
	char *error = NULL;

	if (await_files(folder))
		harvest->trace = load_trace(&folder, 1, NULL, &error);
	if (harvest->trace != NULL)
		pick_units(harvest, folder, jobs);
	if (error != NULL)
		keep_warning(harvest, folder, error);
	free(error);
	tell_of_unfinished_jobs(harvest, jobs);
	for (size_t i = 0; i < harvest->losses.count; i++)
		strings_add(notes, "%s", harvest->losses.items[i]);
	return harvest;
}

void harvest_free(struct harvest *harvest)
{
	if (harvest->trace != NULL)
		trace_free(harvest->trace);
	for (size_t i = 0; i < harvest->count; i++)
		free(harvest->paths[i]);
	free(harvest->paths);
	free(harvest->picks);
	strings_free(&harvest->losses);
	free(harvest);
}

size_t harvest_unit_count(const struct harvest *harvest)
{
	return harvest->count;
}

size_t harvest_probe_count(const struct harvest *harvest)
{
	return harvest->probes;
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

int harvest_save(struct harvest *harvest, const char *path, uint32_t run)
{
	struct save *save = save_begin(path);

	if (save == NULL)
		return -1;
	for (size_t i = 0; i < harvest->count; i++) {
		const struct pick *pick = &harvest->picks[i];
		struct figures whole = trace_unit(harvest->trace, pick->index)->whole;
		struct strings meta = { 0 };

		if (pick->job != NULL) {
			add_usage(&whole, &pick->job->usage);
			job_describe(pick->job, &meta);
		}
		save_unit(save, harvest->trace, pick->index,
			  &(struct unit_edit){ pick->name, run, &whole, &meta });
		strings_free(&meta);
	}
	for (size_t i = 0; i < harvest->losses.count; i++)
		save_warning(save, harvest->losses.items[i]);
	return save_commit(save);
}
