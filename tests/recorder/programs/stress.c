/*
 * usage: stress close|reopen|exit TRACE
 * Makes every call from threads that come and go. "close" waits for them; the other two reopen the
 * recording, or exit, under their feet. Prints how often they started the timer "inner".
 */
#include <err.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "recorder/ptrec.h"

#define WAVES 6
#define THREADS 6
#define FUNCTIONS 150
#define INNER_CALLS 20

static ptrec_subject *shared_header;
static FILE *nowhere;
static atomic_long inner_calls, threads_begun;
static atomic_bool endless;

static void compile(long thread, int number)
{
	char name[32];

	snprintf(name, sizeof(name), "f%ld_%d", thread, number % 100);
	PTREC_FUNCTION(name);
	PTREC_SCOPE("stress", "outer");
	ptrec_subject_enter(shared_header);
	for (int i = 0; i < INNER_CALLS; i++) {
		PTREC_SCOPE("stress", "inner");
		ptrec_memory(1);
	}
	ptrec_subject_leave(shared_header);
	ptrec_count(ptrec_counter_get("functions"), 1);
	inner_calls += INNER_CALLS;
}

static void meddle(int number)
{
	const ptrec_timer outer = ptrec_timer_get("stress", "outer");

	ptrec_read(outer, (enum ptrec_extent)(number % 3));
	ptrec_subject_rename(shared_header, number % 2 ? "odd.h" : "even.h");
	ptrec_unit_meta("step", "meddling");
	ptrec_clear(outer);
	ptrec_print(nowhere, PTREC_IN_PROCESS, PTREC_PRINT_FLAT | PTREC_PRINT_RESET);
}

static void *work(void *unused)
{
	const long thread = threads_begun++;

	do {
		if (thread % 3 == 0)
			ptrec_unit_begin("own");
		for (int i = 0; i < FUNCTIONS; i++) {
			compile(thread, i);
			if (i % 50 == 49)
				meddle(i);
		}
		if (thread % 3 == 0)
			ptrec_unit_end();
	} while (endless);
	return unused;
}

static void run_wave(const char *reopen_path)
{
	pthread_t threads[THREADS];

	for (int i = 0; i < THREADS; i++)
		if (pthread_create(&threads[i], NULL, work, NULL) != 0)
			errx(2, "no thread");
	for (int i = 0; i < THREADS; i++) {
		ptrec_unit_begin("shared");
		usleep(200);
		ptrec_unit_end();
		if (reopen_path != NULL &&
		    (ptrec_close() != 0 || ptrec_open_with(reopen_path, PTREC_OPEN_APPEND) != 0))
			err(1, "%s", reopen_path);
		if (endless)
			pthread_detach(threads[i]);
	}
	for (int i = 0; i < THREADS && !endless; i++)
		pthread_join(threads[i], NULL);
}

int main(int argc, char **argv)
{
	if (argc != 3)
		errx(2, "usage: stress close|reopen|exit TRACE");
	nowhere = fopen("/dev/null", "w");
	shared_header = ptrec_subject_new(PTREC_KIND_HEADER, "shared.h");
	endless = strcmp(argv[1], "exit") == 0;
	if (nowhere == NULL || ptrec_open(argv[2]) != 0)
		err(1, "%s", argv[2]);
	for (int wave = 0; wave < (endless ? 1 : WAVES); wave++)
		run_wave(strcmp(argv[1], "reopen") == 0 ? argv[2] : NULL);
	while (inner_calls == 0)
		usleep(1000);
	if (!endless && ptrec_close() != 0)
		err(1, "%s", argv[2]);
	printf("%ld\n", (long)inner_calls);
	return 0;
}
