/*
 * usage: history idle|busy TRIES POOL
 *        history screen PTVIEW POOL
 * POOL is from noise-record.sh. The first form draws series of commits from its runs, and counts
 * the shifts that are found. The second builds a long history from them, and times the viewer.
 */
#include <bsd/stdlib.h>
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/median.h"
#include "common/history/series.h"
#include "common/load/load.h"
#include "common/trace/meta.h"
#include "common/trace/save.h"
#include "tests/bench/remote.h"
#include "tests/bench/target.h"
#include "tests/support/random.h"

#define COMMITS 30
#define MARGIN 3 /* commits at each end that the step is not put on */
#define TRACES 500
#define UNITS 100
#define ROUNDS 3

/* The first is the baseline, and the others are real changes of about 15%. */
static const char *const variants[] = { "equal1", "include-step", "function-step" };

static struct trace *read_runs(const char *variant)
{
	char *path = xasprintf("%s.pt", variant), *error;
	struct trace *trace = load_trace((const char *const *)&path, 1, NULL, &error);

	if (trace == NULL)
		errx(2, "%s", error);
	free(path);
	return trace;
}

static struct save *begin(const char *path)
{
	struct save *save = save_begin(path);

	if (save == NULL)
		err(2, "%s", path);
	return save;
}

static void commit(struct save *save, const char *path)
{
	if (save_commit(save) == -1)
		err(2, "%s", path);
}

/* Each run as a point, which is read from a file of its own. */
static struct history read_pool(const char *variant)
{
	struct trace *trace = read_runs(variant);
	struct history pool = { .count = trace_unit_count(trace) };

	pool.points = xcalloc(pool.count, sizeof(*pool.points));
	for (size_t i = 0; i < pool.count; i++) {
		struct point *point = &pool.points[i];
		struct save *save = begin(point->path = xstrdup("point.pt"));

		save_unit(save, trace, i, &(struct unit_edit){ 0 });
		commit(save, point->path);
		point_read(point);
		if (point->skipped != NULL)
			errx(2, "%s, run %zu: %s", variant, i + 1, point->skipped);
	}
	trace_free(trace);
	return pool;
}

/* Rounds of the recording, each at most once: a stretch of them, or any in any order. */
static void draw_rounds(size_t *rounds, size_t count, bool in_order, uint64_t *seed)
{
	if (count < COMMITS)
		errx(2, "a pool has fewer than %d runs", COMMITS);

	const size_t first = in_order ? random_below(seed, (uint32_t)(count - COMMITS + 1)) : 0;

	for (size_t i = 0; i < count; i++)
		rounds[i] = first + i;
	for (size_t i = 0; !in_order && i < COMMITS; i++) {
		const size_t other = i + random_below(seed, (uint32_t)(count - i));
		const size_t round = rounds[other];

		rounds[other] = rounds[i];
		rounds[i] = round;
	}
}

struct tally {
	double right, shifted, extra, crept; /* in percent of the tries */
	double unwarned;		     /* a shift does not say that it may be the machine */
	double row_changed;
	double *sizes; /* of the right ones, in percent */
	size_t size_count;
};

static void count_changes(struct tally *tally, const struct levels *levels, size_t step,
			  double weight)
{
	size_t shifts = 0, creeps = 0, unwarned = 0;

	for (const struct level_change *change = levels->changes;
	     change < levels->changes + levels->count; change++) {
		shifts += !change->creep;
		creeps += change->creep;
		unwarned += !change->creep && !change->alike;
		if (change->creep || change->at != step || change->after <= change->before)
			continue;
		tally->right += weight;
		tally->sizes[tally->size_count++] = 100 * (change->after / change->before - 1);
	}
	tally->shifted += shifts > 0 ? weight : 0;
	tally->unwarned += unwarned > 0 ? weight : 0;
	tally->extra += shifts > 1 ? weight : 0;
	tally->crept += creeps > 0 ? weight : 0;
}

static bool has_changed_row(const struct series *series)
{
	for (const struct series_row *row = series->rows; row < series->rows + series->count; row++)
		if (row->levels.count > 0)
			return true;
	return false;
}

static struct tally try_series(const struct history *before, const struct history *after,
			       bool in_order, size_t tries)
{
	const size_t count = before->count < after->count ? before->count : after->count;
	struct tally tally = { .sizes = xcalloc(tries + 1, sizeof(double)) };
	size_t *rounds = xcalloc(count, sizeof(*rounds));
	struct point points[COMMITS];
	const struct history history = { .points = points, .count = COMMITS, .usable = COMMITS };
	uint64_t seed = 1;

	for (size_t i = 0; i < tries; i++) {
		const size_t step = MARGIN + random_below(&seed, COMMITS - 2 * MARGIN + 1);

		draw_rounds(rounds, count, in_order, &seed);
		for (size_t at = 0; at < COMMITS; at++)
			points[at] = (at < step ? before : after)->points[rounds[at]];

		struct series *series =
			series_query(&history, &(struct query){ .by = LABEL_TIMER },
				     (struct measure){ .metric = history_clock(&history) }, NULL);

		count_changes(&tally, &series->total.levels, step, 100 / (double)tries);
		tally.row_changed += has_changed_row(series) ? 100 / (double)tries : 0;
		series_free(series);
	}
	free(rounds);
	sort_doubles(tally.sizes, tally.size_count);
	return tally;
}

/* The witness of a change's size: the median ratio of the runs of one round. */
static double true_growth(const struct history *before, const struct history *after)
{
	const size_t count = before->count < after->count ? before->count : after->count;
	double *ratios = xcalloc(count, sizeof(*ratios));

	for (size_t i = 0; i < count; i++)
		ratios[i] =
			(double)table_figures(after->points[i].timers, TABLE_TOTAL, SIDE_A, false)
				->cpu /
			(double)table_figures(before->points[i].timers, TABLE_TOTAL, SIDE_A, false)
				->cpu;

	const double growth = 100 * (median(ratios, count) - 1);

	free(ratios);
	return growth;
}

static void measure_shifts(size_t tries)
{
	static struct history pools[COUNT_OF(variants)];

	for (size_t i = 0; i < COUNT_OF(variants); i++) {
		pools[i] = read_pool(variants[i]);

		const struct tally drawn = try_series(&pools[0], &pools[i], false, tries);
		const struct tally ordered = try_series(&pools[0], &pools[i], true, tries);

		if (i == 0) {
			target_check(drawn.shifted, AT_MOST, 5, "a flat series shows a step, %%");
			printf("    creep in %.0f%%; in the order of recording, a step in %.0f%%, "
			       "with no word of the machine in %.0f%%, and creep in %.0f%%\n",
			       drawn.crept, ordered.shifted, ordered.unwarned, ordered.crept);
			target_check(drawn.row_changed, AT_MOST, 5,
				     "a step or creep of any of its timers, %%");
			printf("    in the order of recording, %.0f%%\n", ordered.row_changed);
		} else {
			target_check(drawn.right, AT_LEAST, 90,
				     "%s of %+.0f%% on the right commit, %%", variants[i],
				     true_growth(&pools[0], &pools[i]));
			printf("    sized %+.0f%% to %+.0f%% in 8 of 10, a second step in %.0f%%; "
			       "in the order of recording, right in %.0f%%\n",
			       drawn.sizes[drawn.size_count / 10],
			       drawn.sizes[drawn.size_count * 9 / 10], drawn.extra, ordered.right);
		}
		free(drawn.sizes);
		free(ordered.sizes);
	}
}

/* Its units are runs from the pools, each given a process of its own so that none is a copy. */
static void write_trace(struct trace *const *pools, size_t number)
{
	char *path = xasprintf("history/%03zu.pt", number);
	struct save *save = begin(path);
	uint64_t seed = number;

	for (size_t unit = 0; unit < UNITS; unit++) {
		const size_t variant = unit % 2 + 1;
		struct trace *pool = pools[number >= variant * TRACES / 3 ? variant : 0];
		char *name = xasprintf("src/unit%zu.c", unit);
		char *pid = xasprintf("%zu", number * UNITS + unit + 1);
		char *start = xasprintf("2026-01-01T%02zu:%02zu:00Z", number / 60, number % 60);
		struct strings meta = { 0 };

		meta_set(&meta, PT_META_PID, pid);
		meta_set(&meta, PT_META_START, start);
		save_unit(save, pool, random_below(&seed, (uint32_t)trace_unit_count(pool)),
			  &(struct unit_edit){ name, .meta = &meta });
		strings_free(&meta);
		free(start);
		free(pid);
		free(name);
	}
	commit(save, path);
	free(path);
}

static void write_job(void *pools, unsigned worker, size_t index)
{
	static struct trace *own[PARALLEL_MAX_WORKERS][COUNT_OF(variants)];

	(void)pools;
	for (size_t i = 0; i < COUNT_OF(variants) && own[worker][i] == NULL; i++)
		own[worker][i] = read_runs(variants[i]);
	write_trace(own[worker], index);
}

/* Returns the milliseconds to the first screen, and raises the peak to that of this run. */
static double open_viewer(char *const *argv, const char *awaited, double *peak_mb)
{
	const double start = now_ms();
	const struct remote remote = remote_start(argv);

	remote_await(&remote, awaited);

	const double time = now_ms() - start;

	*peak_mb = fmax(*peak_mb, remote_stop(&remote));
	return time;
}

static void measure_screen(char *ptview)
{
	double as_history[ROUNDS], as_build[ROUNDS], history_mb = 0, build_mb = 0;

	if (mkdir("history", 0777) == 0)
		parallel_for(TRACES, write_job, NULL, NULL);
	for (size_t round = 0; round < ROUNDS; round++) {
		as_build[round] =
			open_viewer((char *[]){ ptview, "history/", NULL }, "50,000", &build_mb);
		as_history[round] = open_viewer((char *[]){ ptview, "history", "history/", NULL },
						"[total]", &history_mb);
	}
	printf("%d traces of %d units: %.0f ms as a history; %.0f ms and %.0f MB as one build\n",
	       TRACES, UNITS, median(as_history, ROUNDS), median(as_build, ROUNDS), build_mb);
	target_check(median(as_history, ROUNDS) / median(as_build, ROUNDS), AT_MOST, 2,
		     "first screen, times that of one build");
	target_check(history_mb, AT_MOST, 300, "first screen, MB");
}

int main(int argc, char **argv)
{
	if (argc != 4)
		errx(2, "usage: history idle|busy TRIES POOL, or history screen PTVIEW POOL");
	if (chdir(argv[3]) == -1)
		err(2, "%s", argv[3]);
	if (strcmp(argv[1], "screen") == 0)
		measure_screen(argv[2]);
	else
		measure_shifts((size_t)strtonum(argv[2], 1, 100000, NULL));
	return target_exit_status();
}
