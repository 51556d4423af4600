#include <criterion/criterion.h>
#include <stdio.h>

#include "common/base/parallel.h"
#include "common/names/label.h"
#include "tests/support/shell.h"

#define NAME_COUNT 50000

static const char *shown(const char *symbol)
{
	return label_display(label_get(LABEL_FUNCTION, symbol));
}

Test(label, kind_and_group_are_part_of_a_label)
{
	cr_assert_eq(label_timer(NULL, "ira"), label_timer("", "ira"));
	cr_assert_neq(label_timer("rtl", "ira"), label_timer(NULL, "ira"));
	cr_assert_neq(label_get(LABEL_FUNCTION, "ira"), label_timer(NULL, "ira"));
	cr_assert_eq(label_intern(LABEL_UNIT, LABEL_NONE, "a.c\0junk", 8),
		     label_get(LABEL_UNIT, "a.c"));
}

Test(label, symbols_are_demangled)
{
	cr_assert_str_eq(shown("_ZN3geo5scaleEi"), "geo::scale(int)");
	cr_assert_str_eq(shown("_Z1fi.constprop.0"), "f(int) [clone .constprop.0]");
	cr_assert_str_eq(shown("_ZN4core3fmt5write17h0123456789abcdefE"), "core::fmt::write");
	cr_assert_str_eq(shown("_RNvCs1234_5tally4main"), "tally::main");
	cr_assert_str_eq(shown("__solver_MOD_step"), "solver::step");
	cr_assert_str_eq(shown("_Znonsense"), "_Znonsense");
	cr_assert_str_eq(shown("i"), "i", "a C name that is also a mangled type");
}

Test(label, a_symbol_over_1024_bytes_is_demangled)
{
	const char *symbol = "_ZN";

	for (int i = 0; i < 300; i++)
		symbol = keep(xasprintf("%s5space", symbol));
	assert_contains(shown(keep(xasprintf("%s4leafEv", symbol))), "space::space::leaf()");
}

Test(label, a_symbol_that_would_expand_without_end_stays_raw)
{
	const char *symbol = "_Z1f1P1AIS_S_E";

	for (const char *digit = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *digit != '\0'; digit++)
		symbol = keep(xasprintf("%sS0_IS%c_S%c_E", symbol, *digit, *digit));
	cr_assert_str_eq(shown(symbol), symbol);
	assert_contains(shown("_Z1f1P1AIS_S_ES0_IS1_S1_E"), "A<A<P, P>, A<P, P> >");
}

static void intern_all(void *context, unsigned worker, size_t index)
{
	label_id(*ids)[NAME_COUNT] = context;
	char name[32];

	(void)worker;
	for (int i = 0; i < NAME_COUNT; i++) {
		snprintf(name, sizeof(name), "name%d", i);
		ids[index][i] = label_get(LABEL_FUNCTION, name);
	}
}

Test(label, threads_agree_on_ids)
{
	static label_id ids[4][NAME_COUNT];

	parallel_for(COUNT_OF(ids), intern_all, ids, NULL);
	for (size_t i = 1; i < COUNT_OF(ids); i++)
		cr_assert_arr_eq(ids[i], ids[0], sizeof(ids[0]));
	cr_assert_str_eq(label_name(ids[3][4321]), "name4321");
}
