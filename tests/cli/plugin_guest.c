/* The GCC plugin as a guest: where it writes, and that the compile is the same whatever happens. */
#include "tests/cli/compiling.h"

TestSuite(plugin_guest, .init = need_plugin);

Test(plugin_guest, objects_are_byte_identical)
{
	static const char *const options[] = { "-O0", "-O2 -g", "-O2 -g -flto -frandom-seed=1",
					       "-O1 -frecord-gcc-switches",
					       "-O3 -S -fverbose-asm" };

	write_program();
	write_file("v.cc", "#include <vector>\n"
			   "int sum(std::vector<int> v) { v.push_back(1); return v[0]; }\n");
	for (size_t i = 0; i < COUNT_OF(options); i++)
		sh_ok("for source in a.c v.cc; do gcc %s -c $source -o out && mv out plain && "
		      "gcc %s " PLUGIN_TO("t.pt") " -c $source -o out && cmp out plain && rm t.pt "
						  "|| exit; done",
		      options[i], options[i]);
}

Test(plugin_guest, an_lto_program_is_byte_identical)
{
	write_program();
	sh_ok("gcc -O2 -g -flto -c a.c b.c && gcc -O2 -g -flto a.o b.o -o plain && "
	      "gcc -O2 -g -flto " PLUGIN_TO("t.pt") " a.o b.o -o prog && cmp prog plain");
	cr_assert_str_eq(unit_names("t.pt"), "prog.ltrans0 prog.wpa");
}

Test(plugin_guest, a_precompiled_header_works_with_and_without_it)
{
	write_file("p.h", "#include <vector>\ninline int one() { return 1; }\n");
	write_file("u.cc", "#include \"p.h\"\nint f(std::vector<int> v) { return v[one()]; }\n");
	sh_ok("g++ " PLUGIN_TO("h.pt") " -x c++-header p.h && g++ -Winvalid-pch -Werror -c u.cc "
				       "-o plain.o && g++ -Winvalid-pch -Werror " PLUGIN
				       " -c u.cc && cmp u.o plain.o");
	cr_assert_str_eq(unit_names("h.pt"), "p.h");
	must_find_row(rows_by(load_scratch("u.pt"), LABEL_FUNCTION), "one()");
}

Test(plugin_guest, one_command_keeps_all_its_units_and_the_next_replaces_them)
{
	write_program();
	for (int i = 0; i < 2; i++) {
		sh_ok("gcc " PLUGIN_TO("t.pt") " -c a.c b.c");
		cr_assert_str_eq(unit_names("t.pt"), "a.c b.c");
	}
	sh_ok("gcc " PLUGIN_TO("t.pt") " -c a.c && gcc " PLUGIN_TO("t.pt") " -c b.c");
	cr_assert_str_eq(unit_names("t.pt"), "b.c");
}

Test(plugin_guest, serial_and_parallel_lto_links_lose_no_partition)
{
	write_heavy_source("h.c", 6);
	for (int jobs = 1; jobs <= 4; jobs += 3) {
		sh_ok("gcc -O2 -shared -fPIC -flto=%d -flto-partition=max " PLUGIN_TO(
			      "t.pt") " h.c -o h",
		      jobs);
		cr_assert_str_eq(unit_names("t.pt"), "h.c h.ltrans0 h.ltrans1 h.ltrans2 h.ltrans3 "
						     "h.ltrans4 h.ltrans5 h.wpa");
		cr_assert_str_empty(warnings_of(load_scratch("t.pt")));
		cr_assert_str_eq(sh_ok("LC_ALL=C ls -A"), "h\nh.c\nt.pt\n");
	}
}

Test(plugin_guest, the_trace_goes_to_out_or_the_variable_or_beside_the_object)
{
	write_program();
	sh_ok("mkdir obj all && gcc " PLUGIN " -c a.c -o obj/x.o");
	cr_assert_str_eq(unit_names("obj/x.pt"), "a.c");
	sh_ok("export PTREC_OUT=all; gcc " PLUGIN " -c a.c && gcc " PLUGIN " -c b.c && "
	      "gcc " PLUGIN_TO("t.pt") " -c b.c");
	cr_assert_str_eq(unit_names("all"), "a.c b.c");
	cr_assert_str_eq(unit_names("t.pt"), "b.c");
}

Test(plugin_guest, preprocessing_leaves_the_trace_alone)
{
	write_program();
	sh_ok("gcc " PLUGIN_TO("t.pt") " -c b.c && gcc " PLUGIN_TO("t.pt") " -E a.c && gcc " PLUGIN
									   " -M a.c && ! ls a.pt");
	cr_assert_str_eq(unit_names("t.pt"), "b.c");
}

static void assert_warns_once(const char *command, const char *cause)
{
	write_program();

	const struct outcome outcome =
		sh("gcc -c a.c -o plain.o && %s && cmp a.o plain.o", command);

	cr_assert_eq(outcome.status, 0, "%s", outcome.err);
	cr_assert_eq(count_lines(outcome.err), 1, "%s", outcome.err);
	assert_contains(outcome.err, cause);
}

Test(plugin_guest, an_unwritable_path_is_one_warning)
{
	assert_warns_once("gcc -Werror " PLUGIN_TO("none/t.pt") " -c a.c",
			  "none/t.pt: No such file or directory");
}

Test(plugin_guest, a_full_disk_is_one_warning)
{
	assert_warns_once("gcc -Werror " PLUGIN_TO("/dev/full") " -c a.c",
			  "/dev/full: No space left on device");
}

Test(plugin_guest, an_unknown_argument_is_one_warning)
{
	assert_warns_once("gcc -Werror " PLUGIN " -fplugin-arg-ptrec-output=t.pt -c a.c",
			  "'output'");
}

Test(plugin_guest, a_foreign_file_beside_the_object_is_left_alone)
{
	write_file("a.pt", "PK\3\4 a model");
	assert_warns_once("gcc " PLUGIN " -c a.c", "a.pt is not a trace");
	cr_assert_str_eq(sh_ok("cat a.pt"), "PK\3\4 a model");
}

Test(plugin_guest, a_failed_compile_leaves_a_finished_trace)
{
	write_file("fatal.c", "int before(void) { return 1; }\n#include \"missing.h\"\n");
	write_file("wrong.cc", "int before() { return 1; }\nstruct S { S() { nothing; }\n");
	cr_assert_eq(sh("gcc " PLUGIN " -c fatal.c").status, 1);
	cr_assert_eq(sh("gcc " PLUGIN " -c wrong.cc").status, 1);
	for (int i = 0; i < 2; i++) {
		struct trace *trace = load_scratch(i == 0 ? "fatal.pt" : "wrong.pt");

		cr_assert_str_empty(warnings_of(trace));
		cr_assert(rows_matched(rows_within(trace, LABEL_FUNCTION, "before", LABEL_TIMER)));
	}
}

/* The compiler stalls inside the function, on a header that is a pipe, and is sent the signal. */
static void assert_shows_where_it_died(const char *signal_name)
{
	write_file("k.c", "int done(void) { return 1; }\n"
			  "int stuck(void) {\n#include \"pipe.h\"\n}\n");
	write_file("note-pid", "echo $$ >pid\nexec \"$@\"\n");
	sh_ok("mkfifo pipe.h; ulimit -c 0; gcc -wrapper sh,note-pid " PLUGIN " -S k.c & "
	      "exec 3>pipe.h; kill -%s $(cat pid); ! wait $!",
	      signal_name);

	struct trace *trace = load_scratch("k.pt");

	cr_assert_eq(trace_open_count(trace), 1, "%s", warnings_of(trace));

	const struct open_work *work = trace_open(trace, 0);

	cr_assert_str_eq(label_name(work->unit), "k.c");
	cr_assert_str_eq(label_name(work->function), "stuck");
	cr_assert_eq(work->timers.count, 1);
	cr_assert_str_eq(work->timers.items[0], "parse");
}

Test(plugin_guest, a_killed_compiler_shows_where_it_was)
{
	assert_shows_where_it_died("KILL");
}

Test(plugin_guest, a_crashed_compiler_shows_where_it_was)
{
	assert_shows_where_it_died("SEGV");
}

/* A stand-in for another GCC, which has none of the symbols that the plugin uses but the check. */
Test(plugin_guest, another_gcc_gets_one_line)
{
	write_file("other.c",
		   "#include <dlfcn.h>\n"
		   "_Bool check(void) __asm__(\"plugin_default_version_check\");\n"
		   "_Bool check(void) { return 0; }\n"
		   "int main(int argc, char **argv) {\n"
		   "  const char *version[5] = { \"99.1.0\", \"\", \"\", \"\", \"\" };\n"
		   "  void *plugin = dlopen(argv[1], RTLD_NOW);\n"
		   "  int (*init)(void *, void *) = plugin ? dlsym(plugin, \"plugin_init\") : 0;\n"
		   "  return init ? init(0, version) : 9; }\n");
	assert_warns_once("gcc -rdynamic other.c -ldl && ./a.out \"$BUILD/ptrec.so\" && gcc -c a.c",
			  "this is GCC 99.1.0");
}

Test(plugin_guest, without_its_headers_make_leaves_it_out_and_says_so)
{
	const char *plan = sh_ok("make -n -C \"$ROOT\" BUILD=\"$PWD/out\" PLUGIN_GCC=true");

	assert_contains(plan, "Left out the GCC plugin");
	assert_contains(plan, "/out/ptview ");
	assert_contains(plan, "/out/ptrec-gcc/plugin.cc");
	assert_lacks(plan, "/out/ptrec.so ");
}
