/* A figure that is stored under a reserved name, as each output shows it. */
#include <criterion/criterion.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"

static void write_sides(void)
{
	fixture_file("a.pt", "unit slow.c\n  #ptview.peak_bytes=1048576\n  parse e=90 #size=3\n"
			     "unit big.c\n  #ptview.peak_bytes=4194304\n  parse e=10\n"
			     "unit old.c\n  parse e=20\n");
	fixture_file("b.pt", "unit slow.c\n  parse e=90\n"
			     "unit big.c\n  #ptview.peak_bytes=6291456\n  parse e=10\n");
}

TestSuite(peak, .init = write_sides);

Test(peak, is_a_field_in_json_and_survives_a_merge)
{
	json_t *report = sh_json("ptview merge -o m.pt a.pt && "
				 "ptview report m.pt --by unit --sort peak --format json");

	cr_assert_str_eq(json_text(report, "rows.0.name"), "big.c");
	cr_assert_eq(json_figure(report, "rows.0.peak_bytes"), 4194304);
	cr_assert_eq(json_figure(report, "total.peak_bytes"), 4194304);
	cr_assert(json_is_null(json_at(json_row(report, "old.c"), "peak_bytes")));
	cr_assert_eq(json_object_size(json_at(report, "rows.0.counters")), 0);
}

Test(peak, is_null_for_units_where_nothing_measured_it)
{
	fixture_file("none.pt", "unit a.c\n  parse e=1\n");
	cr_assert(json_is_null(json_at(sh_json("ptview report none.pt --by unit --format json"),
				       "rows.0.peak_bytes")));
}

Test(peak, comes_after_all_other_columns_in_csv)
{
	const char *csv = sh_ok("ptview report a.pt --by unit --format csv");

	assert_contains(csv, ",aside,partial,counter:size,peak_bytes\n");
	assert_contains(csv, ",3,1048576\n");
}

Test(peak, has_a_column_in_bytes_only_where_rows_have_it)
{
	assert_contains(sh_ok("ptview report a.pt --by unit | grep big.c"), "4.00 MiB");
	cr_assert_null(strstr(sh_ok("ptview report a.pt"), "Peak"));
}

Test(peak, is_compared_side_by_side)
{
	json_t *diff = sh_json("ptview diff a.pt b.pt --by unit --format json");

	cr_assert_eq(json_figure(json_row(diff, "big.c"), "delta.peak_bytes"), 2097152);
	cr_assert(json_is_null(json_at(json_row(diff, "slow.c"), "delta.peak_bytes")));
	assert_contains(sh_ok("ptview diff a.pt b.pt --by unit --sort peak | tr -s ' '"),
			"4.00 MiB 6.00 MiB +2.00 MiB +50%");
}
