#include "recorder/llvm/profiler/process_unit.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "recorder/api/recording.h"
#include "recorder/guest/peak.h"
#include "recorder/llvm/job.h"
#include "recorder/llvm/job_file.h"
#include "recorder/ptrec.h"

static pid_t owner;

static int64_t nanoseconds(struct timeval time)
{
	return time.tv_sec * INT64_C(1000000000) + time.tv_usec * INT64_C(1000);
}

/* Of RUSAGE_SELF or RUSAGE_THREAD. The elapsed time is left 0. */
static struct ptrec_figures cpu_time(int who)
{
	struct timespec now;
	struct rusage usage = { 0 };

	/* Makes the kernel add the running time slice to the usage. */
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	getrusage(who, &usage);
	return (struct ptrec_figures){ .user_ns = nanoseconds(usage.ru_utime),
				       .system_ns = nanoseconds(usage.ru_stime) };
}

bool process_unit_is_wanted(void)
{
	const char *out = secure_getenv("PTREC_OUT");

	return job_file_folder() != NULL || (out != NULL && out[0] != '\0');
}

void process_unit_refuse(const char *name, const char *reason)
{
	if (job_file_folder() != NULL)
		job_file_note_untouched(name, reason);
	else
		dprintf(STDERR_FILENO, "ptrec: warning: %s is not recorded: %s\n", name, reason);
}

static int open_trace(void)
{
	char path[PATH_MAX];

	if (job_file_folder() == NULL)
		return ptrec_open(NULL);
	snprintf(path, sizeof(path), "%s/" JOB_TRACES "/", job_file_folder());
	return ptrec_open(path);
}

bool process_unit_begin(const char *name, const struct words *meta)
{
	if (open_trace() == -1) {
		char reason[256];

		snprintf(reason, sizeof(reason), "its trace cannot be written: %s",
			 strerror(errno));
		process_unit_refuse(name, reason);
		return false;
	}
	owner = getpid();
	for (size_t i = 0; i + 1 < meta->count; i += 2)
		ptrec_meta(meta->items[i], meta->items[i + 1]);
	ptrec_unit_begin(name);

	struct ptrec_figures startup = cpu_time(RUSAGE_THREAD);

	/* Waits before this point are not known, so the process is taken to have had none. */
	startup.elapsed_ns = startup.user_ns + startup.system_ns;
	ptrec_add(ptrec_timer_get(NULL, "Startup"), startup);
	return true;
}

void process_unit_wind_down(void)
{
	ptrec_start(ptrec_timer_get(NULL, "Shutdown"));
}

void process_unit_add_other_threads(void)
{
	const int64_t least_ns = 1000000; /* less is the time between the two readings */
	const struct ptrec_figures process = cpu_time(RUSAGE_SELF), own = cpu_time(RUSAGE_THREAD);
	const int64_t both = process.user_ns + process.system_ns - own.user_ns - own.system_ns;
	const int64_t system = process.system_ns - own.system_ns;
	const int64_t bounded = system < 0 ? 0 : system < both ? system : both;

	/* This thread waited for them, so their elapsed time is in its timers already. */
	if (both >= least_ns)
		ptrec_add(
			ptrec_timer_get(NULL, "Other threads"),
			(struct ptrec_figures){ .user_ns = both - bounded, .system_ns = bounded });
}

static bool take_ownership(void)
{
	if (getpid() != owner)
		return false;
	owner = 0;
	return true;
}

void process_unit_end(void)
{
	if (!take_ownership())
		return;
	ptrec_unwind(0);
	peak_record();
	ptrec_unit_end();
	ptrec_close();
}

void process_unit_abandon(void)
{
	if (take_ownership()) {
		ptrec_mark();
		recording_abandon();
	}
}

void process_unit_discard(void)
{
	char *path = getpid() == owner && ptrec_path() != NULL ? strdup(ptrec_path()) : NULL;

	process_unit_end();
	if (path != NULL)
		unlink(path);
	free(path);
}
