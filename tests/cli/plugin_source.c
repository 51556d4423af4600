/* The GCC plugin blames the right piece of source for the front end's time. */
#include "tests/cli/compiling.h"
#include "tests/support/json.h"

TestSuite(plugin_source, .init = need_plugin);

#define CHURN "constexpr long churn(long n) { long s = 0; while (n--) s += n % 7; return s; }\n"

static json_t *report_by(const char *kind)
{
	return sh_json("ptview report trace.pt --format json --by %s", kind);
}

/* The row's share of the CPU time that the kernel counted for the whole command. */
static double share_of(json_t *report, const char *name)
{
	return (double)json_figure(json_row(report, name), "cpu_ns") /
	       (double)json_figure(report, "traces.0.build.cpu_ns");
}

static void assert_leads(json_t *report, const char *name)
{
	cr_assert_gt(share_of(report, name), 0.5, "%s has %.2f", name, share_of(report, name));
}

static void assert_defined_at(const char *name, const char *file, unsigned line)
{
	struct trace *trace = load_scratch("trace.pt");
	const label_id subject = must_find_row(rows_by(trace, LABEL_SUBJECT), name)->key.label;
	size_t count;
	const struct attribute *place =
		attributes_of(trace_attributes(trace, NULL), subject, &count);

	cr_assert(count > 0 && attribute_is_location(place), "%s has no location", name);
	cr_assert_str_eq(basename(label_name(place->other)), file);
	cr_assert_eq(place->number, line, "%s is at line %ld", name, (long)place->number);
}

/* The benchmark holds the two times to within 20%. */
Test(plugin_source, a_header_keeps_its_time_after_other_headers)
{
	write_file("m.cc", "#include \"one.h\"\n#include <vector>\n#include \"two.h\"\n");
	sh_ok("for h in one two; do seq -f \"struct $h%%g { int a; int get() { return a; } };\" "
	      "2000 >$h.h; done; ptview record g++ -fsyntax-only m.cc");

	json_t *report = report_by("header");
	const double ratio = share_of(report, "two.h") / share_of(report, "one.h");

	cr_assert(ratio > 0.5 && ratio < 2, "%.2f", ratio);
	cr_assert_gt(share_of(report, "two.h"), share_of(report, "[outside headers]"));
}

Test(plugin_source, an_assertion_is_not_blamed_on_the_header_before_it)
{
	write_file("m.cc", CHURN "#include <cstddef>\nstatic_assert(churn(150000) > 0, \"\");\n"
				 "int after(int x) { return x + 1; }\n");
	sh_ok("ptview record g++ -S m.cc");
	assert_leads(report_by("source"), "static_assert at m.cc:3");
	assert_leads(report_by("header"), "[outside headers]");
	assert_leads(report_by("timer"), "constant expression evaluation");
	assert_defined_at("static_assert at m.cc:3", "m.cc", 3);
}

Test(plugin_source, the_main_files_time_is_not_that_of_the_header_after_it)
{
	write_file("late.h", "int late(int);\n");
	write_file("m.cc", CHURN "enum { E = churn(150000) };\n#include \"late.h\"\n");
	sh_ok("ptview record g++ -S m.cc");
	assert_leads(report_by("header"), "[outside headers]");
}

Test(plugin_source, a_headers_first_declaration_is_its_own)
{
	write_file("cheap.h", CHURN);
	write_file("costly.h", "enum { E = churn(150000) };\n");
	write_file("m.cc", "#include \"cheap.h\"\n#include \"costly.h\"\n");
	sh_ok("ptview record g++ -S m.cc");
	assert_leads(report_by("header"), "costly.h");
}

Test(plugin_source, a_constexpr_variable_pays_for_its_value)
{
	write_file("m.cc", CHURN "int before(int x) { return x; }\n"
				 "namespace n { constexpr long K = churn(150000); }\n"
				 "int after(int x) { return x + n::K; }\n");
	sh_ok("ptview record g++ -S m.cc");
	assert_leads(report_by("source"), "n::K");
	assert_defined_at("n::K", "m.cc", 3);
	assert_defined_at("after(int)", "m.cc", 4);
}

Test(plugin_source, an_enum_pays_for_its_values)
{
	static const char *const enums[][2] = {
		{ "enum E { D = churn(150000) };", "E" },
		{ "namespace n { enum E : long { C, D = churn(150000) }; }", "n::E" },
		{ "enum class E { D = churn(150000) };", "E" },
		{ "enum { D = churn(150000) };", "enum at m.cc:3" },
	};

	for (size_t i = 0; i < COUNT_OF(enums); i++) {
		write_file("m.cc", keep(xasprintf("%senum { B };\n%s\nenum After { A };\n", CHURN,
						  enums[i][0])));
		sh_ok("ptview record g++ -S m.cc");
		assert_leads(report_by("source"), enums[i][1]);
		assert_defined_at(enums[i][1], "m.cc", 3);
	}
}

Test(plugin_source, a_table_pays_for_its_initializer)
{
	sh_ok("{ echo 'struct E { int a; const char *s; };'; echo 'const struct E table[] = {'; "
	      "seq 20000 | sed 's/.*/{ &, \"s&\" },/'; "
	      "echo '}; int get(int i) { return table[i].a; }'; } >m.c");
	for (int cxx = 0; cxx < 2; cxx++) {
		sh_ok("ptview record %s -S m.c", cxx ? "g++" : "gcc");
		assert_leads(report_by("source"), "table");
		assert_defined_at("table", "m.c", 2);
	}
}

Test(plugin_source, templates_are_named_with_their_arguments_and_nest)
{
	write_file("t.h",
		   CHURN "template <class T, int N> struct Slow { char c[churn(N) % 9 + 1]; };\n"
			 "template <class T> int use(T) { return sizeof(Slow<T *, 150000>); }\n");
	write_file("m.cc",
		   "#include \"t.h\"\nint a = use(1UL), b = sizeof(Slow<const char, 2>);\n");
	sh_ok("ptview record g++ -S m.cc");

	json_t *templates = report_by("template");

	assert_leads(report_by("source"), "Slow<unsigned long *, 150000>");
	assert_leads(templates, "use<unsigned long>");
	cr_assert_lt(share_of(templates, "Slow<const char, 2>"), 0.1);
	cr_assert_eq(json_figure(json_row(templates, "use<unsigned long>"), "calls"), 1);
	assert_defined_at("Slow<const char, 2>", "t.h", 2);
	assert_defined_at("use<unsigned long>", "t.h", 3);
	assert_rows_add_up(rows_by(load_scratch("trace.pt"), LABEL_SUBJECT));
}

Test(plugin_source, template_arguments_are_spelled_as_in_the_source)
{
	static const char *const instances[] = {
		"Box<int[2][3]>",	    "Box<const char *>",       "Box<unsigned short &&>",
		"Box<void (*)(int, long)>", "Box<n::Pair<int, true>>", "Box<n::Pair<Box<int>>>",
	};
	const char *source = "template <class T> struct Box {};\n"
			     "namespace n { template <class T, bool = false> struct Pair; }\n";

	for (size_t i = 0; i < COUNT_OF(instances); i++)
		source = keep(xasprintf("%s%s box%zu;\n", source, instances[i], i));
	write_file("m.cc", source);
	sh_ok("ptview record g++ -S m.cc");

	json_t *templates = report_by("template");

	for (size_t i = 0; i < COUNT_OF(instances); i++)
		json_row(templates, instances[i]);
}

Test(plugin_source, static_functions_of_two_files_are_two_rows_and_a_headers_is_one)
{
	write_file("h.h", "static int shared(int x) { return x; }\n");
	sh_ok("for f in a b; do printf '#include \"h.h\"\\nstatic int own(void) { return 1; }\\n"
	      "int %%s(void) { return shared(own()); }\\n' $f >$f.c; done; "
	      "ptview record gcc -S a.c b.c");

	const struct rows *rows = rows_by(load_scratch("trace.pt"), LABEL_FUNCTION);
	unsigned own = 0;

	for (uint32_t i = 0; i < rows_count(rows); i++)
		own += strcmp(label_name(rows_at(rows, i)->key.label), "own") == 0;
	cr_assert_eq(own, 2);
	cr_assert_eq(must_find_row(rows, "shared")->total.calls, 2);
}

Test(plugin_source, a_compile_that_is_killed_is_led_by_its_stuck_pass)
{
	write_file("m.c", "void g(int);\nvoid big(void) {\n#pragma GCC unroll 65000\n"
			  "for (int i = 0; i < 65000; i++) { g(i); g(i + 1); g(i * 3); } }\n");
	cr_assert_neq(sh("ptview record sh -c 'ulimit -t 1; gcc -O2 -S m.c'").status, 0);
	assert_leads(report_by("timer"), "cunrolli");
	assert_leads(report_by("function"), "big");
}
