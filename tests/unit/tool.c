/* What a command line says about a step. */
#include "tui/record/watch/tool.h"

#include <criterion/criterion.h>

#include "tests/support/shell.h"

static struct tool *recognise(const char *command, const char *directory)
{
	struct tool *tool = keep(xmalloc(sizeof(*tool)));
	struct strings words = { 0 };

	for (char *rest = keep(xstrdup(command)), *word; (word = strsep(&rest, " ")) != NULL;)
		strings_add(&words, "%s", word);
	*tool = tool_recognise(&words, directory);
	strings_free(&words);
	return tool;
}

Test(tool, tells_the_kind_the_role_and_the_subject)
{
	static const struct {
		const char *command;
		enum step_kind kind;
		enum tool_role role;
		const char *subject;
	} cases[] = {
		{ "/lib/cc1 -quiet -MD x/a.d -I ../inc x/a.c -dumpbase a.c -o /tmp/c.s",
		  STEP_COMPILE, TOOL_GCC_COMPILER, "/b/x/a.c" },
		{ "cc1 -E -quiet a.c", STEP_COMPILE, TOOL_UNKNOWN, "/b/a.c" },
		{ "aarch64-linux-gnu-g++-12 -c ../a.cc -o a.o", STEP_OTHER, TOOL_DRIVER, "/a.cc" },
		{ "gcc a.o -o app", STEP_OTHER, TOOL_UNKNOWN, "/b/app" },
		{ "clang-19 -cc1 -fdebug-compilation-dir /b -x c a.c", STEP_COMPILE,
		  TOOL_CLANG_COMPILER, "/b/a.c" },
		{ "clang -cc1 -x c a.c -ftime-trace=/proc/self/fd/3 -ftime-trace-granularity=500",
		  STEP_COMPILE, TOOL_CLANG_COMPILER, "/b/a.c" },
		{ "clang -cc1as -o a.o a.s", STEP_ASSEMBLE, TOOL_UNKNOWN, "/b/a.o" },
		{ "as --64 -o a.o /tmp/c.s", STEP_ASSEMBLE, TOOL_UNKNOWN, "/b/a.o" },
		{ "ld.lld-19 -m elf_x86_64 a.o -o app", STEP_LINK, TOOL_UNKNOWN, "/b/app" },
		{ "llvm-ar qc lib/x.a a.o", STEP_ARCHIVE, TOOL_UNKNOWN, "/b/lib/x.a" },
		{ "rustc --crate-name x src/lib.rs", STEP_COMPILE, TOOL_UNKNOWN, "/b/src/lib.rs" },
		{ "python3 -u gen.py -o table.c", STEP_OTHER, TOOL_UNKNOWN, "/b/gen.py" },
		{ "cargo build -j 4", STEP_OTHER, TOOL_UNKNOWN, "build" },
		{ "clang-tidy a.c", STEP_OTHER, TOOL_UNKNOWN, "/b/a.c" },
		{ "/bin/sh ./compile gcc a.c", STEP_OTHER, TOOL_UNKNOWN, "/b/compile" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct tool *tool = recognise(cases[i].command, "/b");

		cr_expect_eq(tool->kind, cases[i].kind, "%s", cases[i].command);
		cr_expect_eq(tool->role, cases[i].role, "%s", cases[i].command);
		cr_expect_str_eq(tool->subject, cases[i].subject, "%s", cases[i].command);
	}
}

Test(tool, reads_response_files_but_no_pipe_and_no_endless_loop)
{
	write_file("link.rsp", "-o \"my app\"\r\n'a b.o' c\\ d.o @more.rsp @pipe\n");
	write_file("more.rsp", "e.o");
	write_file("loop.rsp", "@loop.rsp");
	sh_ok("mkfifo pipe");

	const struct tool *tool = recognise("ld @link.rsp @missing.rsp", scratch_path(""));

	cr_assert(ends_with(tool->outputs.items[0], "/my app"));
	cr_assert_eq(tool->inputs.count, 3);
	cr_assert(ends_with(tool->inputs.items[1], "/c d.o"));
	cr_assert(ends_with(tool->inputs.items[2], "/e.o"));
	cr_assert_eq(recognise("ld @loop.rsp", scratch_path(""))->inputs.count, 0);
}
