#include "common/names/signature.h"
#include "tests/unit/chrome_support.h"

#define PARSED(start, name) DETAILED(start, 1, "ParseFunctionDefinition", name)
#define EMITTED(start, name) DETAILED(start, 10, "CodeGen Function", name)
#define OPTIMISED(start, symbol) DETAILED(start, 100, "OptFunction", symbol)
#define NOTHING_DROPPED TOTAL(100, "OptFunction", 1)

static int64_t microseconds_of(const struct rows *rows, const char *name)
{
	return must_find_row(rows, name)->total.elapsed / US;
}

static const struct rows *functions_of(const char *text)
{
	return rows_by(log_of(text), LABEL_FUNCTION);
}

Test(chrome_subjects, one_function_is_one_row_and_one_call)
{
	const struct rows *rows = functions_of(
		TRACE(PARSED(0, "scale"), EMITTED(10, "geo::scale"),
		      DETAILED(100, 1000, "InlinerPass", "(_ZN3geo5scaleEi)"),
		      DETAILED(2000, 10000, "LICMPass", "loop %x in function _ZN3geo5scaleEi"),
		      OPTIMISED(20000, "_ZN3geo5scaleEi")));

	cr_assert_eq(rows_count(rows), 1);
	assert_ns(microseconds_of(rows, "geo::scale(int)"), 11111);
	cr_assert_eq(must_find_row(rows, "geo::scale(int)")->total.calls, 1);
	cr_assert(is_exact(&must_find_row(rows, "geo::scale(int)")->total, HAS_CALLS));
}

Test(chrome_subjects, overloads_are_never_merged)
{
	const struct rows *both = functions_of(
		TRACE(EMITTED(0, "f"), OPTIMISED(100, "_Z1fi"), OPTIMISED(200, "_Z1fd")));

	assert_ns(microseconds_of(both, "f(int)"), 100);
	assert_ns(microseconds_of(both, "f(double)"), 100);

	const struct rows *one_dropped =
		functions_of(TRACE(EMITTED(0, "f"), EMITTED(10, "f"), OPTIMISED(100, "_Z1fi")));

	assert_ns(microseconds_of(one_dropped, "f(int)"), 100);

	const struct rows *beside_c = functions_of(TRACE(
		PARSED(0, "f"), EMITTED(10, "f"), OPTIMISED(100, "f"), OPTIMISED(200, "_Z1fd")));

	assert_ns(microseconds_of(beside_c, "f"), 100);
}

Test(chrome_subjects, a_name_in_a_header_joins_only_if_nothing_was_dropped)
{
#define IN_HEADER PARSED(1, "size"), DETAILED(0, 5, "Source", "a.h"), OPTIMISED(10, "_ZN1A4sizeEv")
	assert_ns(microseconds_of(functions_of(TRACE(IN_HEADER)), "A::size()"), 100);
	assert_ns(microseconds_of(functions_of(TRACE(IN_HEADER, NOTHING_DROPPED)), "A::size()"),
		  101);
}

Test(chrome_subjects, modules_cycles_and_declarations_are_no_functions)
{
	const struct rows *rows = functions_of(TRACE(
		DETAILED(0, 1, "GlobalOptPass", "a.c"), DETAILED(1, 1, "GlobalOptPass", "[module]"),
		DETAILED(2, 1, "InlinerPass", "(_Z1fv, _Z1gv)"),
		DETAILED(3, 1, "LICMPass", "<unnamed loop>"),
		DETAILED(4, 1, "TargetIRAnalysis", "printf"), DETAILED(5, 1, "ParseClass", "stat"),
		EVENT(1, "X", 6, "RenderPass", ",\"dur\":1,\"args\":{\"name\":\"sky\"}") "},",
		OPTIMISED(10, "stat")));

	cr_assert_eq(rows_count(rows), 2);
	assert_ns(microseconds_of(rows, "[outside functions]"), 7);
}

Test(chrome_subjects, a_machine_pass_has_its_own_name_and_its_function)
{
	struct trace *trace = log_of(TRACE(DETAILED(5, 7, "RunPass", "Greedy"), OPTIMISED(0, "f")));
	const struct scope scope = { { { .label = label_get(LABEL_FUNCTION, "f") } },
				     .term_count = 1 };
	const struct rows *rows =
		must_query(trace, &(struct query){ .by = LABEL_TIMER, .scope = scope });

	assert_ns(microseconds_of(rows, "Greedy"), 7);
	cr_assert_eq(must_find_row(rows, "OptFunction")->total.calls, 1);
	cr_assert_null(find_row(rows, "RunPass"));
}

Test(chrome_subjects, headers_and_templates_count_each_use)
{
	struct trace *trace = log_of(TRACE(DETAILED(1, 2, "Source", "/usr/lib/../include/./b.h"),
					   DETAILED(0, 5, "Source", "./a.h"),
					   DETAILED(5, 4, "Source", "/usr/include/b.h"),
					   DETAILED(11, 3, "InstantiateClass", "V<int>"),
					   DETAILED(10, 8, "InstantiateFunction", "f<int>")));
	const struct rows *chains =
		must_query(trace, &(struct query){ .by = LABEL_HEADER, .nested = true });
	const struct row *header = must_find_row(rows_by(trace, LABEL_HEADER), "/usr/include/b.h");

	assert_ns(microseconds_of(chains, "a.h > /usr/include/b.h"), 2);
	assert_ns(header->total.elapsed, 6 * US);
	cr_assert_eq(header->total.calls, 2);
	assert_ns(must_find_row(rows_by(trace, LABEL_TEMPLATE), "f<int>")->self.elapsed, 5 * US);
	assert_ns(microseconds_of(rows_by(trace, LABEL_TEMPLATE), "V<int>"), 3);
}

Test(chrome_subjects, real_names_join_in_old_and_new_clang)
{
	static const char *const files[] = { "real/clang14-O1-names-granularity0.time-trace.json",
					     "real/clang22-O1-names-granularity0.time-trace.json" };

	for (size_t i = 0; i < COUNT_OF(files); i++) {
		const struct rows *rows = functions_of(sample(files[i]));
		size_t symbols = 0;

		for (uint32_t j = 0; j < rows_count(rows); j++) {
			const char *name = label_name(rows_at(rows, j)->key.label);

			symbols += starts_with(name, "_Z");
			/* Only the overloads have nothing to join. */
			if (!starts_with(name, "_Z"))
				assert_contains("[outside functions] geo::scale", name);
		}
		cr_assert_eq(symbols, 8);
	}
}

static bool agree(const char *left, const char *right)
{
	return signature_of(left).whole == signature_of(right).whole;
}

Test(chrome_subjects, spellings_agree_only_where_they_mean_the_same)
{
	cr_assert(agree("std::basic_string<char>::size",
			"std::__cxx11::basic_string<char, std::char_traits<char>, "
			"std::allocator<char> >::size"));
	cr_assert(agree("get<1UL, const A<int> *>", "get<1ul, A<int> const*>"));
	cr_assert(agree("A::operator<<<char[3]>", "A::operator<< <char [3]>"));
	cr_assert(agree("std::_Rb_tree<A>::f", "std::_Rb_tree<A, std::allocator<A> >::f"));
	cr_assert(agree("index", "index[abi:cxx11]"));
	cr_assert(agree("run<(lambda at a.cpp:9:35)>", "run<f(int)::'lambda0'(int)>"));
	cr_assert(agree("run<(lambda at a.cpp:9:35)>", "run<f::<lambda_1>>"));
	cr_assert_not(agree("f<const int *>", "f<int *const>"));
	cr_assert_not(agree("pair<const A, B>::f", "pair<A, const B>::f"));
	cr_assert_not(agree("Head<1, std::less<A>>::f", "Head<1, std::less<B>>::f"));
	cr_assert_not(agree("std::set<int>::f", "std::set<int, std::less<void>>::f"));
	cr_assert_not(agree("A::A", "A::~A"));
}
