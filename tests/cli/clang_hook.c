/* What the hook sees inside Clang. */
#include <stdlib.h>

#include "tests/cli/each_clang.h"
#include "tests/support/json.h"

static void write_shapes(void)
{
	write_file("box.h", "template <class T> struct box { T value; };\n"
			    "template <class T> __attribute__((noinline)) T twice(T x)\n"
			    "{\n"
			    "	return x + x;\n"
			    "}\n");
	write_file("shapes.cc", "#include \"box.h\"\n"
				"struct shape { shape(int); int sides; };\n"
				"shape::shape(int n) : sides(n) {}\n"
				"int area(int x) { return twice(box<int>{ x }.value); }\n"
				"int area(const int *x, int n)\n"
				"{\n"
				"	int sum = 0;\n"
				"	for (int i = 0; i < n; i++) sum += area(x[i]);\n"
				"	return sum;\n"
				"}\n");
}

static const struct figures *total_of(const struct rows *rows, const char *name)
{
	return &must_find_row(rows, name)->total;
}

static bool is_named(const struct row *row)
{
	return label_name(row->key.label)[0] != '[' && !row->key.aside;
}

TEST_EACH_CLANG(clang_hook, a_function_is_one_row_from_parsing_to_emission)
{
	static const char *const symbols[] = { "_Z4areai", "_Z4areaPKii", "_ZN5shapeC2Ei",
					       "_Z5twiceIiET_S0_" };

	write_shapes();
	cr_assert_str_empty(sh("ptview record -q $CLANGXX -O2 -c shapes.cc").err);

	struct trace *trace = load_scratch("trace.pt");
	const struct rows *functions = rows_by(trace, LABEL_FUNCTION);
	const struct rows *timers = rows_within(trace, LABEL_FUNCTION, "_Z4areaPKii", LABEL_TIMER);

	cr_assert_eq(rows_count(functions), COUNT_OF(symbols) + 1, "%s",
		     sh_ok("ptview report --by function trace.pt"));
	for (size_t i = 0; i < COUNT_OF(symbols); i++) {
		cr_assert_eq(total_of(functions, symbols[i])->calls, 1);
		cr_assert(total_of(functions, symbols[i])->known & HAS_SPLIT);
	}
	assert_rows_add_up(functions);
	cr_assert_gt(must_find_row(timers, "Frontend")->self.cpu, 0);
	cr_assert_gt(total_of(timers, "InstCombinePass")->cpu, 0);
	cr_assert_gt(total_of(timers, "X86 Assembly Printer")->cpu, 0);
	cr_assert_eq(total_of(rows_by(trace, LABEL_HEADER), "box.h")->calls, 1);
	cr_assert_eq(total_of(rows_by(trace, LABEL_TEMPLATE), "box<int>")->calls, 1);
	cr_assert_eq(total_of(rows_by(trace, LABEL_TEMPLATE), "twice<int>")->calls, 1);
	cr_assert(starts_with(unit_meta(trace_unit(trace, 0), PT_META_COMPILER),
			      keep(xasprintf("Clang %s.", getenv("CLANG_VERSION")))));
}

/* The witness is another run, so that the hook takes the path that it takes in most builds. */
TEST_EACH_CLANG(clang_hook, every_timer_has_the_calls_of_clangs_own_trace)
{
	write_shapes();
	sh_ok("$CLANGXX -O2 -ftime-trace -ftime-trace-granularity=0 -c shapes.cc -o plain.o && "
	      "ptview record $CLANGXX -O2 -c shapes.cc && cmp plain.o shapes.o");

	const struct rows *theirs = rows_by(load_scratch("plain.json"), LABEL_TIMER);
	const struct rows *ours = rows_by(load_scratch("trace.pt"), LABEL_TIMER);

	cr_assert_gt(rows_count(theirs), 100);
	for (uint32_t i = 0; i < rows_count(theirs); i++) {
		const struct row *row = rows_at(theirs, i);
		const char *name = label_name(row->key.label);

		if (is_named(row))
			cr_expect_eq(total_of(ours, name)->calls, row->total.calls,
				     "%s: %lld calls, not %lld", name,
				     (long long)total_of(ours, name)->calls,
				     (long long)row->total.calls);
	}
}

static void assert_place(json_t *report, const char *name, const char *file, int line)
{
	json_t *row = json_row(report, name);

	cr_assert(ends_with(json_text(row, "locations.0.file"), file), "%s", name);
	cr_assert_eq(json_figure(row, "locations.0.line"), line, "%s", name);
}

static json_t *report_by(const char *grouping)
{
	return sh_json("ptview report --by %s --format json trace.pt", grouping);
}

TEST_EACH_CLANG(clang_hook, functions_and_templates_have_their_lines)
{
	write_shapes();
	sh_ok("ptview record $CLANGXX -c shapes.cc");
	assert_place(report_by("function"), "area(int)", "shapes.cc", 4);
	assert_place(report_by("function"), "int twice<int>(int)", "box.h", 2);
	assert_place(report_by("template"), "box<int>", "box.h", 1);
}

Test(clang_hook, static_functions_of_one_name_are_told_apart, .init = need_clang)
{
	write_file("a.c", "static int same(void) { return 1; }\nint a(void) { return same(); }\n");
	write_file("b.c", "static int same(void) { return 2; }\nint b(void) { return same(); }\n");
	sh_ok("ptview record $CLANG -c a.c b.c");
	cr_assert_eq(rows_count(rows_by(load_scratch("trace.pt"), LABEL_FUNCTION)), 4 + 1);
}

/* Each declaration takes some 30 ms, and so far more than what stands around it. */
TEST_EACH_CLANG(clang_hook, costly_declarations_are_named_and_no_header_is_blamed)
{
	write_file("light.h", "typedef long number;\n");
	write_file("slow.cc", "constexpr long churn(long n)\n"
			      "{ long s = 0; for (long i = 0; i < n; i++) s += i % 7; return s; }\n"
			      "#include \"light.h\"\n"
			      "static_assert(churn(20000) > 0);\n"
			      "int between(int x) { return x + 1; }\n"
			      "constexpr number K = churn(20001);\n"
			      "int after(int x) { return x + K; }\n");
	sh_ok("{ echo 'int before(void) { return 0; }'; echo 'const double table[] = {'; "
	      "seq -f '%%g.5,' 30000; echo '};'; } >table.c && "
	      "ptview record sh -c '$CLANGXX -std=c++17 -c slow.cc && $CLANG -c table.c'");

	struct trace *trace = load_scratch("trace.pt");
	const struct rows *declarations = rows_by(trace, LABEL_DECLARATION);
	const int64_t header = total_of(rows_by(trace, LABEL_HEADER), "light.h")->cpu;

	assert_place(report_by("source"), "static_assert at slow.cc:4", "slow.cc", 4);
	assert_place(report_by("source"), "K", "slow.cc", 6);
	assert_place(report_by("source"), "table", "table.c", 2);
	cr_assert_gt(total_of(declarations, "static_assert at slow.cc:4")->cpu, 4 * header);
	cr_assert_gt(total_of(declarations, "K")->cpu, 4 * header);
	cr_assert_gt(total_of(declarations, "table")->cpu, 4 * header);
}

/* Before 19, Clang's own trace gives all of the second header's time to the first. */
TEST_EACH_CLANG(clang_hook, a_header_keeps_its_time_after_one_that_ends_with_a_template)
{
	write_file("first.h", "template <class T> struct last {};\n");
	write_file("both.cc", "#include \"first.h\"\n#include \"big.h\"\n");
	sh_ok("seq -f 'struct S%%g { int a, b; };' 2000 >big.h && "
	      "ptview record $CLANGXX -fsyntax-only both.cc");

	const struct rows *headers = rows_by(load_scratch("trace.pt"), LABEL_HEADER);

	cr_assert_gt(total_of(headers, "big.h")->cpu, 4 * total_of(headers, "first.h")->cpu);
}

static int64_t size_of(const char *function)
{
	return json_figure(json_row(report_by("function"), function), "counters.size");
}

TEST_EACH_CLANG(clang_hook, a_functions_size_is_its_instructions_before_or_after_inlining)
{
	sh_ok("{ echo 'void g(void); static inline void many(void) {'; yes 'g();' | head -50; "
	      "echo '} void few(void) { many(); }'; } >s.c && ptview record $CLANG -O1 -c s.c");
	cr_assert_eq(size_of("many"), 50 + 1);
	cr_assert_eq(size_of("few"), 50 + 1);
	sh_ok("ptview record $CLANG -S -emit-llvm s.c");
	cr_assert_eq(size_of("few"), 1 + 1);
}

Test(clang_hook, a_unit_adds_up_to_the_cpu_time_of_its_process, .init = need_clang)
{
	write_heavy_source("heavy.c", 4);
	sh_ok("ptview record $CLANG -O2 -c heavy.c");

	const int64_t kernels = json_figure(report_by("tree"), "traces.0.build.cpu_ns");
	const struct rows *timers = rows_by(load_scratch("trace.pt"), LABEL_TIMER);
	const int64_t named =
		total_of(timers, "Startup")->cpu + total_of(timers, "ExecuteCompiler")->cpu;

	cr_assert_leq(named, kernels);
	cr_assert_gt(named, kernels * 3 / 4);
}

/*
 * The assembly is more than a pipe holds, so after its first byte Clang stays in the pass that
 * prints it. Then `script` runs, with Clang's process in $pid.
 */
static const char *while_stuck(const char *prefix, const char *script)
{
	return sh_ok("{ echo 'int g(int); int big(int x) {'; yes 'x = g(x);' | head -4000; "
		     "echo 'return x; }'; } >big.c; rm -f out; mkfifo out; mkdir -p tmp; "
		     "TMPDIR=$PWD/tmp %s sh -c 'echo $$ >pid; exec $CLANG -S -o out big.c' & "
		     "exec 3<out; head -c1 <&3 >/dev/null; pid=$(cat pid); %s; kill -9 $pid; wait",
		     prefix, script);
}

TEST_EACH_CLANG(clang_hook, the_open_pass_shows_live_and_after_a_kill)
{
	const char *live = while_stuck("ptview record", "ptview report tmp/*/traces");

	assert_contains(live, "function big: ExecuteCompiler > Backend > ");
	assert_contains(live, " > X86 Assembly Printer");
	assert_lacks(strstr(live, "still open"), "OptFunction");
	assert_contains(sh_ok("ptview report trace.pt"), " > X86 Assembly Printer");
	must_find_row(rows_within(load_scratch("trace.pt"), LABEL_FUNCTION, "big", LABEL_TIMER),
		      "X86 DAG->DAG Instruction Selection");
}

TEST_EACH_CLANG(clang_hook, clang_gets_no_thread_signal_handler_or_patched_code)
{
	static const char look[] =
		"grep -E '^(Threads|SigCgt)' /proc/$pid/status; "
		"awk '/^[0-9a-f]+-/ { code = $2 ~ /x/ } code && /^Anonymous/ { sum += $2 } "
		"END { print sum, \"kB of changed code\" }' /proc/$pid/smaps";
	const char *plain = while_stuck("", look);

	assert_contains(plain, "Threads:\t1\n");
	cr_assert_str_eq(while_stuck("ptview record", look), plain);
}

TEST_EACH_CLANG(clang_hook, a_crash_keeps_its_status_and_shows_what_was_open)
{
	write_file("bad.h", "#pragma clang __debug crash\n");
	write_file("crash.c", "int fine(void) { return 0; }\nint x;\n#include \"bad.h\"\n");

	const char *command =
		"LLVM_DISABLE_SYMBOLIZATION=1 $CLANG -fno-crash-diagnostics -c crash.c";
	const int status = sh("%s", command).status;

	cr_assert_neq(status, 0);
	cr_assert_eq(sh("ptview record env %s", command).status, status);
	must_find_row(rows_by(load_scratch("trace.pt"), LABEL_FUNCTION), "fine");

	const char *open = strstr(sh_ok("ptview report trace.pt"), "open in crash.c");

	cr_assert_not_null(open);
	assert_contains(open, "> Source");
}

static void assert_on_both_sides(json_t *row)
{
	cr_expect(json_is_object(json_at(row, "a")) && json_is_object(json_at(row, "b")),
		  "%s has no match", json_text(row, "name"));
}

static void assert_compares(const char *before)
{
	static const char *const subjects[][2] = { { "function", "_Z4areaPKii" },
						   { "function", "_ZN5shapeC2Ei" },
						   { "function", "_Z5twiceIiET_S0_" },
						   { "header", "box.h" },
						   { "template", "box<int>" } };
	json_t *diff = sh_json("ptview diff --by timer --timer ExecuteCompiler --format json %s "
			       "trace.pt",
			       before);
	json_t *rows = json_at(diff, "rows");

	assert_contains(sh("ptview diff %s trace.pt", before).err, "A is from Clang's time trace");
	cr_assert_gt(json_array_size(rows), 100);
	for (size_t i = 0; i < json_array_size(rows); i++)
		if (!json_is_true(json_at(json_array_get(rows, i), "aside")))
			assert_on_both_sides(json_array_get(rows, i));
	for (size_t i = 0; i < COUNT_OF(subjects); i++)
		assert_on_both_sides(
			json_row(sh_json("ptview diff --by %s --format json %s trace.pt",
					 subjects[i][0], before),
				 subjects[i][1]));
}

TEST_EACH_CLANG(clang_hook, an_imported_trace_compares_with_a_recorded_one)
{
	write_shapes();
	sh_ok("$CLANGXX -O2 -ftime-trace -ftime-trace-granularity=0 -c shapes.cc && "
	      "ptview record $CLANGXX -O2 -c shapes.cc");
	assert_compares("shapes.json");
}

Test(clang_hook, a_trace_of_the_first_release_compares_with_a_recorded_one)
{
	need_clang_version(19);
	write_shapes();
	sh_ok("ptview record $CLANGXX -O2 -c shapes.cc");
	assert_compares("\"$DATA/format-1/clang19-shapes.pt\"");
}
