/* The hook in programs other than Clang: lld, opt and llc. */
#include <stdlib.h>

#include "tests/cli/each_clang.h"
#include "tests/support/json.h"

#define PRELOAD "LD_PRELOAD=\"$BUILD/ptrec-llvm.so\""

/* Returns the trace of the link alone. */
static struct trace *record_link(const char *options)
{
	need_lld();
	write_program();

	const struct outcome outcome =
		sh("$CLANG -O2 %s -c a.c b.c && $CLANG -O2 %s $LLD a.o b.o -o plain && "
		   "ptview record -q $CLANG -O2 %s $LLD a.o b.o -o prog && cmp plain prog",
		   options, options, options);

	cr_assert_eq(outcome.status, 0, "%s", outcome.err);
	cr_assert_str_empty(outcome.err);
	cr_assert_str_eq(unit_names("trace.pt"), "prog");

	struct trace *trace = load_scratch("trace.pt");
	const struct rows *timers = rows_within(trace, LABEL_FUNCTION, "triple", LABEL_TIMER);

	cr_assert(starts_with(unit_meta(trace_unit(trace, 0), PT_META_COMPILER),
			      keep(xasprintf("LLD %s", getenv("CLANG_VERSION")))));
	cr_assert_gt(must_find_row(timers, "InstCombinePass")->total.cpu, 0);
	cr_assert_gt(must_find_row(timers, "X86 Assembly Printer")->total.cpu, 0);
	return trace;
}

TEST_EACH_CLANG(llvm_tools, thin_lto_is_recorded_by_module_pass_and_function)
{
	struct trace *trace = record_link("-flto=thin");
	const struct rows *first = rows_within(trace, LABEL_HEADER, "a.o", LABEL_FUNCTION);
	const struct rows *second = rows_within(trace, LABEL_HEADER, "b.o", LABEL_FUNCTION);

	must_find_row(first, "main");
	must_find_row(second, "triple");
	cr_assert_null(find_row(second, "main"));
}

TEST_EACH_CLANG(llvm_tools, full_lto_is_recorded_by_pass_and_function)
{
	must_find_row(rows_within(record_link("-flto"), LABEL_HEADER, "ld-temp.o", LABEL_FUNCTION),
		      "main");
}

Test(llvm_tools, a_static_function_is_one_row_in_its_compile_and_the_link, .init = need_clang)
{
	need_lld();
	write_file("s.c", "__attribute__((noinline)) static int own(int x) { return 3 * x; }\n"
			  "int main(int argc, char **argv) { return own(argc); }\n");
	sh_ok("ptview record $CLANG -O1 -flto=thin $LLD s.c");

	const struct rows *functions = rows_by(load_scratch("trace.pt"), LABEL_FUNCTION);

	cr_assert_eq(rows_count(functions), 2 + 1);
	cr_assert_eq(must_find_row(functions, "own")->total.calls, 2);
}

Test(llvm_tools, the_threads_of_a_link_add_up_to_its_process, .init = need_clang)
{
	need_lld();
	write_heavy_source("heavy.c", 3);
	write_program();
	sh_ok("$CLANG -O2 -flto=thin -fPIC -c heavy.c b.c && "
	      "ptview record $CLANG -O2 -flto=thin $LLD -shared heavy.o b.o -o lib.so");

	json_t *steps = sh_json("ptview report --by step --format json trace.pt");
	const int64_t kernels = json_figure(steps, "rows.0.cpu_ns");
	const int64_t in_functions =
		must_find_row(rows_by(load_scratch("trace.pt"), LABEL_HEADER), "heavy.o")
			->total.cpu;

	assert_contains(json_text(steps, "rows.0.name"), "lld");
	cr_assert_leq(in_functions, kernels);
	cr_assert_gt(in_functions, kernels / 2);
}

Test(llvm_tools, a_link_that_compiles_nothing_is_no_unit, .init = need_clang)
{
	need_lld();
	write_program();
	cr_assert_str_empty(sh("ptview record -q $CLANG $LLD a.c b.c -o prog && ./prog").err);
	cr_assert_str_eq(unit_names("trace.pt"), "a.c b.c");
}

static void check_tool(const char *tool, const char *options, const char *timer)
{
	need_program(tool);
	write_file("m.ll", "define i32 @triple(i32 %x) {\n  %y = mul i32 %x, 3\n  ret i32 %y\n}\n");
	sh_ok("%s %s m.ll -o plain && " PRELOAD " PTREC_OUT=m.pt %s %s m.ll -o out && "
	      "cmp plain out",
	      tool, options, tool, options);
	cr_assert_str_eq(unit_names("m.pt"), "m.ll");
	must_find_row(rows_within(load_scratch("m.pt"), LABEL_FUNCTION, "triple", LABEL_TIMER),
		      timer);
}

Test(llvm_tools, opt_is_recorded)
{
	check_tool("opt", "-O2", "InstCombinePass");
}

Test(llvm_tools, llc_is_recorded)
{
	check_tool("llc", "-O2", "X86 Assembly Printer");
}

Test(llvm_tools, a_tool_that_compiles_nothing_is_no_unit)
{
	need_program("llc");
	write_file("m.ll", "define void @f() {\n  ret void\n}\n");
	sh_ok("ptview record env " PRELOAD " sh -c 'llc --version && llc m.ll'");
	cr_assert_str_eq(unit_names("trace.pt"), "m.ll");
}

Test(llvm_tools, a_program_without_llvm_is_left_alone)
{
	const struct outcome outcome = sh(PRELOAD " PTREC_OUT=t.pt ls");

	cr_assert_eq(outcome.status, 0);
	cr_assert_str_empty(outcome.out);
	cr_assert_str_empty(outcome.err);
}
