/* What the GCC plugin records. */
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "tests/cli/compiling.h"

TestSuite(plugin, .init = need_plugin);

static const char shapes[] =
	"struct Base { virtual ~Base(); int id; };\n"
	"struct C1 : virtual Base { C1(int); ~C1(); int side; };\n"
	"C1::C1(int x) : side(x) {}\n"
	"C1::~C1() { id = 0; }\n"
	"int area(int x) { return x * x; }\n"
	"double area(double x) { return x * x; }\n"
	"template <class T> __attribute__((noinline)) T twice(T x) { return x + x; }\n"
	"int main(int n, char **) { delete new C1(n); return twice(n) + twice(1L * n); }\n";

static size_t count_rows_with(const struct rows *rows, const char *part)
{
	size_t count = 0;

	for (uint32_t i = 0; i < rows_count(rows); i++)
		count += strstr(label_display(rows_at(rows, i)->key.label), part) != NULL;
	return count;
}

static void assert_parsed_and_emitted(struct trace *trace, const char *function)
{
	const struct rows *timers = rows_within(trace, LABEL_FUNCTION, function, LABEL_TIMER);

	must_find_row(timers, "parse");
	must_find_row(timers, "gimplify");
	must_find_row(timers, "final");
}

static int64_t size_of(struct trace *trace, const char *function)
{
	int64_t size = 0;

	cr_assert(rows_counter_value(rows_within(trace, LABEL_FUNCTION, function, LABEL_FUNCTION),
				     ROW_NONE, label_get(LABEL_COUNTER, PT_COUNTER_SIZE), false,
				     &size));
	return size;
}

Test(plugin, passes_nest_as_in_gcc_and_add_up)
{
	write_program();
	cr_assert_str_empty(sh("gcc -O2 " PLUGIN_TO("t.pt") " -c a.c").err);

	struct trace *trace = load_scratch("t.pt");
	const struct rows *tree =
		must_query(trace, &(struct query){ .by = LABEL_TIMER, .nested = true });
	const struct rows *timers = rows_within(trace, LABEL_FUNCTION, "main", LABEL_TIMER);

	cr_assert_str_empty(warnings_of(trace));
	must_find_row(tree, "startup");
	must_find_row(tree, "lower > cfg");
	must_find_row(tree, "ipa > opt_local_passes > early_optimizations > ccp");
	must_find_row(tree, "backend > inline");
	must_find_row(tree, "backend > all_optimizations > pre");
	must_find_row(tree, "finish");
	cr_assert_eq(must_find_row(tree, "backend > rest_of_compilation > ira")->total.calls, 1);
	assert_rows_add_up(tree);
	assert_rows_add_up(timers);
	cr_assert_eq(rows_total(timers)->elapsed,
		     must_find_row(rows_by(trace, LABEL_FUNCTION), "main")->total.elapsed);
	assert_parsed_and_emitted(trace, "main");
}

Test(plugin, a_unit_says_how_it_was_compiled)
{
	write_program();
	sh_ok("gcc -O2 -DX=1 -I. " PLUGIN_TO("t.pt") " -c a.c -o out.o");

	const struct unit *unit = trace_unit(load_scratch("t.pt"), 0);
	const char *flags = unit_meta(unit, PT_META_FLAGS);

	cr_assert_str_eq(unit_meta(unit, PT_META_COMPILER),
			 sh_ok("printf 'GCC %%s' $(gcc -dumpfullversion)"));
	cr_assert_str_eq(unit_meta(unit, PT_META_DIRECTORY), sh_ok("printf %%s \"$(pwd -P)\""));
	assert_contains(unit_meta(unit, PT_META_COMMAND), "-c a.c -o out.o");
	assert_contains(flags, "-O2");
	assert_contains(flags, "X=1");
	assert_lacks(flags, "/");
	assert_lacks(flags, "a.c");
}

Test(plugin, a_cxx_function_is_one_row_and_overloads_are_apart)
{
	static const char *const functions[] = {
		"area(int)", "area(double)",	 "C1::C1(int)",
		"C1::~C1()", "_Z5twiceIiET_S0_", "_Z5twiceIlET_S0_"
	};

	write_file("s.cc", shapes);
	/* Collecting at every chance frees whatever the plugin must not hold on to. */
	sh_ok("g++ -O2 -fno-ipa-icf --param ggc-min-expand=0 --param ggc-min-heapsize=0 " PLUGIN_TO(
		"t.pt") " -c s.cc");

	struct trace *trace = load_scratch("t.pt");
	const struct rows *rows = rows_by(trace, LABEL_FUNCTION);

	cr_assert_eq(count_rows_with(rows, "area"), 2);
	cr_assert_eq(count_rows_with(rows, "twice"), 2);
	cr_assert_eq(count_rows_with(rows, "C1::C1"), 1);
	for (size_t i = 0; i < COUNT_OF(functions); i++) {
		assert_parsed_and_emitted(trace, functions[i]);
		cr_assert_eq(must_find_row(rows, functions[i])->total.calls, 1);
	}
	cr_assert_eq(count_rows_with(rows_within(trace, LABEL_TIMER, "instantiate", LABEL_FUNCTION),
				     "("),
		     2);
	cr_assert_gt(must_find_row(rows_by(trace, LABEL_TIMER), "garbage collection")->total.calls,
		     1);
}

Test(plugin, functions_keep_their_rows_through_an_lto_link)
{
	write_file("s.cc", keep(xasprintf("%sBase::~Base() {}\n", shapes)));
	sh_ok("g++ -O1 -fno-inline -flto " PLUGIN_TO("t.pt") " s.cc");

	struct trace *trace = load_scratch("t.pt");

	cr_assert_eq(count_rows_with(rows_by(trace, LABEL_FUNCTION), "C1::C1"), 1);
	assert_parsed_and_emitted(trace, "C1::C1(int)");
	assert_parsed_and_emitted(trace, "_ZN2C1D2Ev");
}

Test(plugin, a_static_function_keeps_its_row_through_an_lto_link)
{
	write_file("s.c", "__attribute__((noinline)) static int triple(int x) { return 3 * x; }\n"
			  "int main(int n, char **v) { return triple(n); }\n");
	sh_ok("gcc -O1 -flto " PLUGIN_TO("t.pt") " s.c");
	cr_assert_eq(count_rows_with(rows_by(load_scratch("t.pt"), LABEL_FUNCTION), "triple"), 1);
}

Test(plugin, a_function_without_a_symbol_is_named_by_its_place)
{
	write_file("s.cc", "namespace n { struct Box {\n"
			   "  static constexpr int get(int x) { return x; }\n"
			   "}; }\n"
			   "namespace { inline int pick(int x) { return x; }\n"
			   "inline int pick(long) { return 0; } }\n"
			   "extern \"C\" { static inline int plain() { return 0; } }\n");
	sh_ok("g++ -fsyntax-only " PLUGIN_TO("t.pt") " s.cc");

	const struct rows *rows = rows_by(load_scratch("t.pt"), LABEL_FUNCTION);

	cr_assert_eq(count_rows_with(rows, "n::Box::get"), 1);
	must_find_row(rows, "plain");
	must_find_row(rows, "{unnamed}::pick (s.cc:4)");
	must_find_row(rows, "{unnamed}::pick (s.cc:5)");
}

Test(plugin, clones_and_parallel_regions_join_their_function)
{
	write_file("c.c", "__attribute__((noinline)) static int scale(int x, int by)\n"
			  "{ return x * by + x / by; }\n"
			  "int use(int x) { return scale(x, 7); }\n"
			  "void fill(int *a) {\n#pragma omp parallel for\n"
			  "for (int i = 0; i < 99; i++) a[i] = i; }\n");
	assert_contains(sh_ok("gcc -O2 -fopenmp " PLUGIN_TO("t.pt") " -S -o - c.c"),
			"scale.constprop");

	struct trace *trace = load_scratch("t.pt");

	cr_assert_eq(count_rows_with(rows_by(trace, LABEL_FUNCTION), "."), 0);
	assert_parsed_and_emitted(trace, "scale");
	cr_assert_eq(must_find_row(rows_within(trace, LABEL_FUNCTION, "fill", LABEL_TIMER), "final")
			     ->total.calls,
		     2);
}

Test(plugin, fortran_procedures_are_rows)
{
	need_program("gfortran");
	write_file("m.f90", "module shapes\ncontains\n"
			    "subroutine one(x)\n call inner\ncontains\n"
			    " subroutine inner\n x = 1\n end subroutine\nend subroutine\n"
			    "subroutine two(x)\n call inner\ncontains\n"
			    " subroutine inner\n x = 2\n end subroutine\nend subroutine\n"
			    "end module\n");
	sh_ok("gfortran -g -c m.f90 -o plain.o && gfortran -g " PLUGIN
	      " -c m.f90 && cmp m.o plain.o");

	struct trace *trace = load_scratch("m.pt");

	cr_assert_str_eq(unit_names("m.pt"), "m.f90");
	assert_parsed_and_emitted(trace, "__shapes_MOD_one");
	assert_parsed_and_emitted(trace, "one::inner");
	assert_parsed_and_emitted(trace, "two::inner");
}

Test(plugin, a_header_pays_for_its_parsing_and_counts_once)
{
	write_file("inner.h", "static int inner(void) { return 1; }\n");
	write_file("outer.h", "#include \"inner.h\"\nstatic int outer(void) { return inner(); }\n");
	write_file("m.c", "#include \"outer.h\"\nint main(void) { return outer(); }\n");
	sh_ok("gcc " PLUGIN_TO("c.pt") " -c m.c && g++ " PLUGIN_TO("cxx.pt") " -c m.c");
	for (int cxx = 0; cxx < 2; cxx++) {
		struct trace *trace = load_scratch(cxx ? "cxx.pt" : "c.pt");
		const struct rows *chains =
			must_query(trace, &(struct query){ .by = LABEL_HEADER, .nested = true });
		const struct rows *inner =
			rows_within(trace, LABEL_HEADER, "inner.h", LABEL_FUNCTION);
		const struct rows *outer =
			rows_within(trace, LABEL_HEADER, "outer.h", LABEL_FUNCTION);

		cr_assert_eq(must_find_row(chains, "outer.h > inner.h")->total.calls, 1);
		cr_assert_eq(count_rows_with(inner, "inner"), 1);
		cr_assert_eq(count_rows_with(inner, "outer"), 0);
		cr_assert_eq(count_rows_with(outer, "outer"), 1);
		cr_assert_eq(count_rows_with(outer, "main"), 0);
	}
}

Test(plugin, size_counts_statements_once_whatever_the_debug_level)
{
	write_file("s.c",
		   "void f(void);\n"
		   "void few(void) { f(); f(); }\n"
		   "void many(void) { int x = 1; f(); f(); f(); f(); f(); f(); f(); f(); }\n");
	sh_ok("gcc -O2 " PLUGIN_TO("t.pt") " -c s.c && gcc -O2 -g " PLUGIN_TO("g.pt") " -c s.c");
	cr_assert_eq(size_of(load_scratch("t.pt"), "few"), 3);
	cr_assert_eq(size_of(load_scratch("t.pt"), "many"), 10);
	cr_assert_eq(size_of(load_scratch("g.pt"), "many"), 10);
}

static int64_t children_cpu_ns(void)
{
	struct rusage usage;

	getrusage(RUSAGE_CHILDREN, &usage);
	return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 * MS +
	       (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
}

Test(plugin, the_trace_holds_the_cpu_time_of_the_process)
{
	write_heavy_source("h.c", 60);

	const int64_t before = children_cpu_ns();

	sh_ok("exec gcc -O2 " PLUGIN_TO("t.pt") " -S h.c");

	const int64_t used = children_cpu_ns() - before;
	const struct rows *timers = rows_by(load_scratch("t.pt"), LABEL_TIMER);
	const struct figures *total = rows_total(timers);

	cr_assert_float_eq((double)(total->user + total->system) / (double)used, 1, 0.05,
			   "%ld of %ld ns", (long)(total->user + total->system), (long)used);
	cr_assert_gt(must_find_row(timers, "startup")->total.cpu, MS / 2);
}

Test(plugin, a_node_takes_at_most_six_bytes)
{
	struct tree tree = { 0 };
	struct stat status;

	write_heavy_source("h.c", 60);
	sh_ok("gcc -O2 " PLUGIN_TO("t.pt") " -S h.c");
	trace_read_unit(load_scratch("t.pt"), 0, &tree);
	cr_assert_eq(stat(scratch_path("t.pt"), &status), 0);
	cr_assert_leq((size_t)status.st_size, 6 * tree.node_count, "%ld bytes for %zu nodes",
		      (long)status.st_size, tree.node_count);
	tree_free(&tree);
}
