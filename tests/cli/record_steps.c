/* ptview record watching a build. The witnesses are time(1), and work that is really done. */
#include <stdlib.h>

#include "tests/cli/compiling.h"
#include "tests/support/json.h"

#define MIB (INT64_C(1) << 20)
/* A step's last interval is estimated, and a loaded machine may wake the watcher late. */
#define SLACK (60 * MS)

/*
 * usage: burn CPU-MS MIB THREADS [COMMAND...]. It holds the memory, works, then runs
 * the command.
 */
static const char burn_source[] =
	"#include <pthread.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
	"#include <unistd.h>\n"
	"static clock_t until;\nchar *volatile held;\n"
	"static void *work(void *none) { while (clock() < until) for (volatile int i = 0; i < "
	"99999; i++); return none; }\n"
	"int main(int argc, char **argv) {\n"
	"  size_t size = (size_t)atoi(argv[2]) << 20; pthread_t thread;\n"
	"  until = clock() + atoi(argv[1]) * 1000; memset(held = malloc(size + 1), 1, size);\n"
	"  for (int i = 1; i < atoi(argv[3]); i++) pthread_create(&thread, 0, work, 0);\n"
	"  work(0); return argc > 4 ? execvp(argv[4], argv + 4) : 0; }\n";

static void build_burner(void)
{
	need_program("time");
	write_file("burn.c", burn_source);
	sh_ok("gcc -pthread burn.c -o burn && for name in one two; do cp burn $name; done");
}

TestSuite(record_steps, .init = build_burner);

static json_t *steps(void)
{
	return sh_json("ptview report trace.pt --by step --format json");
}

static void assert_near(int64_t figure, int64_t witness, int64_t slack)
{
	cr_assert_leq(llabs(figure - witness), slack, "%lld against %lld", (long long)figure,
		      (long long)witness);
}

static int64_t of_step(json_t *report, const char *name, const char *field)
{
	return json_figure(json_row(report, name), field);
}

static json_t *of_kind(json_t *report, const char *kind, const char *part_of_name)
{
	json_t *row;
	size_t i;

	json_array_foreach(json_at(report, "rows"), i,
			   row) if (strcmp(json_text(row, "kind"), kind) == 0 &&
				    strstr(json_text(row, "name"), part_of_name) !=
					    NULL) return row;
	cr_assert_fail("no %s step for %s in %s", kind, part_of_name, json_dumps(report, 0));
	return NULL;
}

Test(record_steps, a_generator_an_assembler_and_a_link_add_up_to_the_kernels_figure)
{
	write_program();
	write_file("big.s", ".rept 600000\nnop\n.endr\n.section .note.GNU-stack,\"\",%progbits\n");
	write_file("Makefile", "app: a.o b.o big.o; gcc -o $@ $^\nb.o: made\n"
			       "made:; ./burn 700 0 1 && touch $@\n");
	sh_ok("ptview record -- time -f '%%U %%S' -o witness make -s");

	json_t *report = steps();
	const int64_t kernel =
		MS * strtoll(sh_ok("awk '{ print ($1 + $2) * 1000 }' witness"), NULL, 10);

	assert_near(json_figure(report, "traces.0.build.cpu_ns"), kernel, 30 * MS);
	cr_assert_eq(json_sum_rows(report, "cpu_ns"), json_figure(report, "traces.0.build.cpu_ns"));
	cr_assert_eq(json_sum_rows(report, "wall_share_ns"),
		     json_figure(report, "traces.0.build.wall_ns"));
	assert_near(of_step(report, "burn", "cpu_ns"), 700 * MS, SLACK);
	cr_assert_lt(of_step(report, "make", "cpu_ns"), 100 * MS);
	cr_assert(json_is_true(json_at(json_row(report, "burn"), "on_critical_path")));
	cr_assert_str_eq(json_text(of_kind(report, "assemble", "big.o"), "program"), "as");
}

Test(record_steps, peaks_agree_with_time_and_add_up_only_when_held_together)
{
	sh_ok("ptview record -- sh -c 'time -f %%M -o witness ./one 400 60 1; ./two 400 90 1'");

	json_t *report = steps();
	const int64_t witness = 1024 * strtoll(sh_ok("cat witness"), NULL, 10);

	assert_near(of_step(report, "one", "peak_bytes"), witness, witness / 20);
	assert_near(json_figure(report, "traces.0.build.peak_bytes"), 95 * MIB, 10 * MIB);
	sh_ok("ptview record -- sh -c './one 900 60 1 & ./two 900 90 1; wait'");
	assert_near(json_figure(steps(), "traces.0.build.peak_bytes"), 155 * MIB, 10 * MIB);
}

Test(record_steps, threads_are_one_step_and_each_program_of_an_exec_chain_is_its_own)
{
	sh_ok("ptview record -- sh -c 'env ./one 500 0 1 ./two 300 0 3; true'");

	json_t *report = steps();

	assert_near(of_step(report, "one two", "cpu_ns"), 500 * MS, SLACK);
	assert_near(of_step(report, "two", "cpu_ns"), 300 * MS, 2 * SLACK);
	cr_assert_eq(of_step(report, "two", "calls"), 1);
}

Test(record_steps, an_orphan_is_counted_and_keeps_the_parent_that_it_would_have_had)
{
	write_file("orphan", "while kill -0 $1 2>/dev/null; do sleep 0.01; done\n"
			     "./burn 300 0 1; cut -d' ' -f4 /proc/$$/stat >done\n");
	write_file("build", "sh -c 'sh orphan $$ &'; cat done\n");
	sh_ok("mkfifo done");
	cr_assert_str_eq(sh_ok("ptview record sh build"), sh_ok("sh build"));
	assert_near(of_step(steps(), "burn", "cpu_ns"), 300 * MS, SLACK);
	cr_assert_geq(json_figure(steps(), "traces.0.build.cpu_ns"), 300 * MS - SLACK);
}

/* A process has no environment in the middle of an exec either. ptview is held until then. */
Test(record_steps, an_orphan_that_is_first_seen_without_its_environment_is_counted)
{
	write_file("orphan", "kill -CONT $1; /bin/sleep 0.15; . ./saved; exec sh work\n");
	write_file("work", "./burn 300 0 1; echo >done\n");
	write_file("build", "export -p >saved; kill -STOP $PPID\n"
			    "sh -c \"env -i sh orphan $PPID &\"; cat done\n");
	sh_ok("mkfifo done; ptview record sh build; true");
	assert_near(of_step(steps(), "burn", "cpu_ns"), 300 * MS, SLACK);
}

Test(record_steps, a_daemon_is_neither_waited_for_nor_killed)
{
	sh_ok("ptview record sh -c 'sleep 600 >/dev/null 2>&1 & echo $! >pid; ./burn 100 0 1' && "
	      "kill $(cat pid)");
	cr_assert(json_is_false(json_at(json_row(steps(), "sleep"), "on_critical_path")));
}

Test(record_steps, the_command_gets_no_descriptor_and_keeps_its_limits)
{
	write_file("look",
		   "ls /proc/$$/fd; ulimit -n; grep -E 'Tracer|SigBlk|SigIgn' /proc/self/status\n");
	cr_assert_str_eq(sh_ok("ulimit -Sn 200; ptview record sh look"),
			 sh_ok("ulimit -Sn 200; sh look"));
}

Test(record_steps, more_jobs_than_descriptors_are_all_seen)
{
	sh_ok("mkfifo gate; ulimit -n 48; ptview record sh -c "
	      "'exec 3<>gate; for i in $(seq 30); do cat <gate 3>&- & done; ./burn 400 0 1; exec "
	      "3>&-; wait'");
	cr_assert_eq(of_step(steps(), "cat", "calls"), 30);
}

Test(record_steps, static_and_sanitized_programs_run_as_they_do_without)
{
	write_file(
		"leak.c",
		"#include <stdlib.h>\nint main(void) { for (int i = 0; i < 9; i++) malloc(7); }\n");
	sh_ok("gcc -w -fsanitize=address leak.c -o leak && gcc -static -pthread burn.c -o fixed");
	write_file(
		"build",
		"./fixed 200 0 1; echo $?; ./leak 2>&1 | grep -c 'detected memory leaks'; true\n");
	cr_assert_str_eq(sh_ok("ptview record sh build"), sh_ok("sh build"));
	assert_near(of_step(steps(), "fixed", "cpu_ns"), 200 * MS, SLACK);
}

Test(record_steps, a_setuid_program_gets_its_user_and_is_a_step)
{
	need_privilege();
	sh_ok("cp \"$(command -v id)\" id && chown 65534 id burn && chmod u+s id burn");
	write_file("build", "./id -u; ./burn 300 0 1; true\n");
	cr_assert_str_eq(sh_ok("ptview record sh build"), sh_ok("sh build"));
	assert_near(of_step(steps(), "burn", "cpu_ns"), 300 * MS, SLACK);
}

Test(record_steps, a_build_with_no_known_compiler_gives_its_steps_and_a_summary)
{
	const char *said = sh("ptview record ./burn 300 0 1").err;

	assert_contains(said, "recorded the build's steps in trace.pt\nBuild: ");
	assert_contains(said, strcmp(sh_ok("nproc"), "1\n") == 0
				      ? " core busy, compilers 0%; peak memory "
				      : " cores busy, compilers 0%; peak memory ");
	assert_contains(said, "%  burn\n");
	assert_near(of_step(sh_json("ptview report trace.pt --format json"), "burn", "cpu_ns"),
		    300 * MS, SLACK);
}

/* Most of these end before a second reading. */
static void assert_short_units_have_their_peak(const char *compiler)
{
	write_file("a.c", "int a(int x) { return x * 3; }\n");
	for (int try = 0; try < 5; try++) {
		sh_ok("ptview record -- time -f %%M -o witness %s -O2 -c a.c", compiler);

		const int64_t witness = 1024 * strtoll(sh_ok("cat witness"), NULL, 10);

		assert_near(json_figure(sh_json("ptview report trace.pt --by unit --format json"),
					"rows.0.peak_bytes"),
			    witness, witness / 10);
	}
}

Test(record_steps, a_short_unit_of_gcc_has_its_peak)
{
	need_plugin();
	assert_short_units_have_their_peak("gcc");
}

Test(record_steps, a_short_unit_of_clang_has_its_peak)
{
	need_clang();
	assert_short_units_have_their_peak("$CLANG");
}

Test(record_steps, units_have_their_peak_and_their_step)
{
	need_plugin();
	write_heavy_source("a.c", 40);
	sh_ok("ptview record -- time -f %%M -o witness gcc -O2 -c a.c");

	const int64_t witness = 1024 * strtoll(sh_ok("cat witness"), NULL, 10);

	assert_near(json_figure(sh_json("ptview report trace.pt --by unit --format json"),
				"rows.0.peak_bytes"),
		    witness, witness / 20);
	cr_assert_str_eq(
		json_text(sh_json("ptview report trace.pt --by step --unit a.c --format json"),
			  "rows.0.name"),
		"cc1 a.c");
}

Test(record_steps, appended_runs_and_bench_keep_their_builds)
{
	need_plugin();
	write_program();
	sh_ok("for ms in 200 400; do ptview record --append ./burn $ms 0 1; done");
	assert_near(json_figure(steps(), "traces.0.build.cpu_ns"), 300 * MS, 30 * MS);
	sh_ok("ptview bench --runs 2 './burn 200 0 1; gcc -c a.c' 'gcc -c a.c' && mv a.pt "
	      "trace.pt");
	assert_near(of_step(steps(), "burn", "cpu_ns"), 200 * MS, SLACK);
}

Test(record_steps, the_commit_is_that_of_the_sources)
{
	need_plugin();
	need_program("git");
	write_program();
	sh_ok("mkdir source out && mv a.c source && cd source && git init -q && git add a.c && "
	      "git -c user.name=test -c user.email=test@example.org commit -qm first && "
	      "cd ../out && ptview record -o ../trace.pt gcc -c ../source/a.c");
	cr_assert_str_eq(json_text(steps(), "traces.0.build.commit"),
			 sh_ok("printf %%s $(git -C source rev-parse HEAD)"));
}

/* The compiler waits on a header that is a pipe. */
Test(record_steps, a_recording_can_be_followed_by_its_output_which_stays_whole)
{
	need_plugin();
	write_program();
	write_file("late.c", "#include \"pipe.h\"\nint late;\n");
	write_file("follow",
		   "ptview record sh -c 'gcc -c a.c && gcc -S late.c' & exec 3>pipe.h\n"
		   "until ptview --follow trace.pt --by step >steps && grep -q 'cc1 late.c' steps; "
		   "do sleep 0.1; done\n"
		   "ptview --follow trace.pt --by unit >units 2>warnings\n"
		   "cmp trace.pt before.pt; same=$?; rm pipe.h; exec 3>&-; wait; exit $same\n");
	sh_ok("ptview record gcc -c b.c && cp trace.pt before.pt && mkfifo pipe.h && timeout 100 "
	      "sh follow");

	const char *units = sh_ok("cat units");

	assert_contains(units, "  a.c\n");
	assert_contains(units, "still open in late.c: ");
	assert_lacks(units, "b.c");
	cr_assert_str_empty(sh_ok("cat warnings"));
	assert_contains(sh_ok("ptview --follow trace.pt --by unit"), "2 units");
}

/* GCC's wrapper asks the driver where cc1 is. This driver takes its time to answer. */
Test(record_steps, what_ptview_runs_inside_the_build_is_named_as_its_own, .init = need_plugin)
{
	write_program();
	write_file("driver", "#!/bin/sh\nsleep 0.5\nexec gcc \"$@\"\n");
	write_file("build",
		   "COLLECT_GCC=./driver $(gcc -print-prog-name=cc1) -quiet -E b.c -o b.i\n"
		   "sleep 0.3\n");
	sh_ok("chmod +x driver && ptview record sh build");

	const struct rows *steps = rows_by(load_scratch("trace.pt"), LABEL_STEP);

	cr_assert_eq(must_find_row(steps, "ptview (its own run of sleep)")->total.calls, 1);
	cr_assert_eq(must_find_row(steps, "sleep")->total.calls, 1);
}
