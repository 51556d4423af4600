/*
 * usage: timeline PTVIEW FILE
 * Writes a made-up build of 50,000 steps to the file, and drives the Build view on it.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/median.h"
#include "common/trace/save.h"
#include "tests/bench/remote.h"
#include "tests/bench/target.h"
#include "tests/support/random.h"

#define STEPS 50000
#define JOBS 64
#define STEPS_PER_LINK 2000
#define ROUNDS 5
#define FRAME_MS 16
#define MS INT64_C(1000000)
#define IN_TIMELINE "inferred"

static void add_step(struct build *build, enum step_kind kind, int64_t start, int64_t end)
{
	char *target =
		xasprintf("lib/part%u/source%u.cc", build->step_count % 97, build->step_count);
	struct step step = step_unknown();

	step.program = kind == STEP_LINK ? "ld" : "cc1plus";
	step.target = target;
	step.kind = kind;
	step.start = start;
	step.end = end;
	step.own = figures_measured(HAS_CPU);
	step.own.cpu = (end - start) / 10 * 9;
	step.peak = (end - start) / 10;
	build_put_step(build, build->step_count, &step);
	free(target);
}

/* Jobs take compiles in turn, and now and then all wait for a link. */
static void write_build(const char *path, uint32_t steps)
{
	struct build *build = build_new();
	struct save *save = save_begin(path);
	int64_t free_at[JOBS] = { 0 }, last_end = 0;
	uint64_t seed = 1;

	build->cores = JOBS;
	for (uint32_t i = 1; i <= steps; i++) {
		const bool links = i % STEPS_PER_LINK == 0;
		const int64_t start = links ? last_end : free_at[i % JOBS];
		const int64_t end = start + (50 + random_below(&seed, 8000)) * MS;

		add_step(build, links ? STEP_LINK : STEP_COMPILE, start, end);
		last_end = end > last_end ? end : last_end;
		for (uint32_t job = 0; job < JOBS; job++)
			if (links || job == i % JOBS)
				free_at[job] = end;
	}
	build_finish(build);
	if (save != NULL)
		save_build(save, build, 0);
	if (save == NULL || save_commit(save) == -1)
		err(2, "%s", path);
	build_free(build);
}

static struct remote open_timeline(char *ptview, char *path)
{
	const struct remote remote = remote_start((char *[]){ ptview, path, NULL });

	remote_await(&remote, IN_TIMELINE);
	return remote;
}

/* Returns the slowest key's time, and sets that of the first screen. */
static double measure(char *ptview, char *path, uint32_t steps, double *first_screen)
{
	double times[ROUNDS];

	write_build(path, steps);
	for (size_t round = 0; round < ROUNDS; round++) {
		const double start = now_ms();
		const struct remote remote = open_timeline(ptview, path);

		times[round] = now_ms() - start;
		remote_stop(&remote);
	}
	*first_screen = median(times, ROUNDS);

	const struct remote remote = open_timeline(ptview, path);
	const double slowest = remote_slowest_key(&remote, "jlh k\002wwvv++++><-EgGCii");

	remote_stop(&remote);
	return slowest;
}

int main(int argc, char **argv)
{
	double first_of_tenth, first;

	if (argc != 3)
		errx(2, "usage: timeline PTVIEW FILE");

	const double tenth = measure(argv[1], argv[2], STEPS / 10, &first_of_tenth);
	const double whole = measure(argv[1], argv[2], STEPS, &first);

	printf("A build of 50,000 steps in %d jobs\n  first screen %.0f ms\n", JOBS, first);
	target_check(first / first_of_tenth, AT_MOST, 12, "first screen, times that of a tenth");
	target_check(whole, AT_MOST, FRAME_MS, "slowest key of the timeline, ms (%.2f on a tenth)",
		     tenth);
	return target_exit_status();
}
