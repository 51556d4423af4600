/*
 * The GCC plugin: see ptrec-gcc(7). The build makes every reference to GCC weak, so that one
 * library loads in each front end, and in any other GCC far enough to say that it does not fit.
 */
#include "recorder/gcc/gcc.h"

#include <plugin-version.h>
#include <target.h>

#include "common/version.h"
#include "recorder/gcc/command_line.h"
#include "recorder/gcc/functions.h"
#include "recorder/gcc/parse.h"
#include "recorder/gcc/passes.h"
#include "recorder/gcc/trace_file.h"

int plugin_is_GPL_compatible;

static const char *plugin_name, *out_argument;
static pid_t recording_process;
static int64_t process_start_ns;
static ptrec_timer collection_timer;

static void (*gcc_set_current_function)(tree);
static void (*gcc_code_end)();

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

static void code_end()
{
	position_move(phase.finish, nullptr);
	gcc_code_end();
}

static void on_collection_start(void *, void *)
{
	ptrec_start(collection_timer);
}

static void on_collection_end(void *, void *)
{
	ptrec_stop(collection_timer);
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
	position_end();
	trace_file_close();
}

static void on_start_unit(void *, void *)
{
	const ptrec_figures startup = measure_startup();

	if (!trace_file_open(out_argument, gcc_version.basever))
		return;
	recording_process = getpid();
	ptrec_add(ptrec_timer_get("phase", "startup"), startup);
	position_begin(in_lto_p ? "read" : "parse");
	functions_begin(plugin_name);
	parse_begin(plugin_name);
	passes_begin(plugin_name);

	gcc_set_current_function = targetm.set_current_function;
	targetm.set_current_function = set_current_function;
	gcc_code_end = targetm.asm_out.code_end;
	targetm.asm_out.code_end = code_end;
	collection_timer = ptrec_timer_get("phase", "garbage collection");
	register_callback(plugin_name, PLUGIN_GGC_START, on_collection_start, nullptr);
	register_callback(plugin_name, PLUGIN_GGC_END, on_collection_end, nullptr);
	on_exit(finish, nullptr);
}

static void read_arguments(const plugin_name_args *plugin)
{
	for (int i = 0; i < plugin->argc; i++) {
		const plugin_argument &argument = plugin->argv[i];

		if (strcmp(argument.key, "out") == 0 && argument.value != nullptr)
			out_argument = argument.value;
		else
			trace_file_warn("ignoring the argument '%s'; the only one is out=PATH",
					argument.key);
	}
}

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version)
{
	static plugin_info about = { PTVIEW_VERSION, "out=PATH: the trace, or a folder of traces" };

	if (!plugin_default_version_check(version, &gcc_version)) {
		const bool same_number = strcmp(version->basever, gcc_version.basever) == 0;

		fprintf(stderr,
			"ptrec: warning: the plugin was built for GCC %s, and this is %s %s; "
			"nothing is recorded\n",
			gcc_version.basever, same_number ? "another build of GCC" : "GCC",
			version->basever);
		return 0;
	}
	/* Waits before this point are not known, so the process is taken to have had none. */
	process_start_ns = read_clock(CLOCK_MONOTONIC) - read_clock(CLOCK_PROCESS_CPUTIME_ID);
	plugin_name = plugin->base_name;
	read_arguments(plugin);
	command_line_hide_plugin(plugin);
	register_callback(plugin_name, PLUGIN_INFO, nullptr, &about);
	/* Preprocessing alone starts no unit, and so leaves no trace. */
	register_callback(plugin_name, PLUGIN_START_UNIT, on_start_unit, nullptr);
	return 0;
}
