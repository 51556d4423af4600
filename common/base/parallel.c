#include "common/base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>

/* Each thread reserves a stack and a malloc arena, which count against ulimit -v. */
#define ADDRESS_SPACE_PER_WORKER (256u << 20)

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

static size_t worker_limit(void)
{
	size_t count = PARALLEL_MAX_WORKERS;
	struct rlimit space;
	cpu_set_t cores;

	if (sched_getaffinity(0, sizeof(cores), &cores) == 0 && (size_t)CPU_COUNT(&cores) < count)
		count = (size_t)CPU_COUNT(&cores);
	if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur / ADDRESS_SPACE_PER_WORKER < count)
		count = (size_t)(space.rlim_cur / ADDRESS_SPACE_PER_WORKER);
	return count > 0 ? count : 1;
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
	/* Within work that has a job for every core, more threads would gain nothing. */
	const size_t cores = worker_limit();
	const size_t limit = current_work != NULL && current_work->count >= cores ? 1 : cores;
	const size_t wanted = count < limit ? count : limit;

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
