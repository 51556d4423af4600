#include "recorder/base/lock.h"

#include <errno.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "recorder/base/loss.h"

/* From <linux/membarrier.h>, which not every C library's headers bring. */
enum {
	BARRIER_ON_OWN_THREADS = 1 << 3,
	BARRIER_REGISTER = 1 << 4,
};

#define PATIENCE_MS 5000 /* for a thread that a signal handler has stopped in mid-call */

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int saved_errno, saved_cancel_state;
static bool any_paused;

static void set_activity(enum activity activity)
{
	if (this_thread.thread != NULL)
		atomic_store_explicit(&this_thread.thread->activity, (int)activity,
				      memory_order_release);
}

static void begin_holding(void)
{
	saved_errno = errno;
	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &saved_cancel_state);
}

void lock_upgrade(void)
{
	if (this_thread.locked)
		return;
	this_thread.locked = true;
	set_activity(THREAD_LOCKING);
	pthread_mutex_lock(&mutex);
	begin_holding();
}

bool lock_try_upgrade(void)
{
	if (this_thread.locked)
		return true;
	if (pthread_mutex_trylock(&mutex) != 0)
		return false;
	this_thread.locked = true;
	set_activity(THREAD_LOCKING);
	begin_holding();
	return true;
}

bool lock_take(void)
{
	struct thread *thread = this_thread.thread;

	if (this_thread.locked ||
	    (thread != NULL &&
	     atomic_load_explicit(&thread->activity, memory_order_relaxed) != THREAD_IDLE))
		return false;
	lock_upgrade();
	return true;
}

void lock_release(void)
{
	const int error = saved_errno, cancel_state = saved_cancel_state;

	for (struct thread *each = the_recording.threads; any_paused && each; each = each->next) {
		if (each->paused)
			atomic_fetch_and(&each->detours, ~(unsigned)DETOUR_PAUSED);
		each->paused = false;
	}
	any_paused = false;
	pthread_mutex_unlock(&mutex);
	this_thread.locked = false;
	set_activity(THREAD_IDLE);
	pthread_setcancelstate(cancel_state, NULL);
	errno = error;
}

int lock_release_with(int error)
{
	lock_release();
	if (error == 0)
		return 0;
	errno = error;
	return -1;
}

int lock_refused(void)
{
	errno = EDEADLK;
	return -1;
}

bool lock_prepare_barriers(void)
{
	return syscall(SYS_membarrier, BARRIER_REGISTER, 0, 0) == 0;
}

static void sleep_a_millisecond(void)
{
	nanosleep(&(struct timespec){ .tv_nsec = NS_PER_MS }, NULL);
}

static bool wait_until_idle(struct thread *thread)
{
	enum {
		SPINS = 100
	};

	for (int i = 0; i < SPINS + PATIENCE_MS; i++) {
		if (atomic_load(&thread->activity) != THREAD_BUSY)
			return true;
		if (thread->stuck)
			return false;
		if (i < SPINS)
			sched_yield();
		else
			sleep_a_millisecond();
	}
	loss_count(LOSS_STUCK_THREAD, 1);
	return false;
}

void lock_pause(const struct open_unit *unit)
{
	bool others = false;

	for (struct thread *each = the_recording.threads; each; each = each->next) {
		if (each->paused || each->unit == NULL || (unit != NULL && each->unit != unit))
			continue;
		atomic_fetch_or(&each->detours, DETOUR_PAUSED);
		each->paused = any_paused = true;
		others |= each != this_thread.thread;
	}
	if (!others)
		return;
	/* If a sandbox now refuses the barrier, a sleep lets every core's stores drain. */
	if (the_recording.barriers && syscall(SYS_membarrier, BARRIER_ON_OWN_THREADS, 0, 0) != 0)
		sleep_a_millisecond();
	/* A stuck thread stays paused, so its next call will take the lock. */
	FOR_EACH_PAUSED(each)
	{
		each->paused = wait_until_idle(each);
		each->stuck = !each->paused;
	}
}
