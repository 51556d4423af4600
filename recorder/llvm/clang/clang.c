#include "recorder/llvm/clang/clang.h"

#include <errno.h>
#include <stdlib.h>

#include "recorder/llvm/clang/activities.h"
#include "recorder/llvm/clang/front_end.h"
#include "recorder/llvm/clang/restart.h"
#include "recorder/llvm/clang/time_trace.h"
#include "recorder/llvm/clang/trial.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/job.h"
#include "recorder/llvm/job_file.h"
#include "recorder/llvm/profiler/mirror.h"
#include "recorder/llvm/profiler/process_unit.h"
#include "recorder/llvm/profiler/profiler.h"

#define EXECUTE "_ZN5clang25ExecuteCompilerInvocationEPNS_16CompilerInstanceE"
#define FAILED_CHECK "this Clang did not pass the hook's check"

static struct arguments arguments;
static bool recording;
static bool (*real_execute)(void *compiler);

static void wind_down(void)
{
	process_unit_add_other_threads();
	process_unit_wind_down();
}

static void record(unsigned layout)
{
	static struct words meta;

	if (words_value(&arguments.compiler, "-flto") != NULL)
		activities_merge_statics();
	meta = arguments_describe(&arguments);
	recording = process_unit_begin(arguments.source, &meta);
	if (recording && (!mirror_install(layout) || !front_end_start(wind_down))) {
		process_unit_discard();
		process_unit_refuse(arguments.source, "the hook could not attach to Clang");
	}
}

/* The time trace needs arguments of its own, which such a compile would copy too. */
static void keep_unchanged(bool can_record)
{
	const bool compiles = arguments_compile(&arguments);

	if (compiles && !can_record)
		process_unit_refuse(
			arguments.source, FAILED_CHECK
			", and its time trace would change what the compile writes; add "
			"-ftime-trace to the build's flags and open the build directory");
	restart_unchanged(&arguments, compiles && can_record);
	process_unit_refuse(arguments.source,
			    "Clang could not be started again without ptview's arguments, so its "
			    "output may hold them; compile it without ptview record");
}

static void start_compile(void)
{
	const bool compiles = arguments_compile(&arguments);
	const unsigned layout = compiles ? trial_check_clang() : PROFILER_UNKNOWN;
	const bool trusted = layout != PROFILER_UNKNOWN;

	if (restart_is_needed(&arguments)) {
		keep_unchanged(trusted);
		return;
	}
	if (!compiles)
		return;

	const char *obstacle = job_file_folder() != NULL ? time_trace_obstacle(&arguments)
							 : FAILED_CHECK "; use -ftime-trace";
	/* Only the time trace can drop short spans. A restarted compile must keep its arguments. */
	const char *granularity = getenv(JOB_GRANULARITY_VARIABLE);
	const bool drops_spans = granularity != NULL && strcmp(granularity, "0") != 0 &&
				 getenv(JOB_EDITS_VARIABLE) != NULL;

	if (trusted && (!drops_spans || obstacle != NULL))
		record(layout);
	else if (obstacle != NULL)
		process_unit_refuse(arguments.source, obstacle);
	else
		time_trace_use(&arguments, trusted ? NULL : "did not pass the hook's check");
}

/* A preloaded hook waits for the point at which Clang loads its plugins. */
static bool hooked_execute(void *compiler)
{
	const int saved_errno = errno;

	if (!trial_serve() && arguments.compiler.count == 0 && arguments_find(&arguments))
		start_compile();
	errno = saved_errno;
	return real_execute(compiler);
}

bool clang_start(void)
{
	static const struct host_symbol execute =
		HOST_SYMBOL(EXECUTE, hooked_execute, &real_execute);
	const char *preloaded = getenv("LD_PRELOAD");

	if (preloaded != NULL && strstr(preloaded, JOB_HOOK) != NULL)
		return restart_serve_dry_run() || host_redirect(host_program(), &execute, 1) > 0;
	if (trial_serve())
		return true;
	if (!arguments_find(&arguments))
		return host_find(&execute, 1);
	start_compile();
	return true;
}

void clang_finish(void)
{
	/* A fatal error exits from wherever it occurs, and counts as a crash. */
	if (recording && !front_end_crash())
		process_unit_end();
}
