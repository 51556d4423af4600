#include "tui/output/printout.h"

#include <criterion/criterion.h>
#include <errno.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"
#include "tui/text/printable.h"

static const struct query by_function = { .by = LABEL_FUNCTION };
static struct table *table;

static struct printout printout_of(const char *text)
{
	struct trace *trace = fixture_trace(text);

	table = table_of(query_run(trace, &by_function, NULL));
	return (struct printout){ .table = table, .query = &by_function, .traces = { trace } };
}

static const char *saved(const struct printout *printout, const char *name)
{
	const char *path = scratch_path(name);

	cr_assert_eq(printout_save(printout, printout_format_of_path(path), path), 0);
	return read_file(path, NULL);
}

Test(printout, saves_just_the_given_rows_in_the_format_of_the_name)
{
	struct printout printout = printout_of("unit a.c\n  fn:large e=9\n  fn:small e=2\n");
	const uint32_t row = table_find(
		table, (struct row_key){ label_get(LABEL_FUNCTION, "small"), ROW_NONE, 0 });

	printout.order = &row;
	printout.order_count = 1;
	printout.filter = "sm.*";
	cr_assert_str_eq(json_text(parse_json(saved(&printout, "view.json")), "rows.0.name"),
			 "small");
	cr_assert_str_eq(saved(&printout, "view.folded"), "small 2000000\n[left out] 9000000\n");

	const char *text = saved(&printout, "view");

	assert_lacks(text, "large");
	assert_contains(text, "filtered by sm.*\n");
	assert_contains(text, "1 more row left out, with 9.00 ms of self time\n");
}

Test(printout, says_why_it_could_not_be_saved)
{
	const struct printout printout = printout_of("unit a.c\n  fn:main e=1\n");

	cr_assert_eq(printout_save(&printout, PRINTOUT_CSV, scratch_path("absent/view.csv")), -1);
	cr_assert_eq(errno, ENOENT);
	cr_assert_eq(printout_save(&printout, PRINTOUT_CSV, "/dev/full"), -1);
	cr_assert_eq(errno, ENOSPC);
}

Test(printout, text_fits_a_width_and_keeps_the_functions_name)
{
	struct printout printout =
		printout_of("unit a.c\n  fn:std::map<std::basic_string<char>, "
			    "std::vector<long> >::emplace_hint(long const&) e=9 u=8 s=1\n");

	for (printout.width = 50; printout.width < 130; printout.width += 10) {
		char *text = keep(xstrdup(saved(&printout, "view.txt")));

		assert_contains(text, "emplace_hint");
		for (const char *line; (line = strsep(&text, "\n")) != NULL;)
			cr_assert_leq(printable_width(line), printout.width, "%s", line);
	}
}
