/*
 * The GCC plugin: see ptrec-gcc(7). The build makes every reference to GCC weak, so that one
 * library loads in each front end, and in any other GCC far enough to say that it does not fit.
 */
#include "recorder/gcc/base/gcc.h"

#include <target.h>

#include "common/version.h"
#include "recorder/gcc/base/cxx.h"
#include "recorder/gcc/base/timevars.h"
#include "recorder/gcc/base/warning.h"
#include "recorder/gcc/declarations.h"
#include "recorder/gcc/functions.h"
#include "recorder/gcc/output.h"
#include "recorder/gcc/parse.h"
#include "recorder/gcc/passes.h"
#include "recorder/gcc/unit/command_line.h"
#include "recorder/gcc/unit/trace_file.h"
#include "recorder/gcc/unit/verbose_asm.h"
#include "recorder/gcc/unit/version.h"

int plugin_is_GPL_compatible;

static const char *plugin_name, *out_argument;
static pid_t recording_process;
static int64_t process_start_ns;
static bool detail_argument;

static void (*gcc_set_current_function)(tree);

static int64_t read_clock(clockid_t clock)
{
	timespec now = {};

	clock_gettime(clock, &now);
	return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* All that the process did before the recording, most of it before the plugin was loaded. */
static ptrec_figures measure_startup()
{
	const int64_t elapsed = read_clock(CLOCK_MONOTONIC) - process_start_ns;
	const int64_t cpu = read_clock(CLOCK_PROCESS_CPUTIME_ID);
	rusage usage = {};

	getrusage(RUSAGE_SELF, &usage);
	const int64_t system = MIN(cpu, usage.ru_stime.tv_sec * INT64_C(1000000000) +
						usage.ru_stime.tv_usec * INT64_C(1000));

	return { MAX(elapsed, cpu), cpu - system, system, 0 };
}

/* The one hook that sees every function: an instantiation or a clone raises no event. */
static void set_current_function(tree function)
{
	if (ptrec_is_on()) {
		if (parse_is_running())
			parse_function_changed(function);
		else
			passes_function_changed(function);
	}
	gcc_set_current_function(function);
}

/* At exit, as a fatal error skips PLUGIN_FINISH. LTO forks children, which come here too. */
static void finish(int status, void *)
{
	if (getpid() != recording_process || !ptrec_is_on())
		return;
	/* GCC turns a crash into an exit. The trace stays unclosed, to show what was open. */
	if (status == ICE_EXIT_CODE) {
		fflush(nullptr);
		_exit(status);
	}
	functions_settle_names();
	timevars_end();
	ptrec_mark();
	position_end();
	trace_file_close();
}

static void on_start_unit(void *, void *)
{
	const ptrec_figures startup = measure_startup();

	if (!trace_file_open(out_argument, version_number()))
		return;
	recording_process = getpid();
	ptrec_add(ptrec_timer_get("phase", "startup"), startup);
	cxx_begin();
	position_begin(in_lto_p ? "read" : "parse");
	functions_begin(plugin_name);
	declarations_begin();
	parse_begin(plugin_name);
	passes_begin(plugin_name, detail_argument);
	output_begin();
	timevars_begin(plugin_name, detail_argument, parse_follow);

	gcc_set_current_function = targetm.set_current_function;
	targetm.set_current_function = set_current_function;
	on_exit(finish, nullptr);
}

static void read_arguments(const plugin_name_args *plugin)
{
	for (int i = 0; i < plugin->argc; i++) {
		const plugin_argument &argument = plugin->argv[i];

		if (strcmp(argument.key, "out") == 0 && argument.value != nullptr)
			out_argument = argument.value;
		else if (strcmp(argument.key, "detail") == 0 && argument.value == nullptr)
			detail_argument = true;
		else
			warning_print(
				"ignoring the argument '%s'; the only ones are out=PATH and detail",
				argument.key);
	}
}

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version)
{
	static plugin_info about = { PTVIEW_VERSION,
				     "out=PATH: the trace, or a directory of traces; "
				     "detail: also record GCC's own timers" };

	if (!version_fits(version))
		return 0;
	/* Waits before this point are not known, so the process is taken to have had none. */
	process_start_ns = read_clock(CLOCK_MONOTONIC) - read_clock(CLOCK_PROCESS_CPUTIME_ID);
	plugin_name = plugin->base_name;
	read_arguments(plugin);
	command_line_hide_plugin(plugin);
	verbose_asm_hide_plugin(plugin_name);
	register_callback(plugin_name, PLUGIN_INFO, nullptr, &about);
	/* Preprocessing alone starts no unit, and so leaves no trace. */
	register_callback(plugin_name, PLUGIN_START_UNIT, on_start_unit, nullptr);
	return 0;
}
