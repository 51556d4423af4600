/* `make deps` on a pretend machine, whose package tools only read and write lists in files. */
#include <criterion/criterion.h>

#include "tests/support/shell.h"

/* With nothing else in PATH, no real package tool can be reached. */
#define ON_MACHINE "export MACHINE=$PWD PATH=$PWD/bin; "
#define DEPS ON_MACHINE "$ROOT/.make/deps "

static const struct {
	const char *name, *script;
} tools[] = {
	{ "id", "cat $MACHINE/uid" },
	{ "gcc", "grep -qx gcc $MACHINE/installed && echo 13" },
	{ "sudo", "echo sudo >>$MACHINE/log; exec \"$@\"" },
	{ "dpkg-query", "grep -qxF -e \"$4\" $MACHINE/installed && echo installed" },
	{ "apt-cache", "test -e $MACHINE/lists && ! grep -qxF -e \"$2\" $MACHINE/unreleased && "
		       "echo '  Candidate: 1.0'" },
	{ "apt-get", "case $* in\n"
		     "indextargets*) test ! -e $MACHINE/lists || echo lists ;;\n"
		     "*update) echo update >>$MACHINE/log; : >$MACHINE/lists ;;\n"
		     "*) shift 6; echo install \"$@\" >>$MACHINE/log\n"
		     "   printf '%s\\n' \"$@\" >>$MACHINE/installed ;;\n"
		     "esac" },
};

static void make_machine(void)
{
	sh_ok("mkdir bin && echo 0 >uid && touch installed unreleased log && "
	      "for tool in cat env grep make sed sort tr; do ln -s $(command -v $tool) bin; done");
	for (size_t i = 0; i < COUNT_OF(tools); i++)
		write_file(keep(xasprintf("bin/%s", tools[i].name)),
			   keep(xasprintf("#!/bin/sh\n%s\n", tools[i].script)));
	sh_ok("find bin -type f -exec chmod +x {} +");
}

TestSuite(deps, .init = make_machine);

static const char *take_log(void)
{
	return sh_ok("cat log; : >log");
}

Test(deps, a_fresh_machine_gets_lists_and_the_plugin_headers_of_its_own_gcc)
{
	sh_ok(DEPS "demo");

	const char *log = take_log();

	cr_assert_eq(strstr(log, "update\ninstall "), log, "%s", log);
	assert_contains(log, "\ninstall gcc-13-plugin-dev\n");
	assert_lacks(log, "criterion");
	assert_lacks(log, "sudo");
}

Test(deps, installs_only_what_is_missing)
{
	sh_ok(DEPS "test && : >log && $ROOT/.make/deps test");
	cr_assert_str_empty(take_log());
	sh_ok("sed -i /^tmux$/d installed; echo 1000 >uid; " DEPS "test");
	cr_assert_str_eq(take_log(), "sudo\nupdate\nsudo\ninstall tmux\n");
}

Test(deps, takes_another_clang_or_goes_on_without)
{
	sh_ok("printf 'clang-%%s\\n' 19 20 21 >unreleased; " DEPS "test");
	assert_contains(take_log(), " clang-18 ");
	sh_ok("printf 'clang-%%s\\n' 16 17 18 >>unreleased; sed -i /^clang-18/d installed");

	const struct outcome outcome = sh(DEPS "test");

	cr_assert_eq(outcome.status, 0);
	assert_contains(outcome.err, "no package clang-19");
	cr_assert_str_empty(take_log());
}

Test(deps, fails_clearly_without_a_needed_package_or_without_sudo)
{
	const struct outcome lacking = sh("echo libbsd-dev >unreleased; " DEPS "all");
	const struct outcome unable = sh("echo 1000 >uid; rm bin/sudo; " DEPS "libs");

	cr_assert(lacking.status == 1 && unable.status == 1);
	assert_contains(lacking.err, "no package libbsd-dev");
	assert_contains(unable.err, "as root, run: apt-get update && apt-get install binutils gcc");
}

Test(deps, another_system_gets_a_list)
{
	const struct outcome outcome = sh("rm bin/apt-get; " DEPS "test");

	cr_assert_eq(outcome.status, 0);
	assert_contains(outcome.err, "\n    libcriterion-dev\n");
	cr_assert_str_empty(take_log());
}

Test(deps, other_goals_see_what_was_installed_also_in_parallel)
{
	write_file("Makefile", "ifneq ($(filter deps,$(MAKECMDGOALS)),)\n"
			       "include .make/deps.mk\n"
			       "else\n"
			       "SEEN := $(shell grep plugin installed)\n"
			       "demo: ; @:$(info saw $(SEEN))\n"
			       "endif\n");
	cr_assert_str_eq(sh_ok("ln -s $ROOT/.make .; " ON_MACHINE "make -j4 demo deps"),
			 "saw gcc-13-plugin-dev\n");
	assert_contains(sh_ok(ON_MACHINE "make -n -C $ROOT deps dist"), ".make/deps dist\n");
}
