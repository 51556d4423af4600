#include "recorder/api/recording.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/version.h"
#include "recorder/base/loss.h"
#include "recorder/base/safe_file.h"
#include "recorder/thread/flush.h"
#include "recorder/thread/memory.h"
#include "recorder/thread/open_unit.h"
#include "recorder/thread/thread.h"
#include "recorder/write/stream.h"
#include "recorder/write/timer_names.h"

#define COMMAND_SIZE 32768
#define ENOUGH_TICKS 1.5

static int open_error; /* of an open that failed, until the next close or open */

static void switch_to(bool on)
{
	the_recording.on = on;
	__atomic_store_n(&ptrec_recording_, on, __ATOMIC_RELAXED);
}

static const char *read_command(void)
{
	static char command[COMMAND_SIZE];
	const size_t length = safe_file_read_text("/proc/self/cmdline", command, sizeof(command));

	for (size_t i = 0; i + 1 < length; i++)
		if (command[i] == '\0')
			command[i] = ' ';
	return command;
}

static void format_time(char *text, size_t size)
{
	struct timespec now = { 0 };
	struct tm parts = { 0 };

	clock_gettime(CLOCK_REALTIME, &now);
	gmtime_r(&now.tv_sec, &parts);

	const size_t length = strftime(text, size, "%Y-%m-%dT%H:%M:%S", &parts);

	snprintf(text + length, size - length, ".%06ldZ", now.tv_nsec / 1000);
}

static void write_opening(bool memory_refused)
{
	static char directory[PATH_MAX];
	const struct recording_options *options = &the_recording.options;
	struct pt_buffer *buffer = stream_begin();
	char start[48], pid[16];
	const char *const pairs[][2] = {
		{ PT_META_PRODUCER, "libptrec " PTVIEW_VERSION },
		{ PT_META_COMMAND, read_command() },
		{ PT_META_DIRECTORY, getcwd(directory, sizeof(directory)) },
		{ PT_META_START, start },
		{ PT_META_PID, pid },
		{ PT_META_CLOCK, the_recording.clocks.method },
		{ "filter", options->filter },
		{ "focus", options->focus },
	};
	const char *given[sizeof(pairs) / sizeof(pairs[0][0])];
	size_t count = 0;

	format_time(start, sizeof(start));
	snprintf(pid, sizeof(pid), "%d", (int)the_recording.pid);
	for (size_t i = 0; i < sizeof(pairs) / sizeof(pairs[0]); i++) {
		if (pairs[i][1] != NULL) {
			given[count++] = pairs[i][0];
			given[count++] = pairs[i][1];
		}
	}
	pt_put_meta(buffer, 0, given, count / 2);
	recording_options_put_warnings(buffer);
	stream_put_warnings(buffer);
	if (memory_refused)
		pt_put_loss(buffer, 0, 0,
			    "memory was not measured: /proc/self/statm is unreadable");
	stream_commit(NULL);
}

static void fill_header(struct live_header *header)
{
	const struct clocks *clocks = &the_recording.clocks;

	header->pid = the_recording.pid;
	header->ns_per_cycle = (float)clocks->ns_per_cycle;
	header->enough_ticks = (float)(ENOUGH_TICKS * (double)clocks->tick_ns);
	header->known = HAS_CALLS | HAS_ELAPSED;
	if (clocks->thread_clock || clocks->usage)
		header->known |= HAS_CPU | (clocks->tick_clocks || clocks->usage ? HAS_SPLIT : 0);
	if (the_recording.options.memory != MEMORY_OFF)
		header->known |= HAS_MEMORY;
	PUBLISH(header->magic, LIVE_MAGIC);
}

static void free_recording(void)
{
	while (the_recording.units != NULL)
		open_unit_discard(the_recording.units);
	open_unit_discard(&the_recording.unnamed);
	summary_free(&the_recording.totals);
	pt_buffer_free(&the_recording.buffer);
	node_list_free(&the_recording.list);
	flatten_free(&the_recording.flattener);
}

/* What attached threads read without the lock. */
static void free_settings(void)
{
	recording_options_free(&the_recording.options);
	memory_close();
	the_recording.header = NULL;
}

static void forget_recording(void)
{
	thread_forget_all();
	open_error = 0;
	if (!the_recording.on)
		return;
	switch_to(false);
	stream_forget();
	free_recording();
	free_settings();
	loss_forget();
}

/* Returns 0 or the recording's first error. */
static int close_recording(struct host_report *report)
{
	const int refusal = open_error;
	bool stuck = false;

	if (the_recording.on && getpid() != the_recording.pid)
		forget_recording();
	open_error = 0;
	if (!the_recording.on)
		return refusal;
	lock_pause(NULL);
	FOR_EACH_PAUSED(each)
	if (each->unit != NULL)
		thread_finish(each);
	for (struct thread *each = the_recording.threads; each != NULL; each = each->next) {
		stuck |= each->unit != NULL;
		if (each->unit != NULL)
			thread_abandon(each);
	}
	for (; the_recording.units != NULL; open_unit_end(the_recording.units, report))
		loss_count(LOSS_UNENDED_UNIT, 1);
	open_unit_end(&the_recording.unnamed, report);
	if (the_recording.options.reports & REPORT_CLOSE)
		host_report_process(report, &the_recording.totals, 0);
	switch_to(false);
	stream_close(stuck);
	free_recording();
	if (!stuck)
		free_settings();
	return loss_take_error();
}

static int open_recording(const char *path, unsigned flags)
{
	struct recording_options *options = &the_recording.options;
	int error = recording_options_read(options) ? 0 : ENOMEM;

	loss_take_error();
	the_recording.pid = getpid();
	if (error == 0)
		error = stream_open(path, flags | (options->append ? PTREC_OPEN_APPEND : 0));
	if (error != 0) {
		free_recording();
		free_settings();
		return error;
	}

	const bool memory_refused = options->memory >= MEMORY_HEAP && !memory_open();

	if (memory_refused)
		options->memory = MEMORY_OFF;
	clocks_choose(&the_recording.clocks, options->clock);
	the_recording.barriers = options->clock != CLOCK_MODE_PORTABLE && lock_prepare_barriers();
	the_recording.generation++;
	the_recording.subject_count = 0;
	the_recording.overhead_ns = 0;
	atomic_store(&the_recording.function_count, 0);
	write_opening(memory_refused);
	fill_header(the_recording.header);
	timer_names_announce();
	switch_to(true);
	the_recording.unnamed.begun_ns = clocks_read(CLOCK_MONOTONIC);

	struct thread *thread = thread_attach();

	if (thread != NULL) {
		thread->opener = true;
		open_unit_join(thread);
	}
	return 0;
}

int ptrec_open_with(const char *path, unsigned flags)
{
	struct host_report report = { 0 };
	int error = 0;

	if (!lock_take())
		return lock_refused();
	if (path == NULL) {
		path = secure_getenv("PTREC_OUT");
		path = path != NULL && *path != '\0' ? path : NULL;
	}

	/* The path may be the one from ptrec_path, which the close frees. */
	char *copy = path != NULL ? strdup(path) : NULL;

	if (flags & ~(unsigned)(PTREC_OPEN_APPEND | PTREC_OPEN_EXCLUSIVE)) {
		error = EINVAL;
	} else if (path != NULL && copy == NULL) {
		error = ENOMEM;
	} else {
		close_recording(&report);
		error = copy != NULL ? open_recording(copy, flags) : 0;
	}
	free(copy);
	if (!the_recording.on)
		open_error = error;

	const int result = lock_release_with(error);

	host_report_send(&report, NULL);
	return result;
}

int ptrec_open(const char *path)
{
	return ptrec_open_with(path, 0);
}

int ptrec_close(void)
{
	struct host_report report = { 0 };

	if (!lock_take())
		return lock_refused();

	const int result = lock_release_with(close_recording(&report));

	host_report_send(&report, NULL);
	return result;
}

void recording_abandon(void)
{
	if (lock_take()) {
		forget_recording();
		lock_release();
	}
}

const char *ptrec_path(void)
{
	if (!lock_take())
		return NULL;

	const char *path = stream_path();

	lock_release();
	return path;
}

static _Thread_local bool locked_for_fork;

static void before_fork(void)
{
	locked_for_fork = lock_take();
}

static void after_fork_in_parent(void)
{
	if (locked_for_fork)
		lock_release();
}

static void after_fork_in_child(void)
{
	if (locked_for_fork) {
		forget_recording();
		lock_release();
	} else { /* forked by a signal handler that interrupted the recorder */
		__atomic_store_n(&ptrec_recording_, 0, __ATOMIC_RELAXED);
	}
}

__attribute__((constructor(101))) static void on_load(void)
{
	pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

/* At exit, after the host's own handlers and destructors; or when a dlclose unloads this code. */
__attribute__((destructor(101))) static void on_unload(void)
{
	const int saved_errno = errno;

	ptrec_close();
	if (lock_take()) {
		thread_stop_watching();
		lock_release();
	}
	errno = saved_errno;
}

int ptrec_set(const char *option, const char *value)
{
	return lock_take() ? lock_release_with(recording_options_set(option, value))
			   : lock_refused();
}
