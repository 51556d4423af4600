#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/fixture.h"
#include "tests/support/shell.h"

Test(browse, prints_a_report_or_a_comparison_without_a_terminal)
{
	fixture_file("a.pt", "unit a.c\n  ira e=10\n");
	fixture_file("b.pt", "unit a.c\n  ira e=30\n");
	cr_assert_str_eq(sh_ok("ptview --by unit a.pt"), sh_ok("ptview report --by unit a.pt"));
	cr_assert_str_eq(sh_ok("ptview a.pt b.pt"), sh_ok("ptview diff a.pt b.pt"));
	fixture_file("c.pt", "unit a.c\n  ira e=2\n");
	assert_contains(sh_ok("ptview a.pt b.pt c.pt"), "42.0 ms");
}

Test(browse, refuses_to_read_both_sides_from_one_pipe)
{
	const struct outcome outcome = sh("ptview - -");

	cr_assert_eq(outcome.status, 2);
	assert_contains(outcome.err, "only one side");
}
