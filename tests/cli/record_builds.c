/* ptview record in front of real builds, each with GCC and with Clang, called by absolute path. */
#include <stdlib.h>

#include "tests/cli/compiling.h"

static const char makefile[] = "CFLAGS = -O1 -g -Wall -Werror\n"
			       "all: prog a.i a.deps null linked lto.o\n"
			       "prog: a.o x/util.o y/util.o start.o plain.o; $(CC) -o $@ $^\n"
			       "%.o: %.c; $(CC) $(CFLAGS) -MMD -c $< -o $@\n"
			       "%.o: %.S; $(CC) $(CFLAGS) -c $< -o $@\n"
			       "%.o: %.s; $(CC) -Werror -c $< -o $@\n"
			       "a.i: a.c; $(CC) $(CFLAGS) -E $< >$@\n"
			       "a.deps: a.c; $(CC) $(CFLAGS) -M a.c >$@\n"
			       "null: b.c; $(CC) $(CFLAGS) -c $< -o /dev/null\n"
			       "linked: a.c b.c; $(CC) $(CFLAGS) $^ -o $@\n"
			       "lto.o: b.c; $(CC) $(CFLAGS) $(LTO) -c $< -o $@\n";

static const char stack_note[] = ".section .note.GNU-stack,\"\",%progbits\n";

static void write_sources(void)
{
	write_program();
	sh_ok("mkdir x y && cp b.c x/util.c && echo 'int other(void) { return 0; }' >y/util.c");
}

static void use_gcc(void)
{
	need_plugin();
	setenv("COMPILER", sh_ok("printf %%s $(command -v gcc)"), 1);
	setenv("LTO", "-flto -frandom-seed=1", 1);
}

static void use_clang(void)
{
	need_clang();
	setenv("COMPILER", sh_ok("printf %%s $(command -v $CLANG)"), 1);
	setenv("LTO", "-flto", 1);
}

static void check_make(void)
{
	write_sources();
	write_file("Makefile", makefile);
	write_file("start.S", stack_note);
	write_file("plain.s", stack_note);
	write_file("a.json", "{\"mine\": true}\n");
	/* Both in a folder of one name, which debug information records. */
	sh_ok("mkdir .source && mv * .source && cp -r .source tree && "
	      "make -s -C tree CC=$COMPILER && mv tree plain && cp -r .source tree");

	const struct outcome outcome =
		sh("cd tree && ptview record -q -o ../t.pt -- make -s -j4 CC=$COMPILER");

	cr_assert_eq(outcome.status, 0, "%s", outcome.err);
	cr_assert_str_empty(outcome.err);
	sh_ok("diff -r plain tree >&2");
	cr_assert_str_eq(unit_names("t.pt"), "a.c a.c b.c b.c b.c x/util.c y/util.c");
	cr_assert_str_empty(warnings_of(load_scratch("t.pt")));
}

Test(record_builds, make_with_gcc, .init = use_gcc)
{
	check_make();
}

Test(record_builds, make_with_clang, .init = use_clang)
{
	check_make();
}

static void check_cmake(void)
{
	need_program("cmake");
	need_program("ninja");
	write_sources();
	write_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\n"
				     "project(sample C)\n"
				     "include(CheckIncludeFile)\n"
				     "check_include_file(stdio.h HAS_STDIO)\n"
				     "if(NOT HAS_STDIO OR NOT CMAKE_C_IMPLICIT_LINK_DIRECTORIES)\n"
				     "  message(FATAL_ERROR \"a probe failed\")\n"
				     "endif()\n"
				     "add_executable(prog a.c x/util.c y/util.c)\n");
	sh_ok("ptview record sh -c 'cmake -GNinja -B out -DCMAKE_C_COMPILER=$COMPILER && ninja -C "
	      "out'");
	cr_assert_str_eq(unit_names("trace.pt"), "a.c x/util.c y/util.c");
	sh_ok("cd out && mv prog recorded && ninja clean && ninja && cmp prog recorded && "
	      "touch ../y/util.c && ptview record ninja");
	cr_assert_str_eq(unit_names("out/trace.pt"), "y/util.c");
}

Test(record_builds, cmake_with_gcc, .init = use_gcc)
{
	check_cmake();
}

Test(record_builds, cmake_with_clang, .init = use_clang)
{
	check_cmake();
}

/* As in a configure script, a word on standard error counts as a failure. */
static void check_probes(void)
{
	write_file("configure", "set -e\n"
				"echo 'int main(void) { return 0; }' >conftest.c\n"
				"$COMPILER conftest.c -o conftest 2>conftest.err\n"
				"$COMPILER -Werror -c -x c /dev/null -o /dev/null 2>>conftest.err\n"
				"$COMPILER -Werror -S -x c - -o - <conftest.c 2>>conftest.err\n"
				"test ! -s conftest.err\n"
				"rm conftest*\n");

	const struct outcome outcome = sh("ptview record -q sh configure");

	cr_assert_eq(outcome.status, 0);
	cr_assert_eq(count_lines(outcome.err), 1, "%s", outcome.err);
	cr_assert_str_empty(unit_names("trace.pt"));
	assert_contains(outcome.err, "nothing was recorded");
	assert_contains(outcome.err, "configure");
	cr_assert_str_eq(sh_ok("ls -A"), "configure\ntrace.pt\n");
}

Test(record_builds, probes_with_gcc, .init = use_gcc)
{
	check_probes();
}

Test(record_builds, probes_with_clang, .init = use_clang)
{
	check_probes();
}

static void check_ccache(void)
{
	need_program("ccache");
	write_program();
	sh_ok("export CCACHE_DIR=$PWD/cache; ccache $COMPILER -c b.c && cp -r cache before && "
	      "ptview record ccache $COMPILER -c b.c && diff -r cache before");
	cr_assert_str_eq(unit_names("trace.pt"), "b.c");
}

Test(record_builds, ccache_with_gcc, .init = use_gcc)
{
	check_ccache();
}

Test(record_builds, ccache_with_clang, .init = use_clang)
{
	check_ccache();
}
