/*
 * usage: scale PTVIEW FOLDER
 * Drives the viewer on the builds that scale.sh left in the folder: tiny, tenth and whole, the last
 * two also merged. Each time is the median of several rounds, taken in turn with its baseline.
 */
#include <err.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/median.h"
#include "tests/bench/remote.h"
#include "tests/bench/target.h"

#define ROUNDS 5
#define FRAME_MS 16
#define QUIET_MS 60
#define CANCEL_MS 1000

/* Text that only these screens hold. */
#define IN_TIMERS "backend"
#define IN_FUNCTIONS "::"
#define IN_PROGRESS "Esc cancels"

struct visit {
	double first_screen_ms, query_ms, query_cores, peak_mb;
};

static char *ptview;

static struct remote open_viewer(char *path, char *by)
{
	const struct remote remote = remote_start((char *[]){ ptview, "--by", by, path, NULL });

	remote_await(&remote, by[0] == 'f' ? IN_FUNCTIONS : IN_TIMERS);
	return remote;
}

static double time_cat(void)
{
	const double start = now_ms();
	const struct remote remote = remote_start((char *[]){
		"sh", "-c", "cat whole/* >/dev/null && echo done && read -r line", NULL });

	remote_await(&remote, "done");

	const double time = now_ms() - start;

	remote_stop(&remote);
	return time;
}

static struct visit look(char *path)
{
	const double start = now_ms();
	const struct remote remote = open_viewer(path, "tree");
	struct visit visit = { .first_screen_ms = now_ms() - start };

	visit.peak_mb = remote_stop(&remote);
	return visit;
}

/* Opens the functions of the outermost timer, which takes a query of every node. */
static struct visit drill(char *path)
{
	const struct remote remote = open_viewer(path, "timer");

	/* Not until the headline shows: for that, only a small trace reads its names in advance. */
	remote_settle(&remote, QUIET_MS);

	const double start = now_ms(), cpu = remote_cpu_ms(&remote);
	struct visit visit = { 0 };

	remote_press(&remote, "\r");
	remote_await(&remote, IN_FUNCTIONS);
	visit.query_ms = now_ms() - start;
	visit.query_cores = (remote_cpu_ms(&remote) - cpu) / visit.query_ms;
	visit.peak_mb = remote_stop(&remote);
	return visit;
}

static void measure_first_screen(char *whole, char *tenth)
{
	double cat[ROUNDS], large[ROUNDS], small[ROUNDS], peak = 0;

	for (size_t round = 0; round < ROUNDS; round++) {
		cat[round] = time_cat();

		const struct visit visit = look(whole);

		large[round] = visit.first_screen_ms;
		peak = visit.peak_mb > peak ? visit.peak_mb : peak;
		small[round] = look(tenth).first_screen_ms;
	}
	printf("  first screen %.0f ms; cat of the recorder's files %.0f ms\n",
	       median(large, ROUNDS), median(cat, ROUNDS));
	target_check(median(large, ROUNDS) / median(cat, ROUNDS), AT_MOST, 2,
		     "first screen, times cat");
	target_check(peak, AT_MOST, 300, "first screen, MB");
	target_check(median(large, ROUNDS) / median(small, ROUNDS), AT_MOST, 12,
		     "first screen, times that of a tenth");
}

static void measure_query(char *whole, char *tenth)
{
	double large[ROUNDS], small[ROUNDS], cores[ROUNDS], peak = 0;
	cpu_set_t available;

	for (size_t round = 0; round < ROUNDS; round++) {
		const struct visit visit = drill(whole);

		large[round] = visit.query_ms;
		cores[round] = visit.query_cores;
		peak = visit.peak_mb > peak ? visit.peak_mb : peak;
		small[round] = drill(tenth).query_ms;
	}
	sched_getaffinity(0, sizeof(available), &available);
	printf("  query of every node %.0f ms, on %.2f of %d cores\n", median(large, ROUNDS),
	       median(cores, ROUNDS), CPU_COUNT(&available));
	target_check(median(cores, ROUNDS), AT_LEAST, CPU_COUNT(&available) > 1 ? 1.5 : 0.75,
		     "query, cores kept busy");
	target_check(peak, AT_MOST, 1000, "query, MB");
	target_check(median(large, ROUNDS) / median(small, ROUNDS), AT_MOST, 12,
		     "query, times that of a tenth");
}

static void measure_cancelling(char *path)
{
	const struct remote remote = open_viewer(path, "tree");

	remote_press(&remote, "\r");
	remote_await(&remote, IN_PROGRESS);

	const double start = now_ms();

	remote_press(&remote, "\033");
	remote_await(&remote, "Cancelled");
	target_check(now_ms() - start, AT_MOST, CANCEL_MS,
		     "query, ms from Esc until it is cancelled");
	remote_stop(&remote);
}

static double slowest_frame(char *path, char *by, const char *keys)
{
	const struct remote remote = open_viewer(path, by);
	const double slowest = remote_slowest_key(&remote, keys);

	remote_stop(&remote);
	return slowest;
}

static void measure_frames(const char *what, char *by, const char *keys)
{
	const double small = slowest_frame("tiny", by, keys);

	target_check(slowest_frame("whole", by, keys), AT_MOST, FRAME_MS,
		     "%s, ms (%.2f on one unit)", what, small);
}

int main(int argc, char **argv)
{
	if (argc != 3 || chdir(argv[2]) == -1)
		errx(2, "usage: scale PTVIEW FOLDER");
	ptview = argv[1];
	for (int merged = 0; merged <= 1; merged++) {
		char *whole = merged ? "whole.pt" : "whole", *tenth = merged ? "tenth.pt" : "tenth";

		printf("5,000 units and 53 million nodes, %s\n", merged ? "merged" : "as a folder");
		measure_first_screen(whole, tenth);
		measure_query(whole, tenth);
		measure_cancelling(whole);
	}
	puts("The slowest of the keys that move, fold and scroll");
	measure_frames("in the tree", "tree", "Ej jkGgjhlC");
	measure_frames("in a million functions", "function", "jk EGk\002g CGg");
	return target_exit_status();
}
