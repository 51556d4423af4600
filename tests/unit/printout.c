#include "tui/output/printout.h"

#include <criterion/criterion.h>
#include <errno.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"
#include "tui/text/printable.h"

static const struct query by_function = { .by = LABEL_FUNCTION };
static struct table *table;

static struct sheet sheet_of(const char *text)
{
	struct trace *trace = fixture_trace(text);

	table = table_of(query_run(trace, &by_function, NULL));
	return (struct sheet){ .table = table, .query = &by_function, .traces = { trace } };
}

static const char *saved(const struct sheet *sheet, const char *name)
{
	const char *path = scratch_path(name);

	cr_assert_eq(sheet_save(sheet, format_of_path(path), path), 0);
	return read_file(path, NULL);
}

Test(report, saves_just_the_given_rows_in_the_format_of_the_name)
{
	struct sheet sheet = sheet_of("unit a.c\n  fn:large e=9\n  fn:small e=2\n");
	const uint32_t row = table_find(
		table, (struct row_key){ label_get(LABEL_FUNCTION, "small"), ROW_NONE, 0 });

	sheet.order = &row;
	sheet.order_count = 1;
	sheet.filter = "sm.*";
	cr_assert_str_eq(json_text(parse_json(saved(&sheet, "view.json")), "rows.0.name"), "small");
	cr_assert_str_eq(saved(&sheet, "view.folded"), "small 2000000\n[left out] 9000000\n");

	const char *text = saved(&sheet, "view");

	assert_lacks(text, "large");
	assert_contains(text, "filtered by sm.*\n");
	assert_contains(text, "1 more row left out, with 9.00 ms of self time\n");
}

Test(report, says_why_it_could_not_be_saved)
{
	const struct sheet sheet = sheet_of("unit a.c\n  fn:main e=1\n");

	cr_assert_eq(sheet_save(&sheet, FORMAT_CSV, scratch_path("absent/view.csv")), -1);
	cr_assert_eq(errno, ENOENT);
	cr_assert_eq(sheet_save(&sheet, FORMAT_CSV, "/dev/full"), -1);
	cr_assert_eq(errno, ENOSPC);
}

Test(report, text_fits_a_width_and_keeps_the_functions_name)
{
	struct sheet sheet =
		sheet_of("unit a.c\n  fn:std::map<std::basic_string<char>, "
			 "std::vector<long> >::emplace_hint(long const&) e=9 u=8 s=1\n");

	for (sheet.width = 50; sheet.width < 130; sheet.width += 10) {
		char *text = keep(xstrdup(saved(&sheet, "view.txt")));

		assert_contains(text, "emplace_hint");
		for (const char *line; (line = strsep(&text, "\n")) != NULL;)
			cr_assert_leq(printable_width(line), sheet.width, "%s", line);
	}
}
