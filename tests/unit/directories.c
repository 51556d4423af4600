#include <criterion/criterion.h>

#include "common/compare/comparison.h"
#include "tests/support/fixture.h"

static const char build[] = "unit main.c\n  parse e=1\n"
			    "unit src/a.c\n  #ptview.peak_bytes=30\n  parse e=2\n"
			    "unit src/vm/b.c\n  #ptview.peak_bytes=50\n  parse e=4\n  ira e=8\n"
			    "unit src/vm/a[1].c\n  #ptview.peak_bytes=10\n  parse e=16\n"
			    "unit src2/a1.c\n  parse e=32\n"
			    "unit /usr/share/c.c\n  parse e=64\n";

static const struct query by_directory = { .by = LABEL_DIRECTORY, .nested = true };

static int64_t peak_of(const struct rows *rows, const char *name, bool self)
{
	int64_t peak = -1;

	rows_reserved_value(rows, (uint32_t)(must_find_row(rows, name) - rows_at(rows, 0)),
			    METRIC_PEAK, self, &peak);
	return peak;
}

static int64_t time_within(struct scope_term term)
{
	const struct query query = { .by = LABEL_TIMER, .scope = { { term }, 1 } };

	return rows_total(must_query(fixture_trace(build), &query))->elapsed / MS;
}

static int64_t time_in_units(const char *text)
{
	return time_within((struct scope_term){ .kind = LABEL_UNIT, .text = text });
}

Test(directories, add_up_their_units_and_take_the_highest_peak)
{
	const struct rows *rows = must_query(fixture_trace(build), &by_directory);

	assert_rows_add_up(rows);
	cr_assert_eq(must_find_row(rows, "src")->total.elapsed, 30 * MS);
	cr_assert_eq(must_find_row(rows, "src")->self.elapsed, 2 * MS);
	cr_assert_eq(must_find_row(rows, "src")->total.calls, 3);
	cr_assert_eq(must_find_row(rows, "src > src/vm")->total.elapsed, 28 * MS);
	cr_assert_eq(must_find_row(rows, ".")->total.elapsed, 1 * MS);
	cr_assert_eq(must_find_row(rows, "/usr > /usr/share")->total.elapsed, 64 * MS);
	cr_assert_eq(peak_of(rows, "src", false), 50);
	cr_assert_eq(peak_of(rows, "src", true), 30);
	cr_assert_eq(peak_of(rows, "src2", false), -1);
}

Test(directories, as_a_scope_each_keeps_exactly_its_total)
{
	const struct rows *rows = must_query(fixture_trace(build), &by_directory);

	cr_assert_eq(rows_count(rows), 6);
	for (uint32_t i = 0; i < rows_count(rows); i++)
		cr_assert_eq(
			time_within((struct scope_term){ .label = rows_at(rows, i)->key.label }),
			rows_at(rows, i)->total.elapsed / MS);
}

Test(directories, a_peak_is_the_mean_of_each_run_s_highest)
{
	const struct rows *rows =
		must_query(fixture_trace("unit d/a.c run=0\n  e=1 #ptview.peak_bytes=10\n"
					 "unit d/b.c run=0\n  e=1 #ptview.peak_bytes=40\n"
					 "unit d/a.c run=1\n  e=3 #ptview.peak_bytes=60\n"
					 "unit d/b.c run=1\n  e=3 #ptview.peak_bytes=10\n"),
			   &by_directory);

	cr_assert_eq(peak_of(rows, "d", false), 50);
	cr_assert_eq(must_find_row(rows, "d")->total.elapsed, 4 * MS);
}

Test(directories, are_matched_across_checkouts)
{
	const struct comparison_side sides[] = {
		{ .trace = fixture_trace("unit old/src/a.c\n  e=1\nunit old/src/b.c\n  e=2\n") },
		{ .trace = fixture_trace("unit new/src/a.c\n  e=4\nunit new/src/b.c\n  e=8\n") },
	};
	struct comparison *comparison = comparison_new(&sides[0], &sides[1]);
	struct table *table = comparison_join(comparison, &by_directory, NULL);

	cr_assert_eq(table_count(table), 1);
	cr_assert_str_eq(label_name(table_key(table, 0).label), "src");
	cr_assert_eq(table_change(table, 0, (struct measure){ 0 }).amount, 9 * MS);
	table_free(table);
	comparison_free(comparison);
}

Test(directories, a_unit_may_be_a_glob_unless_one_has_that_name)
{
	cr_assert_eq(time_in_units("src/*"), 30);
	cr_assert_eq(time_in_units("vm/?.c"), 12);
	cr_assert_eq(time_in_units("[bc].c"), 76);
	cr_assert_eq(time_in_units("a[1].c"), 16);
	cr_assert_eq(time_in_units("a[12].c"), 32);
	cr_assert_eq(time_in_units("*.cc"), 0);
}
