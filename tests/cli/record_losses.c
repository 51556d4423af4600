/* What ptview record says of compiles that fail, die, or are out of its reach. */
#include <signal.h>
#include <stdlib.h>

#include "tests/cli/compiling.h"
#include "tests/support/json.h"

static void write_sources(void)
{
	need_plugin();
	write_program();
	write_heavy_source("far.c", 20);
}

TestSuite(record_losses, .init = write_sources);

static json_t *stored_build(void)
{
	return json_at(sh_json("ptview merge -o m.pt trace.pt && ptview report m.pt --format json"),
		       "traces.0.build");
}

/* The command compiles far.c. Its object shows that it did. */
static void assert_named(const char *command, const char *reason)
{
	const struct outcome outcome =
		sh("ptview record -q sh -c 'gcc -c a.c && %s' && ls far.o", command);

	cr_assert_eq(outcome.status, 0, "%s", outcome.err);
	assert_contains(outcome.err, "far.c was not recorded: ");
	assert_contains(outcome.err, reason);
	cr_assert_str_eq(unit_names("trace.pt"), "a.c");
	assert_contains(sh("ptview report trace.pt").err, reason);
	cr_assert_eq(json_array_size(json_at(stored_build(), "not_recorded")), 1);
	cr_assert_str_eq(json_text(stored_build(), "not_recorded.0.unit"), "far.c");
}

Test(record_losses, a_cleared_environment)
{
	assert_named("env -i PATH=/usr/bin:/bin gcc -O2 -c far.c", "env -i");
}

Test(record_losses, a_directory_given_with_b)
{
	assert_named("gcc -B$(dirname $(COMPILER_PATH= gcc -print-libgcc-file-name))/ -O2 -c far.c",
		     "leave -B out");
}

Test(record_losses, a_compiler_path_of_its_own)
{
	assert_named("COMPILER_PATH=/none gcc -O2 -c far.c", "its own COMPILER_PATH");
}

Test(record_losses, the_plugins_own_output)
{
	assert_named("gcc " PLUGIN_TO("own.pt") " -O2 -c far.c", "out=own.pt");
	cr_assert_str_eq(unit_names("own.pt"), "far.c");
}

Test(record_losses, a_recording_inside_this_one)
{
	assert_named("ptview record -q -o inner.pt gcc -O2 -c far.c", "/inner.pt; open that too");
	cr_assert_str_eq(unit_names("inner.pt"), "far.c");
}

Test(record_losses, another_user)
{
	need_privilege();
	sh_ok("chmod a+rwx . && chmod a+r far.c");
	assert_named("TMPDIR=. setpriv --reuid 65534 gcc -O2 -c far.c", "as another user");
}

Test(record_losses, a_full_temporary_directory_keeps_what_fitted)
{
	need_privilege();
	write_file("build", "gcc -pipe -c a.c; cat /dev/zero >$TMPDIR/fill 2>/dev/null; gcc -pipe "
			    "-O2 -c far.c\n");

	const struct outcome outcome =
		sh("mkdir small && unshare -m sh -c 'mount -t tmpfs -o size=8m none small && "
		   "TMPDIR=$PWD/small ptview record -q sh build' && ls far.o");

	cr_assert_eq(outcome.status, 0, "%s", outcome.err);
	assert_contains(outcome.err, "/small was full");
	assert_contains(unit_names("trace.pt"), "a.c");
	assert_contains(warnings_of(load_scratch("trace.pt")), "/small was full");
	assert_contains(warnings_of(load_scratch("trace.pt")), "far.c was not recorded");
}

Test(record_losses, a_failed_build_is_stored_with_its_failed_unit)
{
	sh_ok("echo 'int broken = ;' >>far.c");
	cr_assert_eq(sh("ptview record sh -c 'gcc -c a.c far.c || exit 3'").status, 3);
	cr_assert_eq(json_figure(stored_build(), "status"), 3);
	cr_assert_eq(json_array_size(json_at(stored_build(), "failed")), 1);
	cr_assert_str_eq(json_text(stored_build(), "failed.0.unit"), "far.c");
	assert_contains(sh("ptview report m.pt").err, "the command failed with status 3");
	assert_contains(sh("ptview report m.pt").err, "far.c failed: ");
}

Test(record_losses, a_projects_own_conftest_is_a_unit_and_that_of_configure_a_step)
{
	sh_ok("mkdir tests && cp b.c tests/conftest.c && touch Makefile && ptview record sh -c "
	      "'gcc -c tests/conftest.c && cp far.c conftest.c && touch confdefs.h && "
	      "gcc -O2 -flto -shared -o conftest conftest.c && rm conftest.c confdefs.h'");
	cr_assert_str_eq(unit_names("trace.pt"), "tests/conftest.c");
	cr_assert_str_empty(warnings_of(load_scratch("trace.pt")));
	must_find_row(rows_by(load_scratch("trace.pt"), LABEL_STEP), "cc1 conftest.c");
}

Test(record_losses, cmakes_check_for_lto_gives_no_unit)
{
	need_program("cmake");
	write_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\nproject(sample C)\n"
				     "include(CheckIPOSupported)\ncheck_ipo_supported()\n"
				     "add_executable(prog a.c b.c)\n");
	sh_ok("ptview record sh -c 'cmake -B out && make -C out'");
	cr_assert_str_eq(unit_names("trace.pt"), "a.c b.c");
	cr_assert_str_empty(warnings_of(load_scratch("trace.pt")));
}

/* It works in one timer for a known CPU time, waits there for a known time, and is killed. */
static void build_stuck_compiler(void)
{
	write_file(
		"stuck.c",
		"#include <signal.h>\n#include <time.h>\n#include <unistd.h>\n#include "
		"\"recorder/ptrec.h\"\n"
		"int main(void) { ptrec_open(0); ptrec_unit_begin(\"module\");\n"
		"{ PTREC_SCOPE(0, \"innocent\"); usleep(20000); } ptrec_function_begin(\"big\");\n"
		"PTREC_SCOPE(0, \"stuck\"); clock_t until = clock() + 600000;\n"
		"while (clock() < until) for (volatile int i = 0; i < 99999; i++);\n"
		"usleep(400000); raise(SIGKILL); }\n");
	sh_ok("gcc -pthread -I\"$ROOT\" stuck.c \"$BUILD/ptrec-gcc/libptrec.o\" -o stuck");
}

Test(record_losses, the_time_up_to_a_kill_goes_to_the_open_timer_and_function)
{
	build_stuck_compiler();
	sh_ok("ptview record sh -c './stuck; true'");

	json_t *report = sh_json("ptview report trace.pt --by timer --function big --format json");
	json_t *stuck = json_row(report, "stuck");

	cr_assert_leq(llabs(json_figure(stuck, "cpu_ns") - 600 * MS), 60 * MS);
	cr_assert_gt(json_figure(stuck, "user_ns"), json_figure(stuck, "system_ns"));
	cr_assert_geq(json_figure(stuck, "elapsed_ns"), 1000 * MS);
	cr_assert_leq(json_figure(stuck, "elapsed_ns"),
		      json_figure(report, "traces.0.build.wall_ns"));
	cr_assert(json_is_false(json_at(stuck, "partial")));
	cr_assert_geq(json_figure(report, "open.0.for_ns"), 1000 * MS);
	cr_assert_str_eq(json_text(report, "traces.0.build.failed.0.unit"), "module");
}

/* Evaluating one constant would take many minutes. The kernel stops it within a second. */
static void assert_stuck(const char *compiler)
{
	write_file("stuck.cc",
		   "constexpr long spin() { long sum = 0;\n"
		   "for (long i = 0; i < 99999; i++) for (long j = 0; j < 99999; j++) sum += j;\n"
		   "return sum; }\nconstexpr long slow = spin();\n");
	write_file("build", keep(xasprintf("ulimit -t 1; %s -c stuck.cc 2>/dev/null\n", compiler)));

	const struct outcome outcome =
		sh("ptview record -q -- time -o witness -qf '%%U %%S' sh build");
	json_t *report = sh_json("ptview report trace.pt --by source --self --format json");
	const int64_t kernel =
		MS * strtoll(sh_ok("awk '{ print ($1 + $2) * 1000 }' witness"), NULL, 10);

	cr_assert_eq(count_lines(outcome.err), 1, "%s", outcome.err);
	assert_contains(outcome.err, "stuck.cc failed: the compiler died");
	cr_assert_neq(outcome.status, 0);
	cr_assert_neq(strcmp(json_text(report, "rows.0.name"), "[outside source]"), 0);
	cr_assert_gt(json_figure(report, "rows.0.cpu_ns"), kernel / 4 * 3);
	cr_assert_leq(json_figure(report, "total.cpu_ns"), kernel + 20 * MS);
}

Test(record_losses, a_gcc_that_the_kernel_kills_is_led_by_what_it_was_stuck_in)
{
	assert_stuck("g++ -fconstexpr-ops-limit=99999999999");
}

Test(record_losses, a_clang_that_the_kernel_kills_is_led_by_what_it_was_stuck_in)
{
	need_clang();
	assert_stuck("$CLANGXX -fconstexpr-steps=2000000000");
}

/* As Ctrl-C and a crash do. The compiler waits for half a second on a header that is a pipe. */
Test(record_losses, an_interrupt_or_a_crash_keeps_the_time_in_the_open_header)
{
	write_file("late.c", "int early;\n#include \"pipe.h\"\n");
	write_file("build", "(exec 3>pipe.h; sleep 0.5; kill -$1 -$$) &\nexec gcc -c late.c\n");
	sh_ok("mkfifo pipe.h");
	for (int i = 0; i < 2; i++) {
		const int signal_number = i == 0 ? SIGINT : SIGABRT;

		cr_assert_eq(
			sh("ulimit -c 0; env --default-signal ptview record setsid sh build %d",
			   signal_number)
				.status,
			128 + signal_number);

		json_t *report = sh_json("ptview report trace.pt --format json");

		cr_assert_geq(json_figure(report, "total.elapsed_ns"), 500 * MS);
		cr_assert_str_eq(json_text(report, "traces.0.build.failed.0.unit"), "late.c");
	}
}

Test(record_losses, where_nothing_watched_that_time_is_said_to_be_unknown)
{
	build_stuck_compiler();
	assert_contains(sh_ok("PTREC_OUT=alone.pt ./stuck; ptview report alone.pt"),
			"stuck, for an unknown time that the totals lack");
}

Test(record_losses, the_second_half_of_a_compile_that_embeds_bitcode)
{
	need_clang();
	write_heavy_source("far.c", 40);

	const struct outcome outcome = sh("ptview record -q $CLANG -O2 -fembed-bitcode -c far.c");

	assert_contains(outcome.err, "was not recorded: with -fembed-bitcode");
	cr_assert_str_empty(sh("ptview record -q env LD_PRELOAD=\"$BUILD/ptrec-llvm.so\" "
			       "$CLANG -O2 -fembed-bitcode -c far.c")
				    .err);
}
