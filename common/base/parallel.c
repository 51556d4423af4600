#include "common/base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

struct work {
	parallel_job *job;
	void *context;
	size_t count;
	atomic_size_t next, done;
	atomic_uint next_worker;
	atomic_bool cancelled;
	sem_t finished; /* posted once by each worker */
};

static _Thread_local const struct work *current_work;

bool parallel_cancelled(void)
{
	return current_work != NULL && atomic_load(&current_work->cancelled);
}

static size_t core_count(void)
{
	cpu_set_t cores;

	if (sched_getaffinity(0, sizeof(cores), &cores) == -1)
		return 1;

	const size_t count = (size_t)CPU_COUNT(&cores);

	return count < PARALLEL_MAX_WORKERS ? count : PARALLEL_MAX_WORKERS;
}

static void *run_worker(void *argument)
{
	struct work *work = argument;
	const struct work *outer = current_work;
	const unsigned worker = atomic_fetch_add(&work->next_worker, 1);

	current_work = work;
	while (!parallel_cancelled()) {
		const size_t index = atomic_fetch_add(&work->next, 1);

		if (index >= work->count)
			break;
		work->job(work->context, worker, index);
		atomic_fetch_add(&work->done, 1);
	}
	current_work = outer;
	sem_post(&work->finished);
	return NULL;
}

/* Workers block every signal, so that the viewer's handlers run on its own thread. */
static size_t start_workers(struct work *work, pthread_t *threads, size_t wanted)
{
	sigset_t all, before;
	size_t started = 0;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	while (started < wanted && pthread_create(&threads[started], NULL, run_worker, work) == 0)
		started++;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return started;
}

static void tick_until_finished(struct work *work, size_t running, const struct progress *progress)
{
	while (running > 0) {
		struct timespec deadline;

		clock_gettime(CLOCK_REALTIME, &deadline);
		deadline.tv_sec += (deadline.tv_nsec + PROGRESS_TICK_NS) / 1000000000;
		deadline.tv_nsec = (deadline.tv_nsec + PROGRESS_TICK_NS) % 1000000000;
		if (sem_timedwait(&work->finished, &deadline) == 0)
			running--;
		else if (!progress->tick(progress->context, atomic_load(&work->done), work->count))
			atomic_store(&work->cancelled, true);
	}
}

bool parallel_for(size_t count, parallel_job *job, void *context, const struct progress *progress)
{
	struct work work = { .job = job, .context = context, .count = count };
	pthread_t threads[PARALLEL_MAX_WORKERS];
	const size_t cores = core_count(), wanted = count < cores ? count : cores;

	sem_init(&work.finished, 0, 0);

	const size_t started =
		wanted > 1 || progress != NULL ? start_workers(&work, threads, wanted) : 0;

	if (started == 0)
		run_worker(&work);
	else if (progress != NULL)
		tick_until_finished(&work, started, progress);
	for (size_t i = 0; i < started; i++)
		pthread_join(threads[i], NULL);
	sem_destroy(&work.finished);
	return !atomic_load(&work.cancelled);
}
