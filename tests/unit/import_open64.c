#include "tests/unit/log_support.h"

#define ALL "written/open64-ti1.t"
#define GENERATOR "Total Back End > Back End on PU > Total Code Generator"

Test(import_open64, functions_and_the_source_count_once)
{
	struct trace *trace = log_of(sample(ALL));
	const struct rows *functions = rows_by(trace, LABEL_FUNCTION);

	cr_assert_str_eq(unit_name_of(trace, 0), "mixer.c");
	assert_ns(total_of(trace)->elapsed, 1350 * MS);
	assert_ns(total_of(trace)->user, 1260 * MS);
	assert_ns(total_of(trace)->system, 60 * MS);
	assert_ns(must_find_row(functions, "mix_rows")->total.elapsed, 960 * MS);
	assert_ns(must_find_row(functions, "blend_")->total.elapsed, 315 * MS);
	assert_ns(must_find_row(functions, "blend_")->total.calls, 1);
	assert_ns(total_at(trace, GENERATOR " > Extended Block Optimization")->elapsed,
		  152500 * US);
	assert_ns(total_at(trace, GENERATOR " > Region Finalize")->elapsed, 4100 * US);
	assert_ns(total_at(trace, "Total Back End > Back End on PU > Global optimize")->elapsed,
		  424 * MS);
}

Test(import_open64, the_source_alone_gives_the_same_timers)
{
	const struct rows *whole = tree_of(log_of(sample("written/open64-ti2.t")));
	const struct rows *all = tree_of(log_of(sample(ALL)));

	cr_assert_eq(rows_count(whole), rows_count(all));
	for (uint32_t i = 0; i < rows_count(whole); i++) {
		const struct row *row = rows_at(whole, i);
		bool found = false;

		for (uint32_t j = 0; j < rows_count(all); j++)
			found |= rows_at(all, j)->key.label == row->key.label &&
				 rows_at(all, j)->total.elapsed == row->total.elapsed &&
				 rows_at(all, j)->total.memory == row->total.memory;
		cr_assert(found, "%s", label_name(row->key.label));
	}
}

Test(import_open64, memory_combines_by_maximum)
{
	struct trace *trace = log_of(sample(ALL));

	assert_ns(total_of(trace)->memory, 675840);
	assert_ns(total_at(trace, GENERATOR)->memory, 270336);
	cr_assert(total_of(trace)->known & MEMORY_IS_PEAK);
}

Test(import_open64, reading_outside_functions_lies_outside_them)
{
	struct trace *trace = log_of(replaced(sample(ALL), "0.033300e", "0.063300e"));

	assert_ns(total_at(trace, "Total Back End > Reading IR")->elapsed, 30 * MS);
	assert_ns(total_at(trace, "Total Back End > Back End on PU")->elapsed, 1275 * MS);
	assert_ns(must_find_row(rows_by(trace, LABEL_TIMER), "Reading IR")->total.elapsed,
		  63300 * US);
}

Test(import_open64, functions_with_no_source_report_have_a_partial_total)
{
	struct trace *trace = log_of(sample("written/open64-short.t"));

	assert_ns(total_at(trace, "Back End on PU > Total Code Generator")->elapsed, 550 * MS);
	assert_ns(total_of(trace)->elapsed, 960 * MS);
	cr_assert(is_partial(total_of(trace), HAS_ELAPSED));
	assert_contains(warnings_of(trace), "lacks the part for the whole source");
	trace = log_of(cut_before(sample(ALL), "blend_ (#2)"));
	assert_ns(must_find_row(rows_by(trace, LABEL_FUNCTION), "blend_")->total.elapsed, 61 * MS);
}

Test(import_open64, each_source_is_a_unit)
{
	struct trace *trace =
		log_of(joined(sample(ALL), replaced(sample(ALL), "mixer.c", "other.c")));

	cr_assert_str_eq(unit_name_of(trace, 1), "other.c");
	assert_ns(total_of(trace)->elapsed, 2700 * MS);
}

Test(import_open64, dominators_are_calculated_inside_other_phases)
{
	const struct rows *rows =
		rows_by(log_of(sample("written/open64-dominators.t")), LABEL_TIMER);

	assert_ns(must_find_row(rows, "~Calculate_Dominators")->total.elapsed, 120 * MS);
	assert_ns(must_find_row(rows, "Code Expansion")->total.elapsed, 100 * MS);
}
