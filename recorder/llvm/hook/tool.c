#include "recorder/llvm/hook/tool.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/format/layout.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/job.h"
#include "recorder/llvm/job_file.h"
#include "recorder/llvm/profiler/check.h"
#include "recorder/llvm/profiler/events.h"
#include "recorder/llvm/profiler/mirror.h"
#include "recorder/llvm/profiler/modules.h"
#include "recorder/llvm/profiler/process_unit.h"
#include "recorder/llvm/profiler/profiler.h"

struct thread_start {
	void *(*routine)(void *argument);
	void *argument;
};

static bool started, is_linker;
static int (*real_pthread_create)(pthread_t *thread, const pthread_attr_t *attributes,
				  void *(*routine)(void *), void *argument);
static void (*real_wait)(void *condition, void *lock);
static pthread_t main_thread;

static void *run_thread(void *data)
{
	const struct thread_start start = *(struct thread_start *)data;

	free(data);
	ptrec_mark(); /* so that its CPU time counts even if it has no event */
	mirror_start();

	void *result = start.routine(start.argument);

	mirror_stop();
	events_free();
	functions_free();
	return result;
}

/* A profiler cannot be added later, as an event that began without one would end with it. */
static int hooked_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
				 void *(*routine)(void *), void *argument)
{
	struct thread_start *start = malloc(sizeof(*start));

	if (start == NULL)
		return real_pthread_create(thread, attributes, routine, argument);
	*start = (struct thread_start){ routine, argument };

	const int error = real_pthread_create(thread, attributes, run_thread, start);

	if (error != 0)
		free(start);
	return error;
}

/* std::condition_variable::wait. The other threads wait outside every timer, which is no time. */
static void hooked_wait(void *condition, void *lock)
{
	if (!pthread_equal(pthread_self(), main_thread)) {
		real_wait(condition, lock);
		return;
	}
	mirror_catch_up();

	PTREC_SCOPE(NULL, JOB_WAIT_TIMER);

	real_wait(condition, lock);
}

static void follow_linker(void)
{
	static const struct host_symbol wait =
		HOST_SYMBOL("_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE",
			    hooked_wait, &real_wait);

	modules_enable();
	main_thread = pthread_self();
	host_redirect(NULL, &wait, 1);
}

/* lld leaves without running destructors. */
static void hooked_exit(int status)
{
	tool_finish();
	_exit(status);
}

/* A link is named after its output, and anything else after the first file that it is given. */
static const char *unit_name(const struct words *command)
{
	const char *output = words_after(command, "-o");
	struct stat status;

	if (is_linker)
		return output != NULL ? output : "a.out";
	for (size_t i = 1; i < command->count; i++)
		if (command->items[i] != output && stat(command->items[i], &status) == 0 &&
		    S_ISREG(status.st_mode))
			return command->items[i];
	return program_invocation_short_name;
}

/* "LLD 19.1.7" or "opt (LLVM 19.1.7)". Before 16, only the library's name tells the version. */
static void describe_program(char *text, size_t size)
{
	void (*get_version)(unsigned *major, unsigned *minor, unsigned *patch);
	const char *library = basename(host_file(profiler_library()));
	unsigned major = 0, minor = 0, patch = 0;
	char version[48];

	if (host_find(&(struct host_symbol)HOST_SYMBOL("LLVMGetVersion", NULL, &get_version), 1)) {
		get_version(&major, &minor, &patch);
		snprintf(version, sizeof(version), "%u.%u.%u", major, minor, patch);
	} else {
		snprintf(version, sizeof(version), "%lu",
			 strtoul(library + strcspn(library, "123456789"), NULL, 10));
	}
	if (is_linker)
		snprintf(text, size, "LLD %s", version);
	else
		snprintf(text, size, "%s (LLVM %s)", program_invocation_short_name, version);
}

static void trial(void)
{
	check_pass(check_mirror());
}

void tool_start(void)
{
	static const struct host_symbol imports[] = {
		HOST_SYMBOL("pthread_create", hooked_pthread_create, &real_pthread_create),
		HOST_SYMBOL("_exit", hooked_exit, NULL),
		HOST_SYMBOL("_Exit", hooked_exit, NULL),
	};
	static struct words command;
	const struct words given = words_of_process(getpid());
	char program[128];

	command = words_expand(&given);
	is_linker = strstr(program_invocation_short_name, "lld") != NULL;

	const bool has_profiler = profiler_find();
	const unsigned layout = has_profiler ? check_program(trial, NULL) : PROFILER_UNKNOWN;

	if (layout == PROFILER_UNKNOWN) {
		/* Clang names the processor only to a link with LTO. */
		if (is_linker ? words_value(&command, "-plugin-opt=mcpu=") != NULL : has_profiler)
			process_unit_refuse(unit_name(&command),
					    "its LLVM is not a shared library that the hook knows; "
					    "turn on its own time trace, and open that");
		return;
	}
	describe_program(program, sizeof(program));

	const char *meta[] = { PT_META_COMPILER, program, NULL };

	if (!process_unit_begin(unit_name(&command), &(struct words){ .items = meta, .count = 2 }))
		return;
	if (is_linker)
		follow_linker();
	host_redirect(NULL, imports, COUNT_OF(imports));
	mirror_install(layout);
	mirror_start();
	started = true;
}

void tool_finish(void)
{
	if (!started)
		return;
	mirror_catch_up();
	ptrec_mark();
	mirror_stop();
	/* What compiles nothing, such as a plain link or rustc -V, is only a step of the build. */
	if (!modules_were_seen() && job_file_folder() != NULL)
		process_unit_discard();
	else
		process_unit_end();
}
