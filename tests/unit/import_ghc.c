#include "tests/unit/log_support.h"

#define DUMP "real/ghc9.0-O-tally.dump-timings.txt"
#define VERBOSE "real/ghc9.0-O-tally.v2.txt"
#define BOTH "real/ghc9.0-O0-words.v2-dump-timings.txt"
#define FLOAT_OUT "Float out(FOS {Lam = Just 0, Consts = True, OverSatApps = False})"

Test(import_ghc, each_module_is_a_unit)
{
	struct trace *trace = log_of(sample(DUMP));

	cr_assert_str_empty(warnings_of(trace));
	cr_assert_eq(trace_unit_count(trace), 3);
	cr_assert_str_eq(unit_name_of(trace, 0), "build.log");
	cr_assert_str_eq(unit_name_of(trace, 1), "Words");
	cr_assert_str_eq(unit_name_of(trace, 2), "Main");
	assert_ns(total_at(trace, "Parser")->cpu, (526 + 241) * US);
	assert_ns(total_at(trace, "Parser")->memory, 518032 + 131952);
	assert_ns(total_at(trace, "Simplifier")->calls, 14);
}

Test(import_ghc, splices_lie_inside_the_typechecker)
{
	struct trace *trace = log_of(sample(DUMP));

	assert_ns(total_at(trace, "Renamer/typechecker")->cpu, (263148 + 5502) * US);
	assert_ns(total_at(trace, "Renamer/typechecker > Simplify")->cpu, 2955 * US);
	assert_ns(total_at(trace, "Renamer/typechecker > systool:linker")->calls, 3);
	assert_ns(total_at(trace, "systool:linker")->cpu, 3700 * US);
}

Test(import_ghc, verbose_rows_join_their_broken_titles)
{
	struct trace *trace = log_of(sample(VERBOSE));

	cr_assert_str_empty(warnings_of(trace));
	assert_ns(total_at(trace, FLOAT_OUT)->calls, 2);
	assert_ns(total_at(trace, "Chasing dependencies")->cpu, 21340 * US);
	assert_ns(total_at(trace, "Chasing dependencies")->memory, 862 * 1048576 / 1000);
}

Test(import_ghc, a_row_in_both_forms_counts_once)
{
	struct trace *trace = log_of(sample(BOTH));

	assert_ns(total_at(trace, "Parser")->calls, 1);
	assert_ns(total_at(trace, "Parser")->cpu, 2240 * US);
	assert_ns(total_at(trace, "Renamer/typechecker")->calls, 1);
}

Test(import_ghc, a_module_that_is_compiled_again_is_another_unit)
{
	const char *text = sample("written/ghc-timings.txt");
	struct trace *trace = log_of(joined(text, text));

	cr_assert_str_empty(warnings_of(trace));
	cr_assert_str_eq(unit_name_of(trace, 1), "Widget#2");
}

Test(import_ghc, modules_in_parallel_draw_a_warning)
{
	struct trace *trace = log_of("Parser [A]: alloc=1 time=1.000\n"
				     "Parser [B]: alloc=1 time=2.000\n"
				     "Desugar [A]: alloc=1 time=4.000\n");

	assert_ns(must_find_row(rows_by(trace, LABEL_UNIT), "A")->total.cpu, 5 * MS);
	assert_contains(warnings_of(trace), "build without -j");
}

Test(import_ghc, the_prefix_of_stack_is_no_part_of_a_name)
{
	struct trace *trace = log_of("widgets> Parser [A]: alloc=1 time=1.000\n"
				     "gadgets  > Desugar [A]: alloc=1 time=4.000\n");

	assert_ns(total_at(trace, "Desugar")->cpu, 4 * MS);
}

Test(import_ghc, preprocessors_that_run_while_imports_are_chased_count_once)
{
	struct trace *trace = log_of("systool:cpp: alloc=1 time=1.000\n"
				     "Chasing dependencies: alloc=2 time=4.000\n");

	assert_ns(total_of(trace)->cpu, 4 * MS);
	assert_ns(total_at(trace, "~systool:cpp")->cpu, 1 * MS);
}
