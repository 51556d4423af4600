#include <criterion/criterion.h>
#include <string.h>

#include "common/names/family.h"
#include "tests/support/pair.h"
#include "tests/support/shell.h"

#define assert_rows(pair, query, expected)                                                         \
	do {                                                                                       \
		const char *rows = pair_rows(pair, query);                                         \
		cr_assert_str_eq(rows, expected, "got: %s", rows);                                 \
	} while (0)

static struct scope scope_of(enum label_kind kind, const char *name)
{
	return (struct scope){ .terms = { { .label = label_get(kind, name) } }, .term_count = 1 };
}

static struct scope typed_scope(enum label_kind kind, const char *text)
{
	return (struct scope){ .terms = { { .kind = kind, .text = text } }, .term_count = 1 };
}

Test(compare_match, clones_join_their_function)
{
	struct comparison *pair =
		pair_of("unit a.c\n  fn:f e=10\n  fn:g.llvm.123 e=5\n"
			"  fn:h.isra.0 e=1\n  fn:_Z1ki.lto_priv.0 e=2\n",
			"unit a.c\n  fn:f e=4\n  fn:f.part.0 e=3\n  fn:f.cold e=1\n"
			"  fn:g.llvm.987 e=6\n  fn:h.constprop.0.isra.0 e=2\n"
			"  fn:_Z1ki e=3\n");

	assert_rows(pair, BY(LABEL_FUNCTION), "f 10>8, g 5>6, h 1>2, k(int) 2>3");
}

Test(compare_match, rows_stay_apart_where_both_sides_agree)
{
	const char *both = "unit a.c\n  fn:f e=4\n  fn:f.part.0 e=3\n";

	assert_rows(pair_of(both, both), BY(LABEL_FUNCTION), "f 4>4, f.part.0 3>3");
}

Test(compare_match, overloads_and_dotted_names_are_no_clones)
{
	struct comparison *pair = pair_of("unit a.c\n  fn:_Z1fi e=1\n  fn:List.add e=2\n",
					  "unit a.c\n  fn:_Z1fd e=3\n  fn:List.get e=4\n");
	const struct table *table = pair_table(pair, BY(LABEL_FUNCTION), ELAPSED);

	cr_assert_eq(table_count(table), 4);
	cr_assert(explain_nothing_in_common(table));
}

Test(compare_match, renumbered_lambdas_join)
{
	struct comparison *pair = pair_of(
		"unit a.cc\n  fn:_ZZ4mainENKUlvE_clEv e=5\n  fn:_ZZ3runvENK3$_0clEv e=1\n",
		"unit a.cc\n  fn:_ZZ4mainENKUlvE0_clEv e=6\n  fn:_ZZ3runvENK3$_4clEv e=2\n");

	assert_rows(pair, BY(LABEL_FUNCTION),
		    "main::{lambda()}::operator()() const 5>6, run()::$_::operator()() const 1>2");
}

Test(compare_match, lambdas_lose_their_folders_before_their_lines)
{
	struct comparison *pair = pair_of("unit a.cc\n  template:sort<(lambda at /a/x.h:3:9)> e=1\n"
					  "  template:sort<(lambda at /a/x.h:7:9)> e=2\n"
					  "  template:find<(lambda at /a/y.h:5:1)> e=3\n",
					  "unit a.cc\n  template:sort<(lambda at /b/x.h:3:9)> e=4\n"
					  "  template:sort<(lambda at /b/x.h:7:9)> e=5\n"
					  "  template:find<(lambda at /b/y.h:6:1)> e=6\n");

	assert_rows(pair, BY(LABEL_TEMPLATE),
		    "find<(lambda at y.h)> 3>6, sort<(lambda at x.h:3:9)> 1>4, "
		    "sort<(lambda at x.h:7:9)> 2>5");
}

Test(compare_match, a_front_end_name_joins_its_symbol)
{
	assert_rows(pair_of("unit a.cc\n  fn:n::f e=1\n", "unit a.cc\n  fn:_ZN1n1fEi e=2\n"),
		    BY(LABEL_FUNCTION), "n::f 1>2");
}

Test(compare_match, units_and_headers_join_across_build_folders)
{
	struct comparison *pair =
		pair_of("unit /old/lib/util.c\n  header:/old/build/config.h e=1\n"
			"unit /old/app/util.c\n  header:/usr/include/c++/11/vector e=2\n"
			"unit /old/gone.c\n  header:/usr/include/stdio.h e=3\n",
			"unit /home/new/lib/util.c\n  header:/home/new/out/config.h e=4\n"
			"unit /home/new/app/util.c\n  header:/usr/include/c++/12/vector e=5\n"
			"unit /home/new/added.c\n  header:/usr/include/stdio.h e=6\n");

	assert_rows(pair, BY(LABEL_UNIT),
		    "/home/new/added.c ->6, /old/gone.c 3>-, app/util.c 2>5, lib/util.c 1>4");
	assert_rows(pair, BY(LABEL_HEADER), "/usr/include/stdio.h 3>6, config.h 1>4, vector 2>5");
}

Test(compare_match, two_files_of_one_name_in_one_tree_stay_apart)
{
	struct comparison *pair = pair_of("unit lib/main.c\n  t e=1\nunit lib/util.c\n  t e=2\n",
					  "unit lib/main.c\n  t e=1\nunit app/util.c\n  t e=3\n");

	assert_rows(pair, BY(LABEL_UNIT), "app/util.c ->3, lib/main.c 1>1, lib/util.c 2>-");
}

Test(compare_match, a_joint_path_never_takes_another_rows_name)
{
	struct comparison *pair = pair_of("unit x.c\n  t e=1\nunit one/x.c\n  t e=2\n",
					  "unit x.c\n  t e=1\nunit two/x.c\n  t e=3\n");

	assert_rows(pair, BY(LABEL_UNIT), ".../x.c 2>3, x.c 1>1");
}

Test(compare_match, lto_partitions_join)
{
	struct comparison *pair =
		pair_of("unit a.c\n  t e=1\nunit /tmp/cc52FzFM.ltrans0.o\n  t e=2\n",
			"unit a.c\n  t e=1\nunit /tmp/ccAb12Cd.ltrans0.o\n  t e=3\n"
			"unit /tmp/ccAb12Cd.ltrans1.o\n  t e=4\n");

	assert_rows(pair, BY(LABEL_UNIT), "a.c 1>1, cc*.ltrans.o 2>7");
}

Test(compare_match, lto_links_join_whatever_the_program_is_called)
{
	struct comparison *pair = pair_of("unit tool.ltrans0\n  t e=1\nunit old.wpa\n  t e=2\n"
					  "unit old.ltrans0\n  t e=3\n",
					  "unit tool.ltrans0\n  t e=1\nunit new.wpa\n  t e=4\n"
					  "unit new.ltrans0\n  t e=5\nunit new.ltrans1\n  t e=6\n");

	assert_rows(pair, BY(LABEL_UNIT), "*.ltrans 3>11, *.wpa 2>4, tool.ltrans0 1>1");
}

Test(compare_match, single_units_join_whatever_their_names)
{
	struct comparison *pair = pair_of("unit a.c\n  t e=1\n", "unit b.c\n  t e=2\n");
	const struct query by_row = { .by = LABEL_TIMER,
				      .scope = scope_of(LABEL_UNIT, "a.c vs b.c") };
	const struct query by_one_name = { .by = LABEL_TIMER,
					   .scope = typed_scope(LABEL_UNIT, "b.c") };

	assert_rows(pair, &by_one_name, "t 1>2");
	assert_rows(pair, BY(LABEL_UNIT), "a.c vs b.c 1>2");
	assert_rows(pair, &by_row, "t 1>2");
	comparison_swap(pair);
	assert_rows(pair, &by_row, "t 2>1");
}

Test(compare_match, a_joint_label_leads_back_to_each_sides_own)
{
	struct comparison *pair =
		pair_of("unit a.c\n  fn:f e=1\n", "unit a.c\n  fn:f.isra.1 e=2\n");
	const label_id joint = label_get(LABEL_FUNCTION, "f");
	label_id own;

	assert_rows(pair, BY(LABEL_FUNCTION), "f 1>2");
	comparison_swap(pair);
	cr_assert_eq(comparison_own_labels(pair, SIDE_B, joint, &own), 0);
	cr_assert_eq(comparison_own_labels(pair, SIDE_A, joint, &own), 1);
	cr_assert_str_eq(label_name(own), "f.isra.1");
}

Test(compare_match, a_scope_reaches_the_clones_of_both_sides)
{
	struct comparison *pair = pair_of("unit a.c\n  ira\n    fn:f.isra.0 e=1\n    fn:g e=9\n",
					  "unit a.c\n  ira\n    fn:f.part.1 e=2\n    fn:g e=9\n");
	struct query query = { .by = LABEL_TIMER, .scope = typed_scope(LABEL_FUNCTION, "f") };

	assert_rows(pair, &query, "ira 1>2");
	query.scope = typed_scope(LABEL_FUNCTION, "f.part.1");
	assert_rows(pair, &query, "ira 1>2");
}

Test(compare_match, two_functions_or_units_of_one_trace_compare)
{
	struct trace *trace = fixture_trace("unit a.c\n  ira\n    fn:f e=1\n    fn:g e=5\n"
					    "unit b.c\n  ira\n    fn:h e=7\n");
	struct comparison *functions = pair_of_sides(
		(struct comparison_side){ trace, scope_of(LABEL_FUNCTION, "f"), "f" },
		(struct comparison_side){ trace, scope_of(LABEL_FUNCTION, "g"), "g" });
	struct comparison *units =
		pair_of_sides((struct comparison_side){ trace, scope_of(LABEL_UNIT, "a.c"), NULL },
			      (struct comparison_side){ trace, scope_of(LABEL_UNIT, "b.c"), NULL });

	assert_rows(functions, BY_TREE, "ira 1>5");
	assert_rows(functions, BY(LABEL_FUNCTION), "f vs g 1>5");
	cr_assert_str_eq(pair_headline(functions),
			 "+4.00 ms (+400%): 100% in ira, all of that in a.c");
	assert_rows(units, BY(LABEL_UNIT), "a.c vs b.c 6>7");
	assert_rows(units, BY(LABEL_FUNCTION), "f 1>-, g 5>-, h ->7");
}

Test(compare_match, families_come_after_the_matching)
{
	struct comparison *pair = pair_of(
		"unit a.cc\n  template:v<int> e=1\n  template:v<(lambda at /a/x.h:1:1)> e=2\n",
		"unit a.cc\n  template:v<long> e=3\n  template:v<(lambda at /b/x.h:1:1)> e=4\n");

	assert_rows(pair, (&(struct query){ .by = LABEL_TEMPLATE, .relabel = family_relabel }),
		    "v<$> 3>7");
}

Test(compare_match, pass_managers_go_only_where_they_differ)
{
	const char *old = "unit a.c\n  Opt e=1\n    ModuleToFunctionPassAdaptor e=1\n"
			  "      PassManager<llvm::Function> e=1\n        GVNPass e=10\n";
	const char *renamed = "unit a.c\n  Opt e=1\n    ModuleToFunctionPassAdaptor e=1\n"
			      "      PassManager<Function> e=1\n        GVNPass e=12\n";
	const char *flat = "unit a.c\n  Opt e=1\n    ModuleToFunctionPassAdaptor e=1\n"
			   "      GVNPass e=12\n";

	assert_rows(pair_of(old, renamed), BY_TREE,
		    "Opt 13>15, ModuleToFunctionPassAdaptor 12>14, PassManager<Function> 11>13, "
		    "GVNPass 10>12");
	assert_rows(pair_of(old, flat), BY_TREE, "Opt 13>14, GVNPass 10>12");
	assert_contains(pair_lines(&pair_explain(pair_of(old, flat))->notes), "pass managers");
}

Test(compare_match, a_short_row_may_be_below_the_threshold)
{
	struct comparison *pair = pair_of("unit a.c granularity_ns=500000\n  t e=89\n",
					  "unit a.c\n  t e=9\n  brief e=0.7\n  long e=40\n"
					  "  often e=40 calls=1000\n");
	const struct table *table = pair_table(pair, BY_TREE, ELAPSED);

	cr_assert(table_judgement(table, pair_row(table, "brief"))->below_threshold);
	cr_assert(table_judgement(table, pair_row(table, "often"))->below_threshold);
	cr_assert_not(table_judgement(table, pair_row(table, "long"))->below_threshold);
	cr_assert_not(table_judgement(table, pair_row(table, "t"))->below_threshold);
	assert_contains(pair_lines(&pair_explain(pair)->warnings), "granularities differ");
}

Test(compare_match, a_large_pass_that_adds_to_the_total_is_new_however_short_its_spans)
{
	static const char *const calls[] = { "5000", "50000" };

	for (size_t i = 0; i < COUNT_OF(calls); i++) {
		const char *before = "unit a.c granularity_ns=500000\n  t e=9000\n";
		struct comparison *pair = pair_of(
			before, keep(xasprintf("%s  added e=7000 calls=%s\n", before, calls[i])));
		const struct table *table = pair_table(pair, BY_TREE, ELAPSED);

		cr_assert_eq(table_presence(table, pair_row(table, "added")), PRESENT_NEW);
		comparison_swap(pair);
		table = pair_table(pair, BY_TREE, ELAPSED);
		cr_assert_eq(table_presence(table, pair_row(table, "added")), PRESENT_GONE);
	}
}

Test(compare_match, only_the_side_that_lacks_a_row_can_have_dropped_it)
{
	struct comparison *pair = pair_of(
		"unit a.c\n  t e=9\n", "unit a.c granularity_ns=500000\n  t e=9\n  brief e=0.7\n");

	for (int turn = 0; turn < 2; turn++, comparison_swap(pair)) {
		const struct table *table = pair_table(pair, BY_TREE, ELAPSED);

		cr_assert_not(table_judgement(table, pair_row(table, "brief"))->below_threshold);
	}
}
