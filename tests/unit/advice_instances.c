#include <criterion/criterion.h>

#include "common/advice/advice.h"
#include "common/advice/explicit_instance.h"
#include "common/advice/header_graph.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

/*
 * Of box<int>, `sort` is not inline, `get` is inline and emitted, and `size` is only inlined. Each
 * time is a power of two, so that a sum tells what was counted.
 */
#define BOX(ms_of_sort)                                                                            \
	"  template:box<int> e=4096\n"                                                             \
	"  template:box<int>::get e=1 inline=1\n"                                                  \
	"    fn:get e=0\n"                                                                         \
	"    template:box<int>::sort e=" ms_of_sort " inline=0\n"                                  \
	"      fn:sort e=0\n"                                                                      \
	"      template:std::__swap<int> e=4 inline=1\n"                                           \
	"        fn:swap e=0\n"                                                                    \
	"  template:box<int>::size e=8 inline=1\n"                                                 \
	"    fn:size e=0\n"                                                                        \
	"  phase/ipa\n"                                                                            \
	"    fn:size e=16\n"                                                                       \
	"    fn:swap e=32\n"                                                                       \
	"  phase/backend\n"                                                                        \
	"    fn:get e=64\n"                                                                        \
	"    fn:sort e=128\n"                                                                      \
	"    fn:main e=256\n"
#define UNIT(name, run, ms_of_sort) "unit " name " run=" run "\n" BOX(ms_of_sort)
#define THREE_UNITS(run) UNIT("a.cc", run, "2") UNIT("b.cc", run, "512") UNIT("c.cc", run, "2")
/* Emitted code counts for a quarter more than its own time. */
#define BOX_SAVING(ms_of_sort) (((ms_of_sort) + 4 + 32) * MS + (64 + 128) * MS * 5 / 4)

Test(advice_instances, extern_template_saves_what_it_avoids_in_all_units_but_one)
{
	struct trace *trace = fixture_trace(THREE_UNITS("0") THREE_UNITS("1"));
	const struct advice *advice = keep(advice_find(trace, NULL));

	cr_assert_eq(advice->count, 1);

	const struct advice_item *item = advice->items;

	cr_assert(item->kind == ADVICE_EXTERN_TEMPLATE && item->is_upper_bound);
	cr_assert_eq(item->saving, 2 * BOX_SAVING(2));
	cr_assert_eq(item->cost, BOX_SAVING(512));
	cr_assert(item->unit_count == 3 && item->part_count == 1);
	cr_assert_str_eq(item->parts[0].code, "extern template class box<int>;");

	const struct evidence *evidence = keep(advice_explain(trace, advice, 0, 1, NULL));

	cr_assert_eq(evidence->count, 3);
	cr_assert_str_eq(label_name(evidence->units[0].unit), "b.cc");
	cr_assert_eq(evidence->units[0].saving, BOX_SAVING(512));
	cr_assert_eq(evidence->units[2].saving, BOX_SAVING(2));
}

Test(advice_instances, one_unit_alone_or_an_explicit_instance_gains_nothing)
{
	struct trace *twice = fixture_trace(UNIT("a.cc", "0", "512") UNIT("a.cc", "1", "512"));
	const struct advice *alone = keep(advice_find(twice, NULL));
	const struct advice *explicit = keep(advice_find(
		fixture_trace("unit a.cc\n  template:box<int>::sort e=100\n    fn:sort e=1\n"
			      "  template:f<int> e=1 inline=0\n"
			      "unit b.cc\n  template:box<int>::sort e=100\n    fn:sort e=1\n"),
		NULL));

	cr_assert_eq(alone->count, 0);
	cr_assert_eq(explicit->count, 0);
}

#define NESTED                                                                                     \
	"  template:box<long>::sort e=100 inline=0\n    fn:a e=0\n"                                \
	"    template:box<char>::sort e=200 inline=0\n      fn:b e=0\n"                            \
	"  template:box<bool>::sort e=400 inline=0\n    fn:c e=0\n"

Test(advice_instances, instances_of_one_template_are_one_item_and_none_counts_twice)
{
	const struct advice *advice =
		keep(advice_find(fixture_trace("unit a.cc\n" NESTED "unit b.cc\n" NESTED), NULL));

	cr_assert(advice->count == 1 && advice->items->part_count == 2);
	cr_assert_eq(advice->items->saving, 700 * MS);
	cr_assert_str_eq(label_name(advice->items->parts[0].label), "box<bool>");
	cr_assert_eq(advice->items->parts[1].saving, 300 * MS);
}

Test(advice_instances, a_declaration_is_given_only_where_one_can_be_written)
{
	static const struct {
		const char *instance, *function, *code;
	} cases[] = {
		{ "a::box<int>::get", "get", "class a::box<int>" },
		{ "box<int>::node::get", "get", "class box<int>::node" },
		{ "box<int>::operator>", "get", "class box<int>" },
		{ "box<int>::operator std::string", "get", "class box<int>" },
		{ "std::vector<row>::_M_grow", "grow", "class std::vector<row>" },
		{ "twice<int>", "_Z5twiceIiET_S0_", "int twice<int>(int)" },
		{ "name<int>", "_Z4nameB5cxx11IiEiv", "int name<int>()" },
		{ "box<int>::put<char>", "_ZNK3boxIiE3putIcEEvT_",
		  "void box<int>::put<char>(char) const" },
		{ "twice<int>", "twice<int>", NULL },
		{ "twice<int>", "_Z5twiceIiEDaT_", NULL },
		{ "box<int>::box<char>", "_ZN3boxIiEC2IcEET_", NULL },
		{ "a::swap", "swap", NULL },
		{ "std::_Rb_tree<int>::erase", "erase", NULL },
		{ "std::__sort<int>", "_ZSt6__sortIiEvv", NULL },
		{ "box<(lambda at a.cc:3)>::get", "get", NULL },
		{ "box<(anonymous namespace)::row>::get", "get", NULL },
		{ "box<{unnamed}::row>::get", "get", NULL },
		{ "box<local>::get", "_ZN3boxIZ1fvE5localE3getEv", NULL },
		{ "box<int, ...>::get", "get", NULL },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const label_id covering =
			explicit_instance_covering(label_get(LABEL_TEMPLATE, cases[i].instance),
						   label_get(LABEL_FUNCTION, cases[i].function));

		cr_assert_eq(covering != LABEL_NONE, cases[i].code != NULL, "case %zu", i);
		if (covering != LABEL_NONE)
			cr_assert_str_eq(keep(explicit_instance_declare(covering)),
					 keep(xasprintf("extern template %s;", cases[i].code)));
	}
}

static void take_deferred(void *deferred, unsigned worker, struct header_graph *graph)
{
	const uint32_t file = map_get(&graph->indexes, label_get(LABEL_HEADER, "a.h"));

	(void)worker;
	*(int64_t *)deferred = graph->files[file].deferred;
}

Test(advice_instances, a_header_costs_the_instances_that_nothing_else_needs)
{
	int64_t deferred = 0;

	header_graph_visit_units(
		fixture_trace("unit a.cc\n"
			      "  header:a.h\n"
			      "    template:early<int> e=1 for=a.h:1\n"
			      "  header:b.h e=1\n"
			      "  template:late<int> e=2 inline=1 for=a.h:2 for=absent.h:1\n"
			      "    template:inner<int> e=4\n"
			      "    template:used<int> e=8\n"
			      "      fn:used e=16\n"
			      "  template:shared<int> e=32 for=a.h:3 for=b.h:1\n"
			      "  fn:used e=64\n"),
		METRIC_ELAPSED, take_deferred, &deferred, NULL);
	cr_assert_eq(deferred, (2 + 4) * MS);
}
