/* What is recorded: paths, subjects, units, counters, and the choice of what to keep. */
#include "tests/recorder/harness.h"

#include <setjmp.h>

#include "tests/support/random.h"

Test(call_tree, timers_nest_and_recursion_counts_once)
{
	record();
	start("a");
	start("b");
	start("a");
	work_compute(2 * MS);
	stop("a");
	stop("b");
	call("b");
	stop("a");

	struct trace *trace = finish_cleanly();
	const struct rows *tree = tree_of(trace), *flat = rows_by(trace, LABEL_TIMER);

	assert_calls(tree, "a > b", 2);
	assert_calls(tree, "a > b > a", 1);
	assert_calls(flat, "a", 2);
	cr_assert_eq(total_of(flat, "a")->elapsed, total_of(tree, "a")->elapsed);
	cr_assert_str_eq(label_name(trace_unit(trace, 0)->name), "[unnamed]");
}

/* A full tree is written at the first start or stop after its last node was made. */
Test(call_tree, writing_a_full_tree_is_not_charged_to_the_open_timer)
{
	const ptrec_timer empty = timer("empty");
	ptrec_timer outer[20000];

	for (size_t i = 0; i < COUNT_OF(outer); i++)
		outer[i] = timer(keep(xasprintf("%zu", i)));
	record();
	for (size_t i = 0; i < COUNT_OF(outer); i++) {
		ptrec_start(outer[i]);
		ptrec_start(empty);
		ptrec_stop(empty);
		ptrec_stop(outer[i]);
	}

	struct trace *trace = finish_cleanly();
	const struct rows *rows = rows_by(trace, LABEL_TIMER);

	cr_assert_gt(total_of(rows, "[outside timers]")->cpu, 2 * total_of(rows, "empty")->cpu);
}

Test(call_tree, names_give_one_timer_and_groups_tell_them_apart)
{
	ptrec_timer timers[3000];

	for (int round = 0; round < 2; round++) {
		for (size_t i = 0; i < COUNT_OF(timers); i++) {
			const ptrec_timer got = timer(keep(xasprintf("pass %zu", i)));

			cr_assert(round == 0 ? i == 0 || got > timers[i - 1] : got == timers[i]);
			timers[i] = got;
		}
	}
	cr_assert_neq(ptrec_timer_get("front", "scan"), ptrec_timer_get("back", "scan"));
	cr_assert_neq(timer("scan"), ptrec_counter_get("scan"));
	cr_assert_eq(ptrec_timer_get("", "scan"), timer("scan"));
	record();
	call("pass 2999");
	{
		PTREC_SCOPE("front", "scan");
	}

	struct trace *trace = finish_cleanly();

	assert_calls(tree_of(trace), "pass 2999", 1);
	must_find_row(rows_by(trace, LABEL_GROUP), "front");
}

Test(call_tree, stopping_an_outer_timer_leaves_the_inner_running)
{
	record();
	start("first");
	start("second");
	stop("first");
	work_sleep(5 * MS);
	stop("second");

	struct trace *trace = finish_cleanly();

	assert_calls(rows_by(trace, LABEL_TIMER), "second", 1);
	cr_assert_geq(total_of(tree_of(trace), "second")->elapsed, 5 * MS);
}

Test(call_tree, a_switch_leaves_no_gap)
{
	cr_assert_eq(ptrec_set("clock", "exact"), 0);
	record();
	start("parent");
	start("a");

	const int64_t before = ptrec_read(timer("parent"), PTREC_IN_PROCESS).self.elapsed_ns;

	ptrec_switch(timer("a"), timer("b"));
	cr_assert_eq(ptrec_read(timer("parent"), PTREC_IN_PROCESS).self.elapsed_ns, before);
	ptrec_unwind(0);
	assert_calls(tree_of(finish_cleanly()), "parent > b", 1);
}

Test(call_tree, a_function_compiled_twice_is_one_row_whose_timers_add_up)
{
	record();
	for (int i = 0; i < 2; i++) {
		start(i == 0 ? "parse" : "emit");
		ptrec_function_begin("f");
		call("work");
		ptrec_count(ptrec_counter_get("size"), 20 + i);
		ptrec_memory(i == 0 ? 100 : -30);
		ptrec_function_end();
		ptrec_unwind(0);
	}

	struct trace *trace = finish_cleanly();
	const struct rows *functions = rows_by(trace, LABEL_FUNCTION);
	const struct rows *timers = tree_in(trace, LABEL_FUNCTION, "f");

	assert_calls(functions, "f", 2);
	cr_assert_eq(counter_of(functions, "f", "size"), 41);
	cr_assert_eq(total_of(functions, "f")->memory, 70);
	assert_rows_add_up(timers);
	cr_assert_eq(rows_total(timers)->elapsed, total_of(functions, "f")->elapsed);
}

Test(call_tree, a_handle_is_renamed_after_its_time_was_written_and_outlives_a_recording)
{
	ptrec_subject *subject = ptrec_subject_new(PTREC_KIND_FUNCTION, "early");

	for (int i = 0; i < 2; i++) {
		record();
		ptrec_unit_begin("a.c");
		ptrec_subject_enter(subject);
		ptrec_subject_leave(subject);
		ptrec_subject_resume(subject);
		ptrec_subject_leave(subject);
		ptrec_unit_end();
		ptrec_subject_rename(subject, "late");

		const struct rows *functions = rows_by(finish_cleanly(), LABEL_FUNCTION);

		assert_calls(functions, "late", 1);
		cr_assert_null(find_row(functions, "early"));
	}
	ptrec_subject_free(subject);
}

Test(call_tree, a_unit_holds_its_wall_time_and_metadata)
{
	record();
	ptrec_meta("compiler", "test");
	ptrec_unit_begin("a.c");
	ptrec_unit_meta("flags", "-O2");
	work_sleep(3 * MS);
	call("pass");
	ptrec_add(timer("startup"), (struct ptrec_figures){ 9 * MS, 1 * MS, 4 * MS, 0 });
	ptrec_unit_end();

	struct trace *trace = finish_cleanly();
	const struct unit *unit = trace_unit(trace, 0);

	cr_assert_eq(trace_unit_count(trace), 1, "the gaps around units make no unit");
	cr_assert_eq(unit->whole.elapsed, rows_total(tree_of(trace))->elapsed);
	cr_assert_geq(unit->whole.elapsed, 12 * MS);
	cr_assert_eq(total_of(tree_of(trace), "startup")->system, 4 * MS);
	cr_assert_not(rows_total(tree_of(trace))->known & HAS_MEMORY);
	cr_assert_str_eq(unit_meta(unit, "compiler"), "test");
	cr_assert_str_eq(unit_meta(unit, "flags"), "-O2");
	assert_contains(unit_meta(unit, PT_META_CLOCK), "windowed");
	cr_assert_gt(atol(unit_meta(unit, PT_META_OVERHEAD)), 0);
}

Test(call_tree, a_timer_runs_on_across_units)
{
	record();
	start("driver");
	ptrec_unit_begin("a.c");
	call("pass");
	ptrec_unit_end();
	stop("driver");

	struct trace *trace = finish_cleanly();

	assert_calls(tree_of(trace), "driver", 1);
	assert_calls(tree_in(trace, LABEL_UNIT, "a.c"), "driver > pass", 1);
}

Test(call_tree, each_misuse_is_counted)
{
	char *huge = keep(xcalloc(3 << 20, 1));

	memset(huge, 'x', (3 << 20) - 1);
	record();
	stop("idle");
	stop("idle");
	ptrec_start(0);
	ptrec_start(123456);
	ptrec_stop(UINT32_MAX);
	ptrec_count(timer("idle"), 1);
	ptrec_function_end();
	ptrec_unit_end();
	ptrec_unit_begin(NULL);
	ptrec_function_begin(NULL);
	ptrec_unit_begin(huge);
	ptrec_function_begin(huge);
	ptrec_start(ptrec_timer_get(huge, huge));
	ptrec_meta(huge, NULL);

	struct trace *trace = finish();
	const char *const expected[] = { "not running, ignored: 2",
					 "value, ignored: 3",
					 "was not open, ignored: 1",
					 "no unit, ignored: 1",
					 "were NULL: 3",
					 "cut at 65536 bytes: 5",
					 "on their thread: 1",
					 "unit, thread or recording ended: 3",
					 "the recording ended: 1" };

	for (size_t i = 0; i < COUNT_OF(expected); i++)
		assert_contains(warnings_of(trace), expected[i]);
	huge[PTREC_MAX_NAME] = '\0';
	assert_calls(rows_by(trace, LABEL_FUNCTION), huge, 1);
}

Test(call_tree, starts_past_the_depth_limit_are_skipped_with_their_stops)
{
	const ptrec_timer deep = timer("deep");

	record();
	start("outer");
	for (int i = 0; i < PTREC_MAX_DEPTH + 500; i++)
		ptrec_start(deep);
	ptrec_function_begin("too deep");
	ptrec_function_end();
	for (int i = 0; i < PTREC_MAX_DEPTH + 500; i++)
		ptrec_stop(deep);
	call("after");
	stop("outer");

	struct trace *trace = finish();

	cr_assert_eq(trace_warnings(trace)->count, 1);
	assert_contains(warnings_of(trace), "depth of 16000, skipped: 502");
	assert_calls(rows_by(trace, LABEL_TIMER), "deep", PTREC_MAX_DEPTH - 1);
	assert_calls(tree_of(trace), "outer > after", 1);
}

static void jump_past_a_stop(jmp_buf target)
{
	PTREC_SCOPE(NULL, "jumped");
	longjmp(target, 1);
}

Test(call_tree, longjmp_past_a_stop_is_safe_and_can_be_unwound)
{
	static jmp_buf target;

	record();
	for (volatile int i = 0; i < 20000; i++) {
		start("outer");
		if (setjmp(target) == 0)
			jump_past_a_stop(target);
		stop("outer");
	}
	cr_assert_geq(ptrec_depth(), PTREC_MAX_DEPTH);
	ptrec_unwind(0);
	call("after");

	struct trace *trace = finish();

	assert_calls(tree_of(trace), "after", 1);
	assert_lacks(warnings_of(trace), "still open");
}

/* A naive stack gives the calls of each label, and the counts made while each timer was open. */
Test(call_tree, random_calls_give_the_figures_of_a_naive_model)
{
	enum {
		LABELS = 12,
		TIMERS = 9,
		STEPS = 300000
	};
	static const char *const names[LABELS] = { "a", "b", "c", "d", "e", "f",
						   "g", "h", "i", "x", "y", "z" };
	const ptrec_counter counter = ptrec_counter_get("n");
	int64_t calls[LABELS] = { 0 }, counts[LABELS] = { 0 }, open[LABELS] = { 0 }, depth = 0;
	ptrec_subject *subjects[LABELS] = { 0 };
	uint64_t seed = 3;

	for (int i = TIMERS; i < LABELS; i++)
		subjects[i] = ptrec_subject_new(PTREC_KIND_FUNCTION, names[i]);
	record();
	for (int step = 0; step < STEPS; step++) {
		const uint32_t label = random_below(&seed, LABELS);
		const int change = open[label] > 0 && random_below(&seed, 7) < depth ? -1 : 1;

		if (change > 0 && depth == 8)
			continue;
		if (label < TIMERS)
			(change > 0 ? start : stop)(names[label]);
		else
			(change > 0 ? ptrec_subject_enter : ptrec_subject_leave)(subjects[label]);
		calls[label] += change > 0;
		open[label] += change;
		depth += change;
		ptrec_count(counter, step);
		for (int i = 0; i < LABELS; i++)
			counts[i] += open[i] > 0 ? step : 0;
	}
	ptrec_unwind(0);

	struct trace *trace = finish_cleanly();
	const struct rows *timers = rows_by(trace, LABEL_TIMER);
	const struct rows *functions = rows_by(trace, LABEL_FUNCTION);

	for (int i = 0; i < LABELS; i++) {
		assert_calls(i < TIMERS ? timers : functions, names[i], calls[i]);
		cr_assert_eq(counter_of(i < TIMERS ? timers : functions, names[i], "n"), counts[i]);
		ptrec_subject_free(subjects[i]);
	}
}
