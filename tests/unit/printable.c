#include "tui/text/printable.h"

#include <criterion/criterion.h>
#include <locale.h>

#include "tests/support/random.h"
#include "tests/support/shell.h"
#include "tui/text/shorten.h"

#define PUSH_BACK "std::vector<std::pair<int, long>, std::allocator<Node> >::push_back(Node const&)"

static void use_utf8(void)
{
	cr_assert_not_null(setlocale(LC_CTYPE, "C.UTF-8"));
}

static void check(char *text, const char *expected)
{
	cr_assert_str_eq(keep(text), expected, "got %s, not %s", text, expected);
}

Test(printable, spells_out_what_could_steer_a_terminal, .init = use_utf8)
{
	check(printable("a\x1b[2J\n\t\x7f"), "a\\x1b[2J\\n\\t\\x7f");
	check(printable("\xc2\x9b"), "\\u009b");
	check(printable("\x9b"), "\\x9b");
	check(printable("x\xe2\x80\xae\xe2\x81\xa6"), "x\\u202e\\u2066");
	check(printable("größe 関数"), "größe 関数");
}

Test(printable, spells_out_each_kind_of_invalid_utf8, .init = use_utf8)
{
	check(printable("\xc0\x9b"), "\\xc0\\x9b");
	check(printable("\xed\xa0\x80"), "\\xed\\xa0\\x80");
	check(printable("\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80");
	check(printable("\xe9\x96"), "\\xe9\\x96");
}

Test(printable, is_ascii_outside_a_utf8_locale_except_in_files)
{
	check(printable("ö関😀"), "\\u00f6\\u95a2\\U0001f600");
	check(printable_fit("abcdefghij", 7, CUT_END), "abcd...");
	check(printable_in_file("ö\x1b"), "ö\\x1b");
}

Test(printable, measures_wide_and_combining_characters, .init = use_utf8)
{
	cr_assert_eq(printable_width("関数e\u0301"), 5);
	cr_assert_eq(printable_prefix("関数", 3), strlen("関"));
	cr_assert_eq(printable_prefix("e\u0301x", 1), strlen("e\u0301"));
	cr_assert_str_eq(printable_suffix("e\u0301x", 1), "x");
	check(printable("\u0301x"), "\\u0301x");
}

Test(printable, cuts_where_it_is_asked, .init = use_utf8)
{
	check(printable_fit("src/lib/a.c", 11, CUT_START), "src/lib/a.c");
	check(printable_fit("src/lib/a.c", 5, CUT_START), "…/a.c");
	check(printable_fit("src/lib/a.c", 7, CUT_MIDDLE), "src…a.c");
	check(printable_fit("関数関数", 6, CUT_END), "関数…");
	check(printable_fit("abc", 0, CUT_END), "");
}

Test(name, loses_arguments_then_parameters_then_scopes, .init = use_utf8)
{
	check(shorten_symbol(PUSH_BACK, 80), PUSH_BACK);
	check(shorten_symbol(PUSH_BACK, 79),
	      "std::vector<std::pair<…>, std::allocator<…> >::push_back(Node const&)");
	check(shorten_symbol(PUSH_BACK, 40), "std::vector<…>::push_back(Node const&)");
	check(shorten_symbol(PUSH_BACK, 30), "std::vector<…>::push_back(…)");
	check(shorten_symbol(PUSH_BACK, 27), "…::vector<…>::push_back(…)");
	check(shorten_symbol(PUSH_BACK, 15), "…::push_back(…)");
	check(shorten_symbol(PUSH_BACK, 10), "push_back…");
}

Test(name, operators_and_odd_scopes_are_no_brackets, .init = use_utf8)
{
	check(shorten_symbol("Out<char>& operator<< <char>(Out<char>&, int)", 28),
	      "Out<…>& operator<< <…>(…)");
	check(shorten_symbol("Box<Value>::operator->() const", 27), "Box<…>::operator->() const");
	check(shorten_symbol("Call<Value>::operator()(Value const&)", 22),
	      "Call<…>::operator()(…)");
	check(shorten_symbol("(anonymous namespace)::walk(Node const*)", 30),
	      "(anonymous namespace)::walk(…)");
	check(shorten_symbol("Check<(1 < 2), (3 > 4)>::run()", 20), "Check<…>::run()");
	check(shorten_symbol("Holder::operator std::string() const", 33),
	      "…::operator std::string() const");
}

Test(name, a_path_keeps_its_end_and_a_symbol_is_demangled, .init = use_utf8)
{
	check(shorten_label(label_get(LABEL_HEADER, "/src/app/include/v2/vector"), 14),
	      "…/v2/vector");
	check(shorten_label(label_get(LABEL_FUNCTION, "_ZN2ns3runEi"), SHORTEN_NO_LIMIT),
	      "ns::run(int)");
}

static void check_random_names(void)
{
	static const char *const pieces[] = {
		"<",  ">",    "(",	  ")",	"::", " ",    "name",
		"関", "\x1b", "operator", "->", "{",  "\xff", "\u0301"
	};
	uint64_t seed = 7;

	for (int round = 0; round < 5000; round++) {
		char raw[512] = "", *end = raw;

		for (uint32_t count = random_below(&seed, 50); count > 0; count--)
			end = stpcpy(end, pieces[random_below(&seed, COUNT_OF(pieces))]);

		const size_t width = random_below(&seed, 60);
		char *safe = printable(raw), *fitted = shorten_symbol(safe, width);

		cr_assert_leq(printable_width(fitted), width, "%s", safe);
		cr_assert_str_eq(keep(printable_in_file(fitted)), fitted);
		free(fitted);
		free(safe);
	}
}

Test(name, any_name_fits_any_width)
{
	check_random_names();
	use_utf8();
	check_random_names();
}

Test(name, a_megabyte_of_nesting_is_no_trouble, .init = use_utf8)
{
	const size_t depth = PT_MAX_STRING / 2;
	char *name = keep(xcalloc(2 * depth + 8, 1));

	name[0] = 'f';
	memset(name + 1, '<', depth);
	memset(name + 1 + depth, '>', depth);
	check(shorten_symbol(name, 8), "f<<<…>>>");
}

Test(name, a_system_header_has_both_its_brackets_or_neither)
{
	const label_id label = label_get(LABEL_FUNCTION, "a_name_of_twenty_one_");
	const char *place = "<bits/unique_ptr.h>:269";

	cr_assert_str_eq(keep(shorten_place(place, label, 60)), place);
	cr_assert_str_eq(keep(shorten_place(place, label, 45)), "bits/unique_ptr.h:269");
	cr_assert_str_eq(keep(shorten_place(place, label, 37)), "unique_ptr.h:269");
}
