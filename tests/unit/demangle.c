/* The symbols that libiberty refuses. */
#include "common/names/demangle.h"
#include "tests/support/need.h"
#include "tests/unit/chrome_support.h"

/* As Clang 19 mangles: template<class T, enable_if<is_integral<T>::value, int>::type = 0> half */
#define HALF "_Z4halfIiTnNSt9enable_ifIXsr3std11is_integralIT_EE5valueEiE4typeELi0EES1_S1_"

static const char *name_of(const char *symbol, bool parameters)
{
	char *name = demangle(symbol, parameters);

	return name != NULL ? keep(name) : symbol;
}

Test(demangle, recent_and_microsoft_symbols_have_names, .init = need_llvm_library)
{
	static const char *const cases[][3] = {
		{ HALF, "int half<int, 0>(int)", "half<int, 0>" },
		{ "_Z5twiceITk5SmalliET_S0_", "int twice<int>(int)", "twice<int>" },
		{ "_Z5timesITnDaLi3EEii", "int times<3>(int)", "times<3>" },
		{ "?blend@W@geo@@QEBAXH@Z", "geo::W::blend(int) const", "geo::W::blend" },
		{ "??0W@geo@@QEAA@XZ", "geo::W::W()", "geo::W::W" },
		{ "??RW@geo@@QEAAHH@Z", "geo::W::operator()(int)", "geo::W::operator()" },
		{ "?an@?A0x425B884D@geo@@YAHH@Z", "geo::(anonymous namespace)::an(int)",
		  "geo::(anonymous namespace)::an" },
		{ "??$t@UW@geo@@$02@geo@@YAPEAUW@0@PEAU10@P6AXH@Z@Z",
		  "geo::t<geo::W, 3>(geo::W *, void (*)(int))", "geo::t<geo::W, 3>" },
		{ "?nonsense", "?nonsense", "?nonsense" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		cr_assert_str_eq(name_of(cases[i][0], true), cases[i][1]);
		cr_assert_str_eq(name_of(cases[i][0], false), cases[i][2]);
	}
}

Test(demangle, a_symbol_that_overwhelms_llvm_costs_only_itself, .init = need_llvm_library)
{
	const char *symbol = "_Z1fITnDaLi3EEv1P1AIS0_S0_E";

	assert_contains(name_of(joined(symbol, "S1_IS2_S2_E"), true), "A<A<P, P>, A<P, P>>");
	for (const char *digit = "23456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *digit != '\0'; digit++)
		symbol = keep(xasprintf("%sS1_IS%c_S%c_E", symbol, *digit, *digit));
	cr_assert_null(demangle(symbol, true));
	cr_assert_str_eq(name_of(HALF, true), "int half<int, 0>(int)");
}

Test(demangle, a_function_has_one_row_whatever_its_mangling, .init = need_llvm_library)
{
	const struct rows *rows =
		rows_by(log_of(TRACE(DETAILED(0, 1, "InstantiateFunction", "half<int, 0>"),
				     DETAILED(1, 2, "CodeGen Function", "half<int, 0>"),
				     DETAILED(3, 4, "OptFunction", HALF),
				     DETAILED(7, 8, "ParseFunctionDefinition", "half"),
				     TOTAL(4, "OptFunction", 1))),
			LABEL_FUNCTION);

	assert_ns(must_find_row(rows, "int half<int, 0>(int)")->total.elapsed, 15 * US);
}

Test(demangle, without_llvm_the_symbol_stays_and_one_line_says_what_to_install)
{
	write_file("a.json", TRACE(DETAILED(0, 4, "OptFunction", HALF),
				   DETAILED(4, 4, "OptFunction", "?f@@YAXXZ")));

	const struct outcome outcome =
		sh("PTVIEW_LLVM=/nonexistent ptview report --by function a.json");

	cr_assert_eq(outcome.status, 0);
	assert_contains(outcome.out, HALF);
	assert_contains(outcome.err, "install LLVM 18");
	cr_assert_eq(strchr(outcome.err, '\n')[1], '\0');
	cr_assert_str_empty(sh("PTVIEW_LLVM=/nonexistent ptview report --by function '%s'",
			       data_path("real/clang14-O0-shapes.time-trace.json"))
				    .err);
}
