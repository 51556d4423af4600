#include <criterion/criterion.h>

#include "common/trace/datafile.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

static const char build[] = "unit src/a.c\n"
			    "  e=1 u=1 s=0\n"
			    "  front/parse e=2 u=1 s=1\n"
			    "    fn:main e=4 u=4 s=0 #size=10\n"
			    "  back/backend e=8 u=8 s=0\n"
			    "    fn:main e=16 u=16 s=0\n"
			    "      back/ira e=32 u=30 s=2 calls=3 #spills=5\n"
			    "        back/ira e=64 u=64 s=0 calls=2 #spills=1\n"
			    "    fn:_Z5scalei e=128 u=128 s=0 #size=7\n"
			    "      back/ira e=256 u=256 s=0\n"
			    "unit src/b.c\n"
			    "  back/backend e=512 u=512 s=0\n"
			    "    fn:_Z5scaled e=1024 u=1024 s=0\n";

static const struct rows *scoped(const char *text, enum label_kind by, enum label_kind kind,
				 const char *name)
{
	struct query query = { .by = by, .nested = by == LABEL_TIMER };

	query.scope.terms[query.scope.term_count++] =
		(struct scope_term){ .kind = kind, .text = name };
	return must_query(fixture_trace(text), &query);
}

static int64_t time_in(enum label_kind kind, const char *name)
{
	return rows_total(scoped(build, LABEL_UNIT, kind, name))->elapsed;
}

static const struct rows *tree_of(const char *text)
{
	return must_query(fixture_trace(text),
			  &(struct query){ .by = LABEL_TIMER, .nested = true });
}

static int64_t spills_of(const struct rows *rows, const char *name, bool self)
{
	const uint32_t row = rows_find(rows, must_find_row(rows, name)->key);
	int64_t value = -1;

	rows_counter_value(rows, row, label_get(LABEL_COUNTER, "spills"), self, &value);
	return value;
}

Test(query, the_tree_splices_functions_out)
{
	const struct rows *rows = tree_of(build);

	cr_assert_eq(rows_total(rows)->elapsed, 2047 * MS);
	cr_assert_eq(must_find_row(rows, "backend")->self.elapsed,
		     (8 + 16 + 128 + 512 + 1024) * MS);
	cr_assert_eq(must_find_row(rows, "backend > ira")->total.elapsed, (32 + 64 + 256) * MS);
	cr_assert_eq(must_find_row(rows, "backend > ira")->total.calls, 4);
	cr_assert_eq(must_find_row(rows, "[outside timers]")->total.elapsed, 1 * MS);
	assert_rows_add_up(rows);
}

Test(query, recursion_counts_once_in_time_and_counters)
{
	const struct rows *rows = rows_by(fixture_trace(build), LABEL_TIMER);
	const struct row *ira = must_find_row(rows, "ira");

	cr_assert_eq(ira->total.elapsed, 352 * MS);
	cr_assert_eq(ira->self.elapsed, 352 * MS);
	cr_assert_eq(ira->total.calls, 6);
	cr_assert_eq(spills_of(rows, "ira", false), 6);
	cr_assert_eq(spills_of(rows, "backend", false), 6);
	cr_assert_eq(spills_of(rows, "backend", true), 0);
}

Test(query, a_functions_timers_add_up_to_the_function)
{
	const struct rows *functions = rows_by(fixture_trace(build), LABEL_FUNCTION);
	const struct rows *timers = scoped(build, LABEL_TIMER, LABEL_FUNCTION, "main");

	cr_assert_eq(must_find_row(functions, "main")->total.elapsed, 116 * MS);
	cr_assert_eq(rows_total(timers)->elapsed, 116 * MS);
	cr_assert_eq(must_find_row(timers, "backend > ira")->total.calls, 3);
	cr_assert_not(must_find_row(timers, "backend")->total.known & HAS_CALLS,
		      "encloses the scope");
	assert_rows_add_up(timers);
}

Test(query, names_in_a_scope_may_be_typed_in_several_ways)
{
	cr_assert_eq(time_in(LABEL_FUNCTION, "_Z5scalei"), 384 * MS);
	cr_assert_eq(time_in(LABEL_FUNCTION, "scale(double)"), 1024 * MS);
	cr_assert_eq(time_in(LABEL_FUNCTION, "scale"), 1408 * MS);
	cr_assert_eq(time_in(LABEL_TIMER, "back/ira"), 352 * MS);
	cr_assert_eq(time_in(LABEL_GROUP, "front"), 6 * MS);
	cr_assert_eq(time_in(LABEL_UNIT, "b.c"), 1536 * MS);
	cr_assert_not(rows_matched(scoped(build, LABEL_TIMER, LABEL_UNIT, ".c")));
}

Test(query, a_path_of_timers_can_be_the_scope)
{
	const label_id ira = label_timer("back", "ira");
	const label_id path[] = { label_timer("back", "backend"), ira, ira };
	const struct query query = { .by = LABEL_FUNCTION,
				     .scope = { .path = path, .path_length = 3 } };
	const struct rows *rows = must_query(fixture_trace(build), &query);

	cr_assert_eq(rows_count(rows), 1);
	cr_assert_eq(must_find_row(rows, "main")->total.elapsed, 64 * MS);
}

Test(query, a_row_in_brackets_can_be_the_scope)
{
	struct trace *trace = fixture_trace(build);
	const struct row *outside =
		must_find_row(rows_by(trace, LABEL_FUNCTION), "[outside functions]");
	struct query query = { .by = LABEL_TIMER, .scope.term_count = 1 };

	query.scope.terms[0].label = outside->key.label;

	const struct rows *rows = must_query(trace, &query);

	cr_assert_eq(rows_total(rows)->elapsed, outside->total.elapsed);
	cr_assert_eq(must_find_row(rows, "backend")->total.elapsed, 520 * MS);
}

Test(query, source_rows_have_only_their_own_time)
{
	struct trace *trace = fixture_trace("unit a.cc\n"
					    "  parse e=1\n"
					    "    header:a.h e=2\n"
					    "      decl:K e=4\n"
					    "        instantiate e=8\n"
					    "          template:Mk<2> e=16\n"
					    "            fn:f e=32\n"
					    "  fn:f e=64\n");
	const struct rows *rows = rows_by(trace, LABEL_SUBJECT);
	struct query query = { .by = LABEL_UNIT, .scope.term_count = 1 };

	cr_assert_eq(must_find_row(rows, "a.h")->total.elapsed, 2 * MS);
	cr_assert_eq(must_find_row(rows, "K")->total.elapsed, 12 * MS);
	cr_assert_eq(must_find_row(rows, "f")->total.elapsed, 96 * MS);
	cr_assert_eq(must_find_row(rows, "[outside source]")->total.elapsed, 1 * MS);
	cr_assert_eq(must_find_row(rows_by(trace, LABEL_DECLARATION), "K")->total.elapsed, 60 * MS);
	for (uint32_t i = 0; i < rows_count(rows); i++) {
		query.scope.terms[0] = (struct scope_term){ .label = rows_at(rows, i)->key.label,
							    .innermost = true };
		cr_assert_eq(rows_total(must_query(trace, &query))->elapsed,
			     rows_at(rows, i)->total.elapsed);
	}
}

static const char overlapping[] = "unit a.c\n"
				  "  parse e=10\n"
				  "    ~lookup e=7\n"
				  "      ~inner e=5\n"
				  "  lookup e=2\n";

Test(query, an_aside_enters_no_parent_total_or_namesake)
{
	const struct rows *tree = tree_of(overlapping);
	const struct rows *flat = rows_by(fixture_trace(overlapping), LABEL_TIMER);

	cr_assert_eq(rows_total(tree)->elapsed, 12 * MS);
	cr_assert_eq(must_find_row(tree, "parse")->total.elapsed, 10 * MS);
	cr_assert_eq(must_find_row(tree, "~parse > lookup")->total.elapsed, 7 * MS);
	cr_assert_eq(must_find_row(flat, "lookup")->total.elapsed, 2 * MS);
	cr_assert_eq(must_find_row(flat, "~lookup")->total.elapsed, 7 * MS);
	cr_assert_eq(rows_count(rows_by(fixture_trace(overlapping), LABEL_UNIT)), 1);
}

Test(query, the_units_that_pay_for_an_aside_are_asides)
{
	const struct rows *rows = scoped(overlapping, LABEL_UNIT, LABEL_TIMER, "inner");

	cr_assert_eq(must_find_row(rows, "~a.c")->total.elapsed, 5 * MS);
	cr_assert_null(find_row(rows, "a.c"));
}

Test(query, a_sum_of_known_and_unknown_is_partial)
{
	const struct rows *rows = tree_of("unit a.c\n  parse e=3 u=2 s=1\n"
					  "unit b.c\n  parse e=4\n  emit e=1\n");
	const struct figures *parse = &must_find_row(rows, "parse")->total;

	cr_assert_eq(parse->known & parse->missing, HAS_CPU | HAS_SPLIT);
	cr_assert_eq(parse->user, 2 * MS);
	cr_assert_not(must_find_row(rows, "emit")->total.known & HAS_CPU);
}

Test(query, means_of_runs_still_add_up)
{
	const struct rows *rows =
		tree_of("unit a run=0\n  p e=1\n    q e=1\n    r e=1\n  exact e=3\n"
			"unit a run=1\n  p e=0\n"
			"unit a run=5\n  p e=0\n");

	cr_assert_eq(rows_total(rows)->elapsed, 2 * MS);
	cr_assert_eq(must_find_row(rows, "exact")->total.elapsed, 1 * MS);
	cr_assert_eq(must_find_row(rows, "p")->total.elapsed, 1 * MS);
	cr_assert_leq(llabs(must_find_row(rows, "p > q")->total.elapsed - MS / 3), 1);
	assert_rows_add_up(rows);
}

Test(query, runs_of_different_sizes_are_pointed_out)
{
	struct trace *trace =
		fixture_trace("unit a\n  p e=1\nunit b\n  p e=1\nunit a run=1\n  p e=1\n");

	assert_contains(warnings_of(trace), "from 1 to 2 units");
}

Test(query, a_process_time_belongs_to_the_unit_and_to_no_timer)
{
	const struct figures process = {
		.cpu = 9, .user = 7, .system = 2, .known = HAS_CPU | HAS_SPLIT
	};
	struct datafile *datafile = datafile_new("a.json");
	struct tree tree = { 0 };
	struct figures span = figures_measured(HAS_ELAPSED);

	span.elapsed = 10;
	tree_reset(&tree);
	tree_add(&tree, tree_child(&tree, TREE_ROOT, label_timer(NULL, "parse")), &span);
	datafile_add_unit(datafile, "a.c", &tree)->whole = process;
	tree_free(&tree);

	struct trace *made = trace_from_datafiles("a.json", &datafile, 1);
	struct trace *trace = must_load(must_save("a.pt", made));
	const struct figures *unit = &must_find_row(rows_by(trace, LABEL_UNIT), "a.c")->total;

	trace_free(made);
	cr_assert_eq(unit->user, 7);
	cr_assert_not(unit->missing & HAS_CLOCKS);
	cr_assert_eq(rows_total(rows_by(trace, LABEL_TIMER))->system, 2);
	cr_assert_not(must_find_row(rows_by(trace, LABEL_TIMER), "parse")->total.known & HAS_CPU);
}

Test(query, a_sum_too_large_to_hold_is_partial)
{
	const struct figures *total = rows_total(tree_of("unit a\n  p e=9e12\n  q e=9e12\n"));

	cr_assert_gt(total->elapsed, 0);
	cr_assert(total->missing & HAS_ELAPSED);
}

Test(figures, peaks_combine_by_maximum_and_never_join_a_sum)
{
	const struct figures low = { .memory = 5, .known = HAS_MEMORY | MEMORY_IS_PEAK };
	const struct figures high = { .memory = 9, .known = HAS_MEMORY | MEMORY_IS_PEAK };
	const struct figures change = { .memory = 2, .known = HAS_MEMORY };
	struct figures peak_first = low, change_first = change;

	figures_add(&peak_first, &high);
	cr_assert_eq(peak_first.memory, 9);
	figures_add(&peak_first, &change);
	figures_add(&change_first, &high);
	cr_assert(peak_first.memory == 2 && change_first.memory == 2);
	cr_assert(peak_first.missing & change_first.missing & HAS_MEMORY);
}
