#include "tests/support/need.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/shell.h"

static void lacking(const char *tool)
{
	const char *must_run = getenv("TESTS_MUST_RUN");

	if (must_run != NULL && *must_run != '\0')
		cr_assert_fail("%s is missing, and TESTS_MUST_RUN is set", tool);
	cr_skip_test("%s is missing", tool);
}

void need_plugin(void)
{
	if (access(build_path("ptrec.so"), F_OK) == -1)
		lacking("the GCC plugin");
}

/* The first of these commands that is a GCC with plugin headers. */
static void need_gcc(const char *variable, const char *commands, const char *description)
{
	const char *found = sh("for gcc in %s; do "
			       "[ -f \"$($gcc -print-file-name=plugin)/include/gcc-plugin.h\" ] && "
			       "printf $gcc && break; done",
			       commands)
				    .out;

	if (found[0] == '\0')
		lacking(description);
	setenv(variable, found, 1);
}

void need_other_gcc(void)
{
	need_gcc("OTHER_GXX",
		 "$(seq -f g++-%g 11 16 | grep -vx g++-$(gcc -dumpversion | cut -d. -f1))",
		 "a second GCC with plugin headers");
}

void need_cross_gcc(void)
{
	need_gcc("CROSS_GCC", "aarch64-linux-gnu-gcc", "a cross GCC with plugin headers");
}

void need_program(const char *name)
{
	if (sh("command -v %s", name).status != 0)
		lacking(name);
}

void need_clang_version(int version)
{
	setenv("CLANG", keep(xasprintf("clang-%d", version)), 1);
	setenv("CLANGXX", keep(xasprintf("clang++-%d", version)), 1);
	setenv("CLANG_VERSION", keep(xasprintf("%d", version)), 1);
	need_program(getenv("CLANG"));
}

void need_clang(void)
{
	const char *version = sh("for n in 19 $(seq 30 -1 16); do "
				 "command -v clang-$n >/dev/null && printf $n && break; done")
				      .out;

	if (version[0] == '\0')
		lacking("Clang 16 or later");
	need_clang_version((int)strtol(version, NULL, 10));
}

void need_lld(void)
{
	need_program(keep(xasprintf("ld.lld-%s", getenv("CLANG_VERSION"))));
	setenv("LLD", keep(xasprintf("-fuse-ld=lld-%s", getenv("CLANG_VERSION"))), 1);
}

void need_llvm_library(void)
{
	if (sh("/sbin/ldconfig -p | grep -E 'libLLVM[-.so]+(1[89]|[2-9][0-9])'").status != 0)
		lacking("libLLVM 18 or later");
}

void need_privilege(void)
{
	if (sh("unshare -m true && setpriv --reuid 65534 true").status != 0)
		cr_skip_test("needs root, and leave to mount");
}
