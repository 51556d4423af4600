/* Locations of rows, static functions, and the names of headers. */
#include <criterion/criterion.h>

#include "common/base/string_builder.h"
#include "common/compare/locations.h"
#include "common/names/family.h"
#include "tests/support/pair.h"
#include "tests/support/shell.h"
#include "tui/text/describe.h"

/* A file for each unit, as a static function is told apart only once it is saved. */
static struct trace *build_of(const char *directory, const char *first, const char *second)
{
	sh_ok("mkdir %s", directory);
	fixture_file(keep(xasprintf("%s/1.pt", directory)), first);
	fixture_file(keep(xasprintf("%s/2.pt", directory)), second);
	return must_load(scratch_path(directory));
}

static struct trace *two_programs(const char *directory)
{
	return build_of(
		directory,
		"unit src/a.c\n  fn:helper e=1 static=src/a.c:3\n  fn:main e=2 at=src/a.c:9\n",
		"unit src/b.c\n  fn:helper e=4 static=src/b.c:5\n  fn:main e=8 at=src/b.c:7\n");
}

static const char *places(const struct table *table, const struct query *query,
			  struct trace *const traces[2], const struct comparison *pair,
			  const char *name)
{
	struct locations *locations = locations_find(table, query, traces, pair, NULL);
	struct string_builder text = { 0 };
	size_t count;
	const struct location *all = locations_of(locations, pair_row(table, name), &count);

	for (size_t i = 0; i < count; i++)
		string_builder_add(&text, "%s%s", i > 0 ? " " : "",
				   (char *)keep(describe_location(all[i])));
	locations_free(locations);
	return keep(string_builder_finish(&text));
}

static const char *places_in(struct trace *trace, const struct query *query, const char *name)
{
	return places(keep(table_of(query_run(trace, query, NULL))), query,
		      (struct trace *[2]){ trace }, NULL, name);
}

static int64_t time_in(struct trace *trace, const char *function)
{
	const struct query query = {
		.by = LABEL_UNIT,
		.scope = { .terms = { { .kind = LABEL_FUNCTION, .text = function } },
			   .term_count = 1 }
	};

	return rows_total(must_query(trace, &query))->elapsed / MS;
}

Test(locations, a_unit_as_the_scope_leaves_out_those_of_other_units)
{
	struct trace *trace = two_programs("build");
	struct query query = { .by = LABEL_FUNCTION };

	cr_assert_str_eq(places_in(trace, &query, "main"), "src/a.c:9 src/b.c:7");
	query.scope.terms[query.scope.term_count++] =
		(struct scope_term){ .kind = LABEL_UNIT, .text = "b.c" };
	cr_assert_str_eq(places_in(trace, &query, "main"), "src/b.c:7");
	cr_assert_str_eq(places_in(trace, &query, "helper"), "src/b.c:5");
}

Test(locations, a_family_has_those_of_its_members_once_each)
{
	struct trace *trace = fixture_trace(
		"unit a.cc\n  template:V<int> e=1 at=v.h:20\n  template:V<long> e=1 at=v.h:20\n  "
		"template:V<bool> e=1 at=v.h:4\n  template:W<int> e=1\n");
	const struct query query = { .by = LABEL_SUBJECT, .relabel = family_relabel };

	cr_assert_str_eq(places_in(trace, &query, "V<$>"), "v.h:4 v.h:20");
	cr_assert_str_eq(places_in(trace, &query, "W<$>"), "");
}

Test(locations, a_compared_row_has_those_of_b_or_else_of_a)
{
	struct trace *const traces[2] = {
		fixture_trace("unit a.c\n  fn:f e=1 at=a.c:1\n  fn:old e=1 at=a.c:2\n  fn:g e=1 "
			      "at=a.c:3\n"),
		fixture_trace("unit a.c\n  fn:f.isra.0 e=1 at=a.c:11\n  fn:g e=1\n"),
	};
	struct comparison *pair = pair_of_traces(traces[SIDE_A], traces[SIDE_B]);
	const struct query *query = BY(LABEL_SUBJECT);
	const struct table *table = pair_table(pair, query, ELAPSED);

	cr_assert_str_eq(places(table, query, traces, pair, "f"), "a.c:11");
	cr_assert_str_eq(places(table, query, traces, pair, "old"), "a.c:2");
	cr_assert_str_eq(places(table, query, traces, pair, "g"), "a.c:3");
}

Test(static_functions, a_name_means_them_all_and_a_file_picks_one)
{
	struct trace *trace = two_programs("build");

	cr_assert_eq(time_in(trace, "helper"), 5);
	cr_assert_eq(time_in(trace, "src/a.c:helper"), 1);
	cr_assert_eq(time_in(trace, "b.c:helper"), 4);
	cr_assert_eq(time_in(trace, ".c:helper"), 0);
}

Test(static_functions, each_matches_its_own_in_another_checkout)
{
	struct trace *moved =
		build_of("new", "unit src/a.c\n  fn:helper.part.0 e=10 static=/new/src/a.c:3\n",
			 "unit src/b.c\n  fn:helper e=40 static=/new/src/b.c:5\n");
	struct comparison *pair = pair_of_traces(two_programs("old"), moved);

	cr_assert_str_eq(pair_rows(pair, BY(LABEL_FUNCTION)),
			 "helper 1>10, helper 4>40, main 10>-");
	assert_contains(pair_headline(pair), "in helper (src/b.c)");
}

Test(static_functions, together_they_match_a_trace_that_knows_no_files)
{
	struct trace *imported =
		fixture_trace("unit src/a.c\n  fn:helper.isra.0 e=7\n  fn:main e=1\n");

	cr_assert_str_eq(
		pair_rows(pair_of_traces(imported, two_programs("new")), BY(LABEL_SUBJECT)),
		"helper 7>5, main 1>10");
}

Test(static_functions, a_new_one_is_not_taken_for_its_namesake)
{
	struct trace *before = build_of("old", "unit src/a.c\n  fn:helper e=1 static=src/a.c:3\n",
					"unit src/b.c\n  fn:main e=1\n");

	cr_assert_str_eq(pair_rows(pair_of_traces(before, two_programs("new")), BY(LABEL_FUNCTION)),
			 "helper 1>1, helper ->4, main 1>10");
}

Test(declarations, one_can_be_the_cause_of_a_change)
{
	struct comparison *pair =
		pair_of("unit a.c\n  parse e=5\n    decl:table e=1\n    fn:f e=1\n",
			"unit a.c\n  parse e=5\n    decl:table e=90\n    fn:f e=1\n");

	assert_contains(pair_headline(pair), "all of that in table");
}

Test(header_names, read_as_people_know_them)
{
	static const char *const cases[][2] = {
		{ "./util.h", "util.h" },
		{ "../lib/./x.h", "../lib/x.h" },
		{ "/usr/include/c++/12/vector", "<vector>" },
		{ "/usr/bin/../lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/move.h",
		  "<bits/move.h>" },
		{ "/usr/include/x86_64-linux-gnu/c++/12/bits/c++config.h", "<bits/c++config.h>" },
		{ "/usr/include/x86_64-linux-gnu/sys/types.h", "<sys/types.h>" },
		{ "/usr/include/stdio.h", "<stdio.h>" },
		{ "/usr/lib/gcc/x86_64-linux-gnu/12/include/stddef.h", "<stddef.h>" },
		{ "/usr/lib/llvm-19/lib/clang/19/include/stdarg.h", "<stdarg.h>" },
		{ "/usr/lib/llvm-19/include/c++/v1/__config", "<__config>" },
		{ "/opt/env/lib/gcc/x86_64-conda-linux-gnu/15.1.0/include/c++/vector", "<vector>" },
		{ "/opt/env/lib/gcc/x86_64-conda-linux-gnu/15.1.0/include/c++/bits/move.h",
		  "<bits/move.h>" },
		{ "/opt/env/x86_64-conda-linux-gnu/sysroot/usr/include/time.h", "<time.h>" },
		{ "/usr/src/app/include/app.h", "/usr/src/app/include/app.h" },
		{ "/usr/include", "/usr/include" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const label_id header = label_get(LABEL_HEADER, cases[i][0]);

		cr_assert_str_eq(label_shown(header), cases[i][1]);
		cr_assert(label_answers_to(header, cases[i][1]));
		cr_assert_str_eq(label_display(header), cases[i][0], "programs get it as recorded");
	}
}
