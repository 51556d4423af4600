/* --help, the manual and the completions must name the same flags and values. */
#include <criterion/criterion.h>

#include "common/version.h"
#include "tests/support/shell.h"

#define LONG_FLAGS " | grep -o -e '--[a-z][a-z-]*' | sort -u"

static const char *const commands[] = { "",	  "report", "advise",  "diff",
					"record", "bench",  "history", "merge" };

static const char *flags_in_help(const char *command)
{
	const char *flags = sh_ok(
		"ptview %s --help | cut -c1-24 | grep '^  \\(-.,\\|   \\) --'" LONG_FLAGS, command);

	assert_contains(flags, "--version\n");
	return flags;
}

/* What bash offers for the last of the words, a line each. */
static const char *bash_offers(const char *words)
{
	write_file("complete.bash", ". \"$ROOT/tui/completion/ptview.bash\"\n"
				    "COMP_WORDS=(ptview \"$@\") COMP_CWORD=$#\n"
				    "_ptview\n"
				    "printf '%s\\n' \"${COMPREPLY[@]}\"\n");
	return sh_ok("bash complete.bash %s | sort -u", words);
}

/* What the completion hands to zsh's _arguments, a line each, through a filter. */
static const char *zsh_offers(const char *command, const char *filter)
{
	write_file("complete.zsh", "_arguments() { print -rl -- \"$@\" }\n"
				   "words=(ptview \"$1\" -) CURRENT=3\n"
				   "() { . $ROOT/tui/completion/ptview.zsh }\n");
	return sh_ok("zsh -f complete.zsh '%s' %s", command, filter);
}

Test(help, every_command_gives_its_help_and_the_version)
{
	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		const char *help = sh_ok("ptview %s -h", commands[i]);

		assert_contains(help, keep(xasprintf("usage: ptview %s", commands[i])));
		cr_assert_str_empty(sh_ok("ptview %s --help | awk 'length > 80'", commands[i]));
		cr_assert_str_eq(sh_ok("ptview %s --version", commands[i]),
				 "ptview " PTVIEW_VERSION "\n");
	}
}

Test(help, every_command_is_named_everywhere)
{
	for (size_t i = 1; i < COUNT_OF(commands); i++) {
		assert_contains(sh_ok("ptview --help"), commands[i]);
		assert_contains(bash_offers("''"), commands[i]);
		sh_ok("grep -q \"'%s:\" $ROOT/tui/completion/ptview.zsh", commands[i]);
		sh_ok("grep -qx '.It Cm %s' $ROOT/man/ptview.1", commands[i]);
	}
}

Test(help, the_manual_has_the_flags_that_the_commands_have)
{
	const char *all = "";

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		all = keep(xasprintf("%s%s", all, flags_in_help(commands[i])));
	write_file("flags", all);
	cr_assert_str_eq(sh_ok("sed -n 's/Fl -/--/gp' $ROOT/man/ptview.1" LONG_FLAGS),
			 sh_ok("sort -u flags"));
}

Test(help, both_shells_complete_the_flags_of_each_command)
{
	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		const char *flags = flags_in_help(commands[i]);

		cr_assert_str_eq(bash_offers(keep(xasprintf("%s --", commands[i]))), flags,
				 "bash, ptview %s", commands[i]);
		cr_assert_str_eq(zsh_offers(commands[i], LONG_FLAGS), flags, "zsh, ptview %s",
				 commands[i]);
	}
}

Test(help, the_values_of_a_flag_agree_everywhere)
{
	static const char *const flags[] = { "by", "sort", "order", "format" };

	for (size_t i = 0; i < COUNT_OF(flags); i++) {
		char *taken = keep(xstrdup(sh_ok("ptview report --%s '' 2>&1 | sed 's/.* takes //; "
						 "s/, not .*//; s/ or /, /; "
						 "s/NAME/size/; s/, /\\n/g' | sort",
						 flags[i])));
		const char *filter = keep(xasprintf("| sed -n 's/^--%s=.*:(\\(.*\\))/\\1/p' | tr "
						    "-d '\\\\' | tr ' ' '\\n' | sort",
						    flags[i]));

		cr_assert_str_eq(bash_offers(keep(xasprintf("report --%s ''", flags[i]))), taken);
		cr_assert_str_eq(zsh_offers("report", filter), taken);
		for (const char *value; *(value = strsep(&taken, "\n")) != '\0';) {
			const int length = (int)strcspn(value, ":");

			sh_ok("ptview report --%s %s --help | grep -qw %.*s", flags[i], value,
			      length, value);
			sh_ok("grep -qE '^.Cm %.*s( |$)' $ROOT/man/ptview.1", length, value);
		}
	}
}

Test(help, bash_completes_after_an_equals_sign_and_within_a_recorded_command)
{
	cr_assert_str_eq(bash_offers("report --format = ma"), "markdown\n");
	assert_contains(bash_offers("record -- ptvie"), "ptview\n");
	cr_assert_str_eq(bash_offers("record -- make --app"), "\n");
}
