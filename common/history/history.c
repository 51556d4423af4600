#include "common/history/history.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/median.h"
#include "common/base/string_table.h"
#include "common/format/live/live.h"
#include "common/query/measure.h"

#define COMMIT_LETTERS 7
/* A point's count of units is held against the median of this many points around it. */
#define NEIGHBOURHOOD 5

static void add_point(struct history *history, const char *path)
{
	RESERVE(history->points, history->capacity, history->count + 1);
	history->points[history->count++] = (struct point){ .path = xstrdup(path) };
}

static bool is_directory(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int is_listed(const struct dirent *entry)
{
	return entry->d_name[0] != '.' && !live_is_side_file(entry->d_name);
}

/* 0, or -1 and errno. */
static int add_entries(struct history *history, const char *directory)
{
	struct dirent **entries;
	const int count = scandir(directory, &entries, is_listed, NULL);

	if (count == -1)
		return -1;
	for (int i = 0; i < count; i++) {
		char *path = xasprintf("%s%s%s", directory, ends_with(directory, "/") ? "" : "/",
				       entries[i]->d_name);

		add_point(history, path);
		free(path);
		free(entries[i]);
	}
	free(entries);
	return 0;
}

static void read_job(void *points, unsigned worker, size_t index)
{
	(void)worker;
	point_read((struct point *)points + index);
}

static const char *last_component(const char *path)
{
	const char *end = path + strlen(path);

	while (end > path && end[-1] == '/')
		end--;

	const char *slash = memrchr(path, '/', (size_t)(end - path));

	return slash != NULL ? slash + 1 : path;
}

static struct slice ending_of(const struct point *point)
{
	const char *dot = strrchr(last_component(point->path), '.');

	return slice_of(dot != NULL ? dot : "");
}

/* What cannot be read is a damaged point only if it is named like a trace. Returns the new end. */
static size_t drop_unrelated(struct history *history, size_t first, size_t end)
{
	struct string_table endings = { 0 };
	size_t kept = first;

	string_table_add(&endings, slice_of(".pt"));
	for (size_t i = first; i < end; i++)
		if (history->points[i].timers != NULL)
			string_table_add(&endings, ending_of(&history->points[i]));
	for (size_t i = first; i < history->count; i++) {
		struct point *point = &history->points[i];

		if (i < end && string_table_find(&endings, ending_of(point)) == MAP_MISSING)
			point_free(point);
		else
			history->points[kept++] = *point;
	}
	end -= history->count - kept;
	history->count = kept;
	string_table_free(&endings);
	return end;
}

/* When it was recorded; or else, as of a damaged file, when it was written. */
static double time_of(const struct point *point)
{
	struct tm parts = { 0 };
	const char *rest = point->recorded != NULL
				   ? strptime(point->recorded, "%Y-%m-%dT%H:%M:%S", &parts)
				   : NULL;

	if (rest == NULL)
		return (double)point->modified.tv_sec + (double)point->modified.tv_nsec / 1e9;
	return (double)timegm(&parts) + (*rest == '.' ? strtod(rest, NULL) : 0);
}

static int compare_points(const void *left_item, const void *right_item)
{
	const struct point *left = left_item, *right = right_item;
	const double keys[][2] = {
		{ time_of(left), time_of(right) },
		{ (double)left->modified.tv_sec, (double)right->modified.tv_sec },
		{ (double)left->modified.tv_nsec, (double)right->modified.tv_nsec },
	};

	for (size_t i = 0; i < COUNT_OF(keys); i++)
		if (keys[i][0] != keys[i][1])
			return keys[i][0] < keys[i][1] ? -1 : 1;
	return strverscmp(left->path, right->path);
}

static void order_entries(struct history *history, const char *directory, size_t first, size_t end)
{
	const size_t kept = drop_unrelated(history, first, end);

	if (kept < end)
		strings_add(&history->warnings, "%s: skipped %zu unrelated file%s", directory,
			    end - kept, end - kept == 1 ? "" : "s");
	if (kept > first)
		qsort(history->points + first, kept - first, sizeof(*history->points),
		      compare_points);
}

/* Names are as short as keeps them apart. A commit is a label only if no other point has it. */
static void name_points(struct history *history)
{
	struct string_table paths = { 0 }, ends = { 0 }, commits = { 0 };
	size_t *uses = xcalloc(history->count, sizeof(*uses));
	struct point *const end = history->points + history->count;

	for (const struct point *point = history->points; point < end; point++) {
		string_table_add(&paths, slice_of(point->path));
		string_table_add(&ends, slice_of(last_component(point->path)));
		if (point->commit != NULL)
			uses[string_table_add(&commits, slice_of(point->commit))]++;
	}
	for (struct point *point = history->points; point < end; point++) {
		point->name = ends.count == paths.count ? last_component(point->path) : point->path;
		if (point->commit != NULL &&
		    uses[string_table_find(&commits, slice_of(point->commit))] == 1)
			point->label = xstrndup(point->commit, COMMIT_LETTERS);
		else
			point->label = xstrdup(point->name);
	}
	free(uses);
	string_table_free(&paths);
	string_table_free(&ends);
	string_table_free(&commits);
}

/* A loss that most points share, such as a compiler that is never recorded, skews no change. */
static void skip_losses(struct history *history)
{
	struct point *const end = history->points + history->count;
	const struct point *example = NULL;
	size_t whole = 0, lossy = 0;

	for (const struct point *point = history->points; point < end; point++) {
		whole += point->skipped == NULL && point->loss == NULL;
		if (point->skipped == NULL && point->loss != NULL && lossy++ == 0)
			example = point;
	}
	if (lossy > whole) {
		strings_add(&history->warnings,
			    "%zu of the points are incomplete but are kept, such as %s: %s", lossy,
			    example->name, example->loss);
		return;
	}
	for (struct point *point = history->points; point < end; point++)
		if (point->skipped == NULL && point->loss != NULL)
			point->skipped = xstrdup(point->loss);
}

/* An incremental build among full ones would pass for the true level, as noise only adds time. */
static void skip_small_builds(struct history *history)
{
	struct point **usable = xcalloc(history->count, sizeof(*usable));
	size_t count = 0;

	for (size_t i = 0; i < history->count; i++)
		if (history->points[i].skipped == NULL)
			usable[count++] = &history->points[i];
	history->usable = count;

	const size_t near = count < NEIGHBOURHOOD ? count : NEIGHBOURHOOD;

	for (size_t i = 0, first = 0; i < count; i++) {
		double units[NEIGHBOURHOOD];

		first += i > first + near / 2 && first + near < count;
		for (size_t at = 0; at < near; at++)
			units[at] = (double)usable[first + at]->units;

		const double usual = median(units, near);

		if (2 * (double)usable[i]->units >= usual)
			continue;
		usable[i]->skipped =
			xasprintf("it has %zu unit%s, where the points around it have %.0f",
				  usable[i]->units, usable[i]->units == 1 ? "" : "s", usual);
		history->usable--;
	}
	free(usable);
}

static char *describe_nothing_usable(const struct history *history)
{
	const struct point *first = history->points;

	if (history->count == 0)
		return xasprintf("%s: the directory holds no traces", history->name);
	if (history->count == 1)
		return xasprintf("%s: %s", first->path, first->skipped);
	return xasprintf("none of the %zu points can be used; %s: %s", history->count, first->path,
			 first->skipped);
}

/* False if it fails or is cancelled. */
static bool read_points(struct history *history, const char *const *paths, size_t count,
			const struct progress *progress, char **error)
{
	const char *directory = NULL;
	size_t directories = 0, first = 0, end = 0;

	for (size_t i = 0; i < count; i++)
		directories += is_directory(paths[i]);
	for (size_t i = 0; i < count; i++) {
		if (directories != 1 || !is_directory(paths[i])) {
			add_point(history, paths[i]);
			continue;
		}
		directory = paths[i];
		first = history->count;
		if (add_entries(history, directory) == -1) {
			*error = xasprintf("%s: %s", directory, strerror(errno));
			return false;
		}
		end = history->count;
	}
	if (!parallel_for(history->count, read_job, history->points, progress))
		return false;
	order_entries(history, directory, first, end);
	return true;
}

struct history *history_load(const char *const *paths, size_t count,
			     const struct progress *progress, char **error)
{
	struct history *history = xcalloc(1, sizeof(*history));

	history->name =
		count == 1 ? xstrdup(paths[0]) : xasprintf("%s to %s", paths[0], paths[count - 1]);
	*error = NULL;
	if (read_points(history, paths, count, progress, error)) {
		name_points(history);
		skip_losses(history);
		skip_small_builds(history);
		if (history->usable > 0)
			return history;
		*error = describe_nothing_usable(history);
	}
	history_free(history);
	return NULL;
}

void history_free(struct history *history)
{
	if (history == NULL)
		return;
	for (size_t i = 0; i < history->count; i++)
		point_free(&history->points[i]);
	free(history->points);
	free(history->name);
	strings_free(&history->warnings);
	free(history);
}

enum metric history_clock(const struct history *history)
{
	bool needs_cpu = false;

	for (size_t i = 0; i < history->count; i++) {
		const struct table *timers = history->points[i].timers;

		if (history->points[i].skipped != NULL || history->points[i].units == 0)
			continue;
		if (!table_knows(timers, METRIC_CPU))
			return METRIC_ELAPSED;
		needs_cpu |= measure_waited(timers) || !table_knows(timers, METRIC_ELAPSED);
	}
	return needs_cpu ? METRIC_CPU : METRIC_ELAPSED;
}
