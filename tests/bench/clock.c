/*
 * usage: clock TRACE
 * Computes and reads in turn, 200 µs each, alone and then on one core with a CPU hog.
 */
#include <err.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "recorder/ptrec.h"
#include "tests/bench/target.h"
#include "tests/support/work.h"

#define TURNS 5000
#define SPELL (200 * US)
#define TARGET 90

static atomic_bool hog_must_stop;

static void *hog(void *unused)
{
	while (!hog_must_stop)
		continue;
	return unused;
}

static void check_share(const char *name, struct ptrec_figures figures, int64_t in_right_clock)
{
	target_check(100.0 * (double)in_right_clock / (double)(figures.user_ns + figures.system_ns),
		     AT_LEAST, TARGET, "%-10s %8.1f %8.1f %8.1f ms, %% in its clock", name,
		     (double)figures.elapsed_ns / 1e6, (double)figures.user_ns / 1e6,
		     (double)figures.system_ns / 1e6);
}

static void run(const char *path, const char *title)
{
	const ptrec_timer parent = ptrec_timer_get(NULL, "parent");
	const ptrec_timer computing = ptrec_timer_get(NULL, "computing");
	const ptrec_timer reading = ptrec_timer_get(NULL, "reading");

	if (ptrec_open(path) != 0)
		err(2, "%s", path);
	ptrec_start(parent);
	for (int i = 0; i < TURNS; i++) {
		ptrec_start(computing);
		work_compute(SPELL);
		ptrec_stop(computing);
		ptrec_start(reading);
		work_read(SPELL);
		ptrec_stop(reading);
	}
	ptrec_stop(parent);

	const struct ptrec_figures computed = ptrec_read(computing, PTREC_IN_PROCESS).self;
	const struct ptrec_figures read = ptrec_read(reading, PTREC_IN_PROCESS).self;

	printf("%-12s %8s %8s %8s\n", title, "elapsed", "user", "system");
	check_share("computing", computed, computed.user_ns);
	check_share("in read", read, read.system_ns);
	printf("  %-10s %8.1f\n", "between",
	       (double)ptrec_read(parent, PTREC_IN_PROCESS).self.elapsed_ns / 1e6);
	if (ptrec_close() != 0)
		err(2, "%s", path);
}

int main(int argc, char **argv)
{
	pthread_t thread;
	cpu_set_t one_core;

	if (argc != 2)
		errx(2, "usage: clock TRACE");
	work_calibrate();
	run(argv[1], "alone");

	CPU_ZERO(&one_core);
	CPU_SET(sched_getcpu(), &one_core);
	if (sched_setaffinity(0, sizeof(one_core), &one_core) != 0 ||
	    pthread_create(&thread, NULL, hog, NULL) != 0)
		errx(2, "cannot put a hog on this core");
	run(argv[1], "beside a hog");
	hog_must_stop = true;
	pthread_join(thread, NULL);
	return target_exit_status();
}
