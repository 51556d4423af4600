#include "common/names/family.h"

#include <criterion/criterion.h>

#include "tests/support/fixture.h"
#include "tests/support/shell.h"

Test(family, arguments_become_a_dollar)
{
	static const char *const cases[][2] = {
		{ "main", "main" },
		{ "std::vector<std::pair<int, A<B>>>::push_back", "std::vector<$>::push_back" },
		{ "A<int>::f<char, B<1> >", "A<$>::f<$>" },
		{ "std::__cxx11::basic_string<char>::str[abi:cxx11]", "std::basic_string<$>::str" },
		{ "A<int>::operator<", "A<$>::operator<" },
		{ "A<int>::operator<<", "A<$>::operator<<" },
		{ "A<int>::operator<<=", "A<$>::operator<<=" },
		{ "A<int>::operator->", "A<$>::operator->" },
		{ "A<int>::operator>>", "A<$>::operator>>" },
		{ "operator<=><int>", "operator<=><$>" },
		{ "operator<=<int>", "operator<=<$>" },
		{ "operator><int>", "operator><$>" },
		{ "operator<<char>", "operator< <$>" },
		{ "operator< <char>", "operator< <$>" },
		{ "operator<<(anonymous namespace)::A>", "operator< <$>" },
		{ "operator<<<char[3]>", "operator<< <$>" },
		{ "operator<< <char [3]>", "operator<< <$>" },
		{ "operator()<int>", "operator()<$>" },
		{ "A::operator B<int>", "A::operator B<$>" },
		{ "cooperator<int>", "cooperator<$>" },
		{ "A<&B::operator->, (1 > 2), '>'>::f", "A<$>::f" },
		{ "A<auto (int) -> B>::f", "A<$>::f" },
		{ "apply<(lambda at a>b.cpp:9:35)>", "apply<$>" },
		{ "f(int)::{lambda(A<int>)#2}::operator()", "f(int)::(lambda)::operator()" },
		{ "f(int)::$_12::operator()", "f(int)::(lambda)::operator()" },
		{ "f(int)::(anonymous class)::operator()", "f(int)::(lambda)::operator()" },
		{ "f(int)::<lambda(int)>", "f(int)::(lambda)" },
		{ "<T as Trait<U>>::f", "<T as Trait<$>>::f" },
		{ "A<", "A<$>" },
		{ "a>b", "a>b" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		cr_assert_str_eq(keep(family_name(cases[i][0])), cases[i][1], "%s gives %s",
				 cases[i][0], family_name(cases[i][0]));
}

Test(family, a_query_counts_nested_instances_once)
{
	struct trace *trace = fixture_trace("unit a.cpp\n"
					    "  template:V<V<int>> e=1\n"
					    "    template:V<int> e=2\n"
					    "  fn:_Z1fIiEvT_ e=4\n"
					    "  fn:_Z1fIcEvT_.cold e=8\n"
					    "  fn:f<long> e=16\n"
					    "  header:a<b>.h e=32\n");
	struct query query = { .by = LABEL_TEMPLATE, .relabel = family_relabel };
	const struct row *row = must_find_row(must_query(trace, &query), "V<$>");

	cr_assert_eq(row->total.elapsed, 3 * MS);
	cr_assert_eq(row->total.calls, 2);
	query.by = LABEL_FUNCTION;
	cr_assert_eq(must_find_row(must_query(trace, &query), "f<$>")->total.elapsed, 28 * MS);
	query.by = LABEL_HEADER;
	must_find_row(must_query(trace, &query), "a<b>.h");
}
