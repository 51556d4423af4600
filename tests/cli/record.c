/* ptview record: the command, the trace file, and GCC. */
#include <signal.h>

#include "tests/cli/compiling.h"

TestSuite(record, .init = need_plugin);

Test(record, output_input_and_status_pass_through)
{
	write_program();

	const struct outcome outcome =
		sh("echo in | ptview record -- sh -c 'gcc -c a.c; cat; echo err >&2; exit 7'");

	cr_assert_eq(outcome.status, 7);
	cr_assert_str_eq(outcome.out, "in\n");
	cr_assert(starts_with(outcome.err, "err\nptview: recorded 1 unit in trace.pt\n"), "%s",
		  outcome.err);
	assert_contains(outcome.err, "%  a.c\n");
	assert_contains(outcome.err, "%  main\n");
	cr_assert_str_eq(unit_names("trace.pt"), "a.c");
	cr_assert_str_empty(sh("ptview record -q gcc -c a.c").err);
}

Test(record, a_command_that_cannot_start_has_the_shells_status)
{
	const struct outcome missing = sh("ptview record -- no-such-command");

	cr_assert_eq(missing.status, 127);
	cr_assert_str_eq(missing.err,
			 "ptview: cannot run no-such-command: No such file or directory\n");
	cr_assert_eq(sh("touch plain; ptview record -- ./plain").status, 126);
	cr_assert_eq(sh("ptview record").status, 2);
}

Test(record, a_signal_reaches_the_build_and_what_was_compiled_is_kept)
{
	write_program();
	cr_assert_eq(sh("mkdir tmp; mkfifo ready; TMPDIR=$PWD/tmp ptview record -- sh -c "
			"'gcc -c a.c; echo >ready; exec sleep 600' & cat ready; kill $!; wait $!")
			     .status,
		     128 + SIGTERM);
	cr_assert_str_eq(unit_names("trace.pt"), "a.c");
	cr_assert_str_empty(sh_ok("ls -A tmp"));
}

Test(record, recording_nothing_says_why_and_keeps_the_earlier_trace)
{
	write_program();
	sh_ok("ptview record gcc -c a.c && cp trace.pt before.pt");

	const struct outcome outcome = sh("ptview record true && cmp trace.pt before.pt");

	cr_assert_eq(outcome.status, 0);
	assert_contains(outcome.err, "nothing was recorded");
	assert_contains(outcome.err, "up to date");
}

Test(record, a_bad_output_is_refused_before_the_build)
{
	write_file("trace.pt", "PK\3\4 a model");
	for (int i = 0; i < 3; i++) {
		const char *output = (const char *[]){ "trace.pt", "none/t.pt", "." }[i];
		const struct outcome outcome = sh("ptview record -o %s echo ran", output);

		cr_assert_eq(outcome.status, 2);
		cr_assert_str_empty(outcome.out);
		cr_assert(starts_with(outcome.err, keep(xasprintf("ptview: %s: ", output))));
	}
	cr_assert_str_eq(sh_ok("cat trace.pt"), "PK\3\4 a model");
}

Test(record, a_full_disk_is_an_error)
{
	write_program();

	const struct outcome outcome = sh("ptview record -o /dev/full gcc -c a.c");

	cr_assert_eq(outcome.status, 2);
	assert_contains(outcome.err, "/dev/full: No space left on device");
}

Test(record, appending_adds_runs_and_keeps_the_earlier_bytes)
{
	write_program();
	sh_ok("ptview record --append gcc -c a.c b.c && cp trace.pt first.pt");
	sh_ok("for n in 1 2 3; do ptview record --append gcc -o $n a.c b.c & done; wait");
	sh_ok("cmp -n $(wc -c <first.pt) first.pt trace.pt");
	cr_assert_eq(trace_run_count(load_scratch("trace.pt")), 4);
	cr_assert_str_eq(unit_names("trace.pt"), "a.c a.c a.c a.c b.c b.c b.c b.c");
	cr_assert_str_empty(warnings_of(load_scratch("trace.pt")));
	sh_ok("ptview record gcc -c a.c");
	cr_assert_eq(trace_run_count(load_scratch("trace.pt")), 1);
}

Test(record, names_are_the_same_wherever_the_checkout_is_built_from)
{
	static const char *const builds[] = {
		"cd one && ptview record -o ../t.pt gcc -c src/a.c",
		"cd one && ptview record -o ../t.pt sh -c 'cd src && gcc -c ../src/a.c'",
		"ptview record -o t.pt gcc -c one/src/a.c",
		"cd out && ptview record -o ../t.pt gcc -c \"$PWD/../one/src/a.c\"",
		"cd out && ptview record -o ../t.pt gcc -c ../link/src/a.c",
	};

	write_program();
	sh_ok("mkdir -p one/src two/src out && ln -s one link && touch one/Makefile two/Makefile "
	      "&& "
	      "cp a.c one/src && cp a.c two/src");
	for (size_t i = 0; i < COUNT_OF(builds); i++) {
		sh_ok("rm -f t.pt; %s", builds[i]);
		cr_assert_str_eq(unit_names("t.pt"), "src/a.c", "after %s", builds[i]);
	}
	sh_ok("ptview record gcc -c one/src/a.c two/src/a.c");
	cr_assert_str_eq(unit_names("trace.pt"), "one/src/a.c two/src/a.c");
}

Test(record, an_lto_link_gives_units)
{
	write_program();
	sh_ok("ptview record gcc -O2 -flto=2 a.c b.c -o prog && ./prog");
	cr_assert_str_eq(unit_names("trace.pt"), "a.c b.c prog.ltrans0 prog.wpa");
}

Test(record, a_build_that_loads_the_plugin_itself_is_recorded_once)
{
	write_program();
	sh_ok("cp \"$BUILD/ptrec.so\" . && ptview record gcc -fplugin=./ptrec.so -c a.c");
	cr_assert_str_eq(unit_names("trace.pt"), "a.c");
}

Test(record, a_recording_inside_another_takes_its_own_compiles)
{
	write_program();
	sh_ok("ptview record sh -c 'gcc -c a.c && ptview record -o inner.pt gcc -c b.c'");
	cr_assert_str_eq(unit_names("trace.pt"), "a.c");
	cr_assert_str_eq(unit_names("inner.pt"), "b.c");
}

Test(record, the_libraries_are_found_in_an_installed_tree_or_missed_aloud)
{
	write_program();
	sh_ok("mkdir -p 'my usr/bin' 'my usr/lib/ptview' 'my tmp' && cp \"$BUILD/ptview\" 'my "
	      "usr/bin'");
	assert_contains(sh("'my usr/bin/ptview' record gcc -c a.c").err,
			"there is no ptrec-gcc/wrapper");
	sh_ok("cp -r \"$BUILD\"/ptrec*.so \"$BUILD/ptrec-gcc\" 'my usr/lib/ptview' && "
	      "TMPDIR='my tmp' 'my usr/bin/ptview' record gcc -c a.c");
	cr_assert_str_eq(unit_names("trace.pt"), "a.c");
	need_clang();
	sh_ok("TMPDIR='my tmp' 'my usr/bin/ptview' record $CLANG -c b.c");
	cr_assert_str_eq(unit_names("trace.pt"), "b.c");
}

Test(record, a_program_with_libptrec_is_recorded)
{
	write_file("own.c", "#include \"recorder/ptrec.h\"\n"
			    "int main(void) { ptrec_open(0); ptrec_unit_begin(\"a module\");\n"
			    "{ PTREC_SCOPE(0, \"work\"); } ptrec_unit_end(); }\n");
	/* The plugin's copy of the library, which is never built with a sanitizer. */
	sh_ok("gcc -pthread -I\"$ROOT\" own.c \"$BUILD/ptrec-gcc/libptrec.o\" && ptview record "
	      "./a.out");
	cr_assert_str_eq(unit_names("trace.pt"), "a module");
	must_find_row(rows_by(load_scratch("trace.pt"), LABEL_TIMER), "work");
}

/* The compiler waits on a header that is a pipe, which is written only as the command ends. */
Test(record, a_compiler_that_outlives_the_command_is_waited_for)
{
	write_file("late.c", "#include \"pipe.h\"\nint late;\n");
	sh_ok("mkfifo pipe.h && ptview record sh -c "
	      "'gcc -S -o /dev/null late.c & exec 3>pipe.h; sleep 0.1 &'");
	cr_assert_str_empty(warnings_of(load_scratch("trace.pt")));
}
