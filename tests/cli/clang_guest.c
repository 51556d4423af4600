/* The hook leaves a compile as it was, and falls back or says so where it cannot record. */
#include <stdlib.h>

#include "tests/cli/each_clang.h"

/* `command` must write the same files and messages with and without ptview record. */
static void assert_unchanged(const char *command, const char *units)
{
	sh_ok("rm -rf tree plain t.pt && mkdir tree && cp ?.c tree && "
	      "(cd tree && %s >log 2>&1) && mv tree plain && mkdir tree && cp ?.c tree && "
	      "(cd tree && ptview record -q -o ../t.pt -- %s >log 2>&1) && diff -r plain tree >&2",
	      command, command);
	cr_assert_str_eq(unit_names("t.pt"), units, "after %s", command);
	must_find_row(rows_by(load_scratch("t.pt"), LABEL_TIMER), "Startup");
}

TEST_EACH_CLANG(clang_guest, options_that_copy_the_command_line_give_the_same_output)
{
	write_program();
	assert_unchanged("$CLANG -MJ cdb.json -g -grecord-command-line -c b.c", "b.c");
	assert_unchanged("$CLANG -frecord-command-line -fverbose-asm -S a.c b.c", "a.c b.c");
	assert_unchanged("$CLANG -MJ cdb.json -fno-integrated-cc1 -c b.c", "b.c");
	assert_unchanged("$CLANG -working-directory \"$PWD\" -frecord-command-line -c b.c", "b.c");
	assert_unchanged("$CLANG --target=x86_64-pc-windows-msvc -g "
			 "-mno-incremental-linker-compatible -c b.c",
			 "b.c");
}

TEST_EACH_CLANG(clang_guest, other_modes_of_the_driver_are_recorded)
{
	write_program();
	assert_unchanged("$CLANG -Werror -fsyntax-only b.c", "b.c");
	assert_unchanged("$CLANG --driver-mode=cl /WX /Brepro /c b.c", "b.c");
	assert_unchanged("$CLANG -x hip -nogpulib -nogpuinc --offload-arch=gfx900 "
			 "--cuda-device-only -S b.c",
			 "b.c");
}

TEST_EACH_CLANG(clang_guest, the_builds_own_time_trace_is_written_whole)
{
	write_program();
	sh_ok("flags='-O1 -ftime-trace -ftime-trace-granularity=0' && "
	      "$CLANG $flags -c a.c -o plain.o && ptview record $CLANG $flags -c a.c");
	cr_assert_eq(rows_count(rows_by(load_scratch("a.json"), LABEL_TIMER)),
		     rows_count(rows_by(load_scratch("plain.json"), LABEL_TIMER)));
	cr_assert_str_eq(unit_names("trace.pt"), "a.c");
	must_find_row(rows_by(load_scratch("trace.pt"), LABEL_TIMER), "Startup");
}

TEST_EACH_CLANG(clang_guest, the_builds_own_time_trace_serves_under_granularity)
{
	write_program();
	cr_assert_str_empty(
		sh("ptview record -q --granularity 500 $CLANG -O2 -ftime-trace -c a.c").err);
	cr_assert_str_eq(unit_names("trace.pt"), "a.c");
}

Test(clang_guest, the_drivers_report_of_its_processes_is_kept, .init = need_clang)
{
	write_program();
	assert_contains(sh_ok("ptview record $CLANG -fproc-stat-report -c b.c"), "output=b.o");
	cr_assert_str_eq(unit_names("trace.pt"), "b.c");
}

Test(clang_guest, few_descriptors_are_enough, .init = need_clang)
{
	write_program();
	sh_ok("ulimit -n 200 && ptview record $CLANG -c b.c");
	cr_assert_str_eq(unit_names("trace.pt"), "b.c");
}

Test(clang_guest, a_limit_on_the_size_of_files_does_not_fail_the_compile, .init = need_clang)
{
	write_program();
	for (int granularity = 0; granularity <= 1; granularity++) {
		const struct outcome outcome =
			sh("rm -f b.o trace.pt; ptview record --granularity %d sh -c "
			   "'ulimit -f 16; exec $CLANG -O2 -c b.c' && test -s b.o",
			   granularity);

		cr_assert_eq(outcome.status, 0, "%s", outcome.err);
		assert_contains(outcome.err, "b.c");
	}
}

/* A Clang in which the hook cannot learn a function's symbol, and so one that fails the check. */
static void spoil_clang(void)
{
	write_program();
	write_file("spoil.c", "const char *LLVMGetValueName2(void *value, unsigned long *length)\n"
			      "{ *length = 0; return \"\"; }\n");
	sh_ok("gcc -shared -fPIC spoil.c -o spoil.so");
	setenv("SPOILED", "env LD_PRELOAD=./spoil.so XDG_CACHE_HOME=/dev/null", 1);
}

Test(clang_guest, a_clang_that_fails_the_check_falls_back_to_its_time_trace, .init = need_clang)
{
	spoil_clang();

	const struct outcome outcome =
		sh("$CLANG -O2 -c b.c -o plain.o && ptview record $SPOILED $CLANG -O2 -c b.c && "
		   "cmp plain.o b.o && test ! -e b.json");

	cr_assert_eq(outcome.status, 0, "%s", outcome.err);
	assert_contains(outcome.err, "did not pass the hook's check, so its time trace was used");

	struct trace *trace = load_scratch("trace.pt");

	cr_assert_str_eq(unit_names("trace.pt"), "b.c");
	cr_assert(must_find_row(rows_by(trace, LABEL_UNIT), "b.c")->total.known & HAS_SPLIT);
	cr_assert_not(must_find_row(rows_by(trace, LABEL_FUNCTION), "triple")->total.known &
		      HAS_SPLIT);
	assert_contains(warnings_of(trace), "its time trace was used");
}

static void assert_runs_untouched(const char *options, const char *reason)
{
	const struct outcome outcome =
		sh("$CLANG %s -c b.c && mv b.o plain.o && "
		   "ptview record $SPOILED $CLANG %s -c b.c && cmp plain.o b.o",
		   options, options);

	cr_assert_eq(outcome.status, 0, "%s", outcome.err);
	assert_contains(outcome.err, "b.c was not recorded");
	assert_contains(outcome.err, reason);
}

Test(clang_guest, a_compile_that_the_fallback_would_change_runs_untouched, .init = need_clang)
{
	spoil_clang();
	assert_runs_untouched("-frecord-command-line", "would change what the compile writes");
}

Test(clang_guest, a_clang_too_old_for_the_fallback_runs_untouched)
{
	need_clang_version(14);
	spoil_clang();
	assert_runs_untouched("-O2", "too old");
}

/* A second check would fail, as the second Clang is spoiled. */
Test(clang_guest, a_clang_is_checked_once, .init = need_clang)
{
	spoil_clang();
	sh_ok("ptview record env XDG_CACHE_HOME=\"$PWD/cache\" $CLANG -c b.c");
	cr_assert_eq(count_lines(sh_ok("ls cache/ptview")), 1);
	cr_assert_str_empty(
		sh("ptview record -q $SPOILED XDG_CACHE_HOME=\"$PWD/cache\" $CLANG -c b.c").err);
}

Test(clang_guest, the_hook_works_without_ptview_record, .init = need_clang)
{
	write_program();
	sh_ok("PTREC_OUT=b.pt $CLANG -fplugin=\"$BUILD/ptrec-llvm.so\" -c b.c");
	must_find_row(rows_by(load_scratch("b.pt"), LABEL_FUNCTION), "triple");
}
