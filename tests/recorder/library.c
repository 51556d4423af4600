/* The libraries as they are shipped, and programs written against them. */
#include "tests/recorder/harness.h"

Test(library, both_export_only_the_public_names)
{
	const char *list = "| awk 'NF == 3 && $3 !~ /asan/ { print $3 }' | sort";
	const char *shared = sh_ok("nm -D --defined-only \"$BUILD/libptrec.so\" %s", list);
	const char *declared = sh_ok("sed -n 's/^PTREC_API[^(]*\\(ptrec_[a-z_]*\\)[(;].*/\\1/p' "
				     "\"$ROOT/recorder/ptrec.h\" | sort");

	assert_contains(shared, "ptrec_start\n");
	cr_assert_str_eq(shared, declared);
	cr_assert_str_eq(sh_ok("nm -g --defined-only \"$BUILD/libptrec.a\" %s", list), declared);
	assert_contains(sh_ok("readelf -d \"$BUILD/libptrec.so\""), "soname: [libptrec.so.1]");
}

Test(library, the_manual_names_every_call_and_variable)
{
	cr_assert_str_eq(
		sh_ok("cd \"$ROOT\"; { grep -oh '\\b\\(ptrec\\|PTREC\\)_[A-Za-z_]*[A-Za-z]\\b' "
		      "recorder/ptrec.h recorder/base/recording_options.c; } | sort -u | "
		      "grep -vx 'PTREC_API\\|PTREC_H' | "
		      "while read name; do grep -qw $name man/ptrec.3 || echo $name; done"),
		"");
}

static struct trace *run_frozen(const char *name)
{
	cr_assert_str_eq(sh_ok("PTREC_OUT=t.pt \"$BUILD/tests/programs/%s\"", name),
			 "on 1, calls 1, elapsed 3000, memory 64\n");

	struct trace *trace = finish_cleanly();
	const struct rows *tree = tree_in(trace, LABEL_UNIT, "frozen.c");
	const struct rows *functions = rows_by(trace, LABEL_FUNCTION);

	assert_calls(tree, "first", 2);
	assert_calls(tree, "always > second", 1);
	assert_calls(functions, "renamed", 1);
	assert_calls(functions, "numbered", 1);
	assert_calls(rows_by(trace, LABEL_HEADER), "a.h", 1);
	assert_calls(rows_by(trace, LABEL_TEMPLATE), "box<int>", 1);
	cr_assert_eq(counter_of(functions, "marked", "size"), 7);
	cr_assert_eq(total_of(functions, "marked")->memory, 100);
	cr_assert_null(find_row(rows_by(trace, LABEL_TIMER), "never"));
	return trace;
}

Test(library, the_frozen_program_records_as_it_always_has)
{
	run_frozen("frozen-c");
	run_frozen("frozen-shared");
	assert_calls(tree_in(run_frozen("frozen-cxx"), LABEL_FUNCTION, "thrower"),
		     "after > named > thrown through", 1);
}

Test(library, the_header_suits_a_compiler_written_in_cxx98)
{
	write_file("old.cc", "#include <ptrec.h>\nvoid pass() { PTREC_SCOPE(0, \"pass\"); }\n");
	assert_contains(
		sh_ok("c++ -std=c++98 -Wall -Werror -I\"$ROOT/recorder\" -c old.cc && nm old.o"),
		"U ptrec_start");
}

Test(library, the_calls_for_hooks_compile_in_old_languages_and_can_be_switched_off)
{
	static const char *const compilers[] = { "cc -std=c99 -Wpedantic",
						 "c++ -x c++ -std=c++98" };
	const char *rest = "-Wall -Wextra -Werror -I\"$ROOT/recorder\" -c "
			   "\"$ROOT/tests/recorder/programs/hook.c\" && nm hook.o";

	for (size_t i = 0; i < COUNT_OF(compilers); i++) {
		assert_contains(sh_ok("%s %s", compilers[i], rest), "U ptrec_mark");
		assert_lacks(sh_ok("%s -DPTREC_DISABLE %s", compilers[i], rest), "ptrec");
	}
}

Test(library, the_switch_compiles_every_call_away)
{
	static const char *const programs[] = { "frozen-c-off", "frozen-cxx-off" };

	for (size_t i = 0; i < COUNT_OF(programs); i++)
		cr_assert_str_eq(sh_ok("PTREC_OUT=t.pt \"$BUILD/tests/programs/%s\"", programs[i]),
				 "on 0, calls 0, elapsed 0, memory 0\n");
	cr_assert_eq(file_length(TRACE), -1);
	assert_lacks(sh_ok("nm \"$BUILD/tests/programs/frozen-c-off\""), "ptrec");
}

Test(example, records_each_function_from_parsing_to_emission)
{
	sh_ok("cp \"$ROOT/recorder/examples/sample.toy\" .; PTREC_OUT=t.pt toycc -j3 sample.toy");

	struct trace *trace = finish_cleanly();
	const struct rows *mix = tree_in(trace, LABEL_FUNCTION, "mix");

	must_find_row(mix, "parse > parentheses > parentheses > name lookup");
	assert_calls(mix, "optimise > share values", 1);
	cr_assert_gt(counter_of(mix, "code generation > allocate registers", "spills"), 0);
	cr_assert_eq(counter_of(rows_by(trace, LABEL_FUNCTION), "square_sum", "size"), 5);
	cr_assert_eq(total_of(rows_by(trace, LABEL_UNIT), "sample.toy")->memory, 0);
}

#ifdef __x86_64__
Test(example, compiles_to_what_a_c_compiler_computes)
{
	write_file("check.c",
		   "long square_sum(long, long), seconds(long), majority(long, long, long),\n"
		   "     mix(long, long, long, long, long, long);\n"
		   "int main(void) {\n"
		   "  long a = 3, b = 5, c = 7, d = 11, e = 13, f = 17;\n"
		   "  long p = a * b - c, q = (d ^ e) + f;\n"
		   "  long r = p * q + (a - (b - (c - (d - e))));\n"
		   "  return square_sum(2, 3) != 25 || seconds(2) != 172800 ||\n"
		   "    majority(12, 10, 6) != 14 ||\n"
		   "    mix(a, b, c, d, e, f) != (r ^ p ^ q ^ a * f ^ b * e ^ c * d);\n"
		   "}\n");
	sh_ok("toycc \"$ROOT/recorder/examples/sample.toy\" >sample.s && gcc check.c sample.s && "
	      "./a.out");
}
#endif
