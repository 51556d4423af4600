/* Clang's time on a constant goes to the declaration that asks for it, and to no neighbour. */
#include "tests/cli/each_clang.h"
#include "tests/support/json.h"

#define CHURN                                                                                      \
	"constexpr long churn(long n) { long s = 0; for (long i = 0; i < n; i++) s ^= i; return "  \
	"s; }\n"
#define COMPILE "$CLANGXX -std=c++17 -fconstexpr-steps=2000000000 -c m.cc"

/* The costly declaration is on line 3. */
struct example {
	const char *source, *name;
};

static void assert_blamed(const struct example *example, const char *command)
{
	write_file("m.cc", keep(xasprintf("%s%s\n", CHURN, example->source)));
	sh("rm -f trace.pt; ptview record sh -c '%s'", command);

	json_t *report = sh_json("ptview report --by source --format json trace.pt");
	json_t *row = json_row(report, example->name);
	const struct rows *timers = rows_by(load_scratch("trace.pt"), LABEL_TIMER);

	cr_assert_gt(json_figure(row, "cpu_ns"), must_find_row(timers, "Frontend")->total.cpu / 2,
		     "%s", example->source);
	cr_assert_eq(json_figure(row, "calls"), 1, "%s", example->source);
	cr_assert_eq(json_array_size(json_at(row, "locations")), 1, "%s", example->source);
	cr_assert_eq(json_figure(row, "locations.0.line"), 3, "%s", example->source);
}

TEST_EACH_CLANG(clang_declarations, a_costly_one_is_named_alone_wherever_it_stands)
{
	static const struct example examples[] = {
		{ "namespace n {\nconstexpr long A = churn(N);\nstruct Innocent {}; }", "n::A" },
		{ "namespace n { constexpr int a = 1;\nconstexpr long B = churn(N);\nint c; }",
		  "n::B" },
		{ "namespace n { constexpr int a = 1;\nstatic_assert(churn(N) >= 0,\n\"\"); int c; "
		  "}",
		  "static_assert at m.cc:3" },
		{ "extern \"C\" { int a;\nconst long C = churn(N);\n}", "C" },
		{ "extern \"C++\" { extern \"C\" { int a; } }\nconst long C = churn(N);", "C" },
		{ "const long a = 1,\nB = churn(N);", "B" },
		{ "\nenum E { D = churn(N) };", "E" },
	};

	for (size_t i = 0; i < COUNT_OF(examples); i++)
		assert_blamed(&examples[i], COMPILE " -DN=50000");
}

TEST_EACH_CLANG(clang_declarations, one_that_never_ends_has_the_time_up_to_the_kill)
{
	static const struct example examples[] = {
		{ "int f() { return 1; }\nstatic_assert(churn(N) >= 0, \"\");",
		  "static_assert at m.cc:3" },
		{ "namespace n { constexpr long a = churn(2000);\nconstexpr long V = churn(N); }",
		  "n::V" },
	};

	for (size_t i = 0; i < COUNT_OF(examples); i++)
		assert_blamed(&examples[i], "ulimit -t 1; exec " COMPILE " -DN=2000000000");
}
