#include "recorder/llvm/clang/time_trace.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/format/layout.h"
#include "recorder/llvm/clang/restart.h"
#include "recorder/llvm/job.h"
#include "recorder/llvm/job_file.h"
#include "recorder/llvm/profiler/process_unit.h"

#define TRACE_OPTION "-ftime-trace"
#define GRANULARITY_OPTION "-ftime-trace-granularity="
#define DEFAULT_GRANULARITY_US "500" /* Clang's */
#define FIRST_WITH_PATH 16	     /* earlier versions write only beside the output */

/* Where the compiler has been asked to write a trace, or NULL. */
static const char *requested_path(const struct words *compiler)
{
	static char beside[PATH_MAX];
	const char *path = words_value(compiler, TRACE_OPTION "=");
	const char *output = words_after(compiler, "-o");

	if (path != NULL || output == NULL || !words_have(compiler, TRACE_OPTION))
		return path;

	const char *dot = strrchr(basename(output), '.');

	snprintf(beside, sizeof(beside), "%.*s.json",
		 (int)(dot != NULL ? (size_t)(dot - output) : strlen(output)), output);
	return beside;
}

const char *time_trace_obstacle(const struct arguments *arguments)
{
	struct rlimit limit;

	if (requested_path(&arguments->compiler) != NULL)
		return NULL;
	if (arguments->major_version < FIRST_WITH_PATH)
		return "this Clang did not pass the hook's check, and is too old to be told where "
		       "to write its time trace; add -ftime-trace to the build's flags";
	if (getrlimit(RLIMIT_FSIZE, &limit) == -1 || limit.rlim_cur != RLIM_INFINITY)
		return "its time trace could exceed the limit on a file's size; lift ulimit -f";
	return NULL;
}

/* In memory, as Clang fails the compile if it cannot write its trace. */
static void restart_with_trace(const struct arguments *arguments)
{
	const char *granularity = getenv(JOB_GRANULARITY_VARIABLE);
	const int fd = memfd_create("ptview", 0);
	struct words compiler = { 0 };
	char trace_option[64], granularity_option[64];

	if (fd == -1)
		return;
	snprintf(trace_option, sizeof(trace_option), TRACE_OPTION "=/proc/self/fd/%d", fd);
	snprintf(granularity_option, sizeof(granularity_option), GRANULARITY_OPTION "%s",
		 granularity != NULL ? granularity : "0");
	for (size_t i = 0; i < arguments->compiler.count; i++)
		words_add(&compiler, arguments->compiler.items[i]);
	words_add(&compiler, trace_option);
	words_add(&compiler, granularity_option);
	restart_with(&compiler);
	free(compiler.items);
	close(fd);
}

void time_trace_use(const struct arguments *arguments, const char *why)
{
	static struct words facts;
	const char *path = requested_path(&arguments->compiler);
	const char *granularity_us = words_value(&arguments->compiler, GRANULARITY_OPTION);
	char granularity_ns[32];

	if (path == NULL) {
		restart_with_trace(arguments);
		process_unit_refuse(arguments->source,
				    "Clang could not be started again to write its time trace");
		return;
	}
	snprintf(granularity_ns, sizeof(granularity_ns), "%llu",
		 strtoull(granularity_us != NULL ? granularity_us : DEFAULT_GRANULARITY_US, NULL,
			  10) *
			 1000);
	facts = arguments_describe(arguments);
	words_add(&facts, JOB_SOURCE);
	words_add(&facts, arguments->source);
	words_add(&facts, PT_META_GRANULARITY);
	words_add(&facts, granularity_ns);
	if (why != NULL) {
		words_add(&facts, JOB_FALLBACK);
		words_add(&facts, why);
	}
	job_file_begin(&facts, path);
}
