/* The hook in programs other than Clang: lld, opt and llc. */
#include <stdlib.h>

#include "common/trace/builds.h"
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

TEST_EACH_CLANG(llvm_tools, a_thin_link_is_a_compile_that_is_led_by_its_function)
{
	need_lld();
	write_heavy_source("heavy.c", 1);
	sh_ok("sed -i '/sum +=/{p;p;p;p;p;p;p}' heavy.c && $CLANG -O1 -flto=thin -fPIC -c heavy.c "
	      "&& "
	      "ptview record $CLANG -O2 -flto=thin $LLD -shared heavy.o -o lib.so");

	struct trace *trace = load_scratch("trace.pt");
	const struct figures *wait =
		&must_find_row(rows_by(trace, LABEL_TIMER), "Wait for threads")->total;

	cr_assert_eq(wait->elapsed, wait->cpu);
	cr_assert_geq(builds_summary(trace).compile_cpu,
		      must_find_row(rows_by(trace, LABEL_UNIT), "lib.so")->total.cpu / 10 * 9);
	assert_contains(sh_ok("ptview report --unit lib.so trace.pt | sed -n 1p"), "% in heavy0");
}

/* The IR is more than a pipe holds, so lld stays where it prints it. Its driver dies first. */
TEST_EACH_CLANG(llvm_tools, the_time_up_to_the_kill_of_a_link_goes_to_its_open_thread)
{
	need_lld();
	write_file("build",
		   "(exec 3<out; head -c1 <&3 >/dev/null; kill -9 $$; sleep 1; kill -9 -$$) &\n"
		   "exec $CLANG -O2 -flto=thin $LLD -shared big.o -o lib.so "
		   "-Wl,-mllvm,-print-after=instcombine 2>out\n");
	sh_ok("{ echo 'int g(int); int big(int x) {'; yes 'x = g(x);' | head -4000; "
	      "echo 'return x; }'; } >big.c; $CLANG -O1 -flto=thin -fPIC -c big.c && mkfifo out");
	assert_contains(sh("ptview record -q setsid sh build").err, "lib.so failed: ");

	json_t *report = sh_json("ptview report trace.pt --by header --format json");

	cr_assert_str_neq(json_text(report, "rows.0.name"), "[outside headers]");
	cr_assert_geq(json_figure(report, "rows.0.elapsed_ns"), 900 * MS);
	cr_assert(json_is_false(json_at(report, "total.partial")));
	cr_assert_lt(json_figure(json_row(report, "[outside headers]"), "elapsed_ns"),
		     json_figure(report, "traces.0.build.wall_ns") - 900 * MS);
}

/* The link waits for a while on a version script that is a pipe, so it is sure to be seen. */
static struct outcome record_slow_link(const char *prefix, const char *options)
{
	return sh("rm -f trace.pt script; mkfifo script; "
		  "(exec 3>script; sleep 0.4; echo '{ global: *; };' >&3) & "
		  "ptview record -q %s $CLANG %s -Wl,--version-script=script a.c b.c -o prog",
		  prefix, options);
}

Test(llvm_tools, a_link_that_is_out_of_reach_is_named_with_a_remedy_that_works, .init = need_clang)
{
	need_lld();
	write_program();
	sh_ok("mkdir bin && ln -s \"$(command -v ld.lld-$CLANG_VERSION)\" bin/ld.lld");

	static const char *const ways[] = { "-flto=thin --ld-path=$PWD/bin/ld.lld",
					    "-flto -B$PWD/bin -fuse-ld=lld" };

	for (size_t i = 0; i < COUNT_OF(ways); i++) {
		const struct outcome outcome = record_slow_link("", ways[i]);

		cr_assert_eq(outcome.status, 0, "%s", outcome.err);
		assert_contains(outcome.err, "prog was not recorded: ");
		assert_contains(outcome.err, "env LD_PRELOAD=");
		cr_assert_str_empty(record_slow_link("env " PRELOAD, ways[i]).err);
		cr_assert_str_eq(unit_names("trace.pt"), "a.c b.c prog");
	}
	cr_assert_str_empty(record_slow_link("", "--ld-path=$PWD/bin/ld.lld").err);
	cr_assert_str_empty(
		record_slow_link("", "-Wl,-plugin-opt=mcpu=x86-64 --ld-path=$PWD/bin/ld.lld").err);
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
