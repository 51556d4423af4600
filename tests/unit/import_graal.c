#include "tests/unit/log_support.h"

#define METHOD "demo.Mixer.blend(int)int"
#define CSV "written/graal-metrics.csv"

Test(import_graal, compilations_of_a_method_add_up)
{
	struct trace *trace = log_of(sample(CSV));
	const struct rows *functions = rows_by(trace, LABEL_FUNCTION);

	assert_ns(must_find_row(functions, METHOD)->total.cpu, 45 * MS);
	assert_ns(must_find_row(functions, METHOD)->total.calls, 2);
	assert_ns(counter_of(functions, METHOD, "SpillMoves"), 7);
	assert_ns(total_at(trace, "Backend")->cpu, 14350 * US);
	assert_ns(total_at(trace, "~Backend_Accm")->cpu, 45 * MS);
	cr_assert(is_exact(total_of(trace), HAS_CPU));
	cr_assert_not(total_of(trace)->known & (HAS_ELAPSED | HAS_SPLIT | HAS_MEMORY));
}

Test(import_graal, text_per_compilation_is_in_whole_milliseconds)
{
	struct trace *trace = log_of(joined(sample("written/graal-metrics.txt"), "jobs=4\n"));
	const struct rows *functions = rows_by(trace, LABEL_FUNCTION);

	assert_ns(must_find_row(functions, METHOD)->total.cpu, 44 * MS);
	assert_ns(must_find_row(functions, METHOD)->total.calls, 2);
	cr_assert_eq(rows_counter_count(functions), 1);
	cr_assert_str_eq(unit_meta(trace_unit(trace, 0), PT_META_GRANULARITY), "1000000");
}

Test(import_graal, aggregated_forms_give_totals)
{
	static const struct {
		const char *name;
		int64_t cpu;
	} forms[] = {
		{ "written/graal-aggregated.csv", 45000 * US },
		{ "written/graal-aggregated.txt", 44900 * US },
		{ "written/graal-debugvalues-old.txt", 44900 * US },
	};

	for (size_t i = 0; i < COUNT_OF(forms); i++) {
		struct trace *trace = log_of(sample(forms[i].name));

		assert_ns(total_of(trace)->cpu, forms[i].cpu);
		assert_ns(total_at(trace, "~Backend_Accm")->cpu, 45 * MS);
		assert_ns(counter_of(tree_of(trace), NULL, "SpillMoves"), 7);
	}
}

Test(import_graal, totals_after_compilations_count_once)
{
	struct trace *trace = log_of(joined(sample("written/graal-metrics.txt"),
					    sample("written/graal-aggregated.txt")));

	assert_ns(total_of(trace)->cpu, 44900 * US);
	assert_ns(total_at(trace, "~Backend_Accm")->cpu, 45 * MS);
	assert_ns(must_find_row(rows_by(trace, LABEL_FUNCTION), METHOD)->total.cpu, 44 * MS);
	assert_ns(counter_of(tree_of(trace), NULL, "SpillMoves"), 7);
}

Test(import_graal, old_scopes_give_a_tree)
{
	struct trace *trace =
		log_of("<DebugValues:HIGH>\n|-> Compiling\n    |-> Parse_Flat=2.5 ms\n"
		       "    |-> Back\n        |-> Assign_Flat=4.0 ms\n        |-> Moves=3\n"
		       "    |-> Emit_Flat=1.0 ms\n</DebugValues:HIGH>\n");

	assert_ns(total_at(trace, "Compiling")->cpu, 7500 * US);
	assert_ns(total_at(trace, "Compiling > Back > Assign")->cpu, 4 * MS);
	assert_ns(counter_of(tree_of(trace), "Compiling > Back", "Moves"), 3);
}

Test(import_graal, units_tell_clocks_and_memory_apart)
{
	struct trace *trace =
		log_of("Work_Flat;2000;us\nHeap_Flat;4096;bytes\nHeap_Accm;8192;bytes\n");

	cr_assert(is_exact(total_of(trace), HAS_CPU | HAS_MEMORY));
	assert_ns(total_of(trace)->memory, 4096);
	trace = log_of("Wait_Flat;1500;ns\n");
	assert_ns(total_of(trace)->elapsed, 1500);
	cr_assert_not(total_of(trace)->known & HAS_CPU);
}

Test(import_graal, csv_may_be_quoted_or_lack_its_units)
{
	const char *expected = listing_of(log_of(sample(CSV)));
	const char *quoted = replaced(sample(CSV), METHOD, "\"f(La;\\\"b)\"");

	cr_assert_str_eq(
		listing_of(log_of(replaced(replaced(sample(CSV), ";us\n", "\n"), ";\n", "\n"))),
		expected);
	cr_assert_str_eq(listing_of(log_of(replaced(sample(CSV), ";", ","))), expected);
	cr_assert_str_eq(listing_of(log_of(replaced(sample(CSV), "\n", ";;\n"))), expected);
	cr_assert_str_eq(listing_of(log_of(replaced(sample(CSV), "30250", "3.025E+04"))), expected);
	must_find_row(rows_by(log_of(quoted), LABEL_FUNCTION), "f(La;\"b)");
}

Test(import_graal, a_value_cut_short_is_left_out)
{
	struct trace *trace = log_of(cut_before(
		sample(CSV), "00;us\ndemo.Mixer.blend(int)int;4711;1;HotSpotCompilation-31;Spill"));

	assert_contains(warnings_of(trace), "line 9: a row of the Graal report is damaged");
	assert_ns(total_at(trace, "Backend")->cpu, 12250 * US);
}

Test(import_graal, a_counter_may_have_a_space_in_its_name)
{
	const char *const names[] = { "real/graal11-aggregated.txt",
				      "real/graal11-aggregated.csv" };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		assert_ns(counter_of(tree_of(log_of(sample(names[i]))), NULL,
				     "SSA LSRA[numPhiResolutionMoves]"),
			  3);
}
