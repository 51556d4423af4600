/* The options that choose what is recorded, and how options are set. */
#include "tests/recorder/harness.h"

/* The functions, out of f1 to f5 and g::h, whose timers were kept. */
static const char *in_focus(const char *focus)
{
	static const char *const names[] = { "f1", "f2", "f3", "f4", "f5", "g::h(int, int)" };
	char *kept = keep(xcalloc(COUNT_OF(names) + 1, 1));

	setenv("PTREC_FOCUS", focus, 1);
	record();
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		PTREC_FUNCTION(names[i]);
		start("pass");
		ptrec_count(ptrec_counter_get("size"), 5);
		work_sleep(100 * US);
		stop("pass");
	}

	struct trace *trace = finish_cleanly();
	const struct rows *functions = rows_by(trace, LABEL_FUNCTION);

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		cr_assert_geq(total_of(functions, names[i])->elapsed, 100 * US);
		cr_assert_eq(counter_of(functions, names[i], "size"), 5);
		if (find_row(tree_in(trace, LABEL_FUNCTION, names[i]), "pass") != NULL)
			kept[strlen(kept)] = (char)('1' + i);
	}
	return kept;
}

Test(options, focus_takes_names_globs_numbers_and_exclusions)
{
	static const char *const cases[][2] = {
		{ "f2", "2" },	   { "f?,-f3", "1245" },
		{ "2:4", "23" },   { ":3, 5:", "1256" },
		{ "-2:5", "156" }, { "4", "4" },
		{ "~f*,:", "6" },  { "g::h(int, int),1", "16" },
		{ "f", "" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		cr_assert_str_eq(in_focus(cases[i][0]), cases[i][1], "%s", cases[i][0]);
}

/* The initials of the timers that were kept. */
static const char *filtered(const char *filter)
{
	static const char *const names[] = { "back", "alloc", "scan", "front" };
	char *kept = keep(xcalloc(COUNT_OF(names) + 1, 1));

	cr_assert_eq(ptrec_set("filter", filter), 0);
	record();
	start("back");
	start("alloc");
	{
		PTREC_SCOPE("small", "scan");
		work_sleep(MS);
	}
	ptrec_unwind(0);
	call("front");

	const struct rows *rows = rows_by(finish_cleanly(), LABEL_TIMER);

	cr_assert_geq(rows_total(rows)->elapsed, MS, "no time is lost");
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (find_row(rows, names[i]) != NULL)
			kept[strlen(kept)] = names[i][0];
	return kept;
}

Test(options, the_last_term_of_a_filter_that_matches_wins)
{
	static const char *const cases[][2] = {
		{ "alloc", "as" },    { "~alloc", "bf" }, { "back,~alloc,scan", "bs" },
		{ "*.alloc", "a" },   { "k.a", "as" },	  { "small/*", "s" },
		{ "*,~b???", "asf" }, { "nothing", "" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		cr_assert_str_eq(filtered(cases[i][0]), cases[i][1], "%s", cases[i][0]);
}

Test(options, a_call_beats_a_variable_and_bad_values_are_told)
{
	setenv("PTREC_CLOCK", "portable", 1);
	setenv("PTREC_REPORT", "often", 1);
	cr_assert(ptrec_set("clock", "quick") == -1 && errno == EINVAL);
	cr_assert(ptrec_set(NULL, "exact") == -1 && errno == EINVAL);
	cr_assert_eq(ptrec_set("clock", "exact"), 0);
	record();
	cr_assert(ptrec_set("clock", NULL) == -1 && errno == EBUSY);
	call("pass");

	struct trace *trace = finish();

	assert_contains(unit_meta(trace_unit(trace, 0), PT_META_CLOCK), "exact");
	assert_contains(warnings_of(trace), "PTREC_REPORT=often was ignored");
}
