/* In CI, a test that lacks a tool must fail. These tests run a real one without its tool. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/shell.h"

/* The environment is cleared, or Criterion would take the new process for one of its workers. */
static struct outcome run_without_the_plugin(const char *setting)
{
	return sh("env -i PATH=\"$PATH\" ROOT=\"$ROOT\" BUILD=\"$PWD\" %s \"$BUILD/tests/cli\" "
		  "--verbose --filter bench/compares_real_compiles",
		  setting);
}

Test(need, a_missing_tool_skips_the_test)
{
	const struct outcome outcome = run_without_the_plugin("");

	cr_assert_eq(outcome.status, 0, "%s", outcome.err);
	assert_contains(outcome.err, "the GCC plugin is missing");
}

Test(need, a_missing_tool_fails_a_test_that_must_run)
{
	const struct outcome outcome = run_without_the_plugin("TESTS_MUST_RUN=1");

	cr_assert_eq(outcome.status, 1, "%s", outcome.err);
	assert_contains(outcome.err, "the GCC plugin is missing, and TESTS_MUST_RUN is set");
}

Test(need, no_test_is_skipped_in_another_way)
{
	cr_assert_str_eq(sh_ok("cd \"$ROOT/tests\" && grep -rlE --include='*.[ch]' "
			       "'cr_[s]kip|[.]disabled *=' ."),
			 "./support/need.c\n");
}
