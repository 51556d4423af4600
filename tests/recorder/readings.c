/* Reading, clearing and printing while the recording goes on. */
#include "tests/recorder/harness.h"

#include "tests/recorder/faults.h"

static struct ptrec_reading reading_of(const char *name, enum ptrec_extent extent)
{
	return ptrec_read(timer(name), extent);
}

static void add(const char *group, const char *name, int64_t ms)
{
	ptrec_add(ptrec_timer_get(group, name), (struct ptrec_figures){ ms * MS, ms * MS, 0, 0 });
}

static const char *printed(enum ptrec_extent extent, const char *group, unsigned flags)
{
	char *text;
	size_t length;
	FILE *stream = open_memstream(&text, &length);

	cr_assert_eq(group ? ptrec_print_group(stream, group, flags)
			   : ptrec_print(stream, extent, flags),
		     0);
	fclose(stream);
	return keep(text);
}

Test(readings, a_running_timer_is_read_and_recursion_counts_once)
{
	cr_assert_eq(reading_of("a", PTREC_IN_PROCESS).calls, 0);
	record();
	start("a");
	start("a");
	add(NULL, "inner", 50000);
	work_sleep(2 * MS);
	faults.writes = 0;

	const struct ptrec_reading reading = reading_of("a", PTREC_IN_PROCESS);

	cr_assert_eq(faults.writes, 0);
	cr_assert_eq(reading.calls, 2);
	cr_assert_geq(reading.self.elapsed_ns, 2 * MS);
	cr_assert_eq(reading.total.elapsed_ns, reading.self.elapsed_ns + 50000 * MS);
	cr_assert_eq(reading.total.user_ns, reading.self.user_ns + 50000 * MS);
}

Test(readings, figures_roll_up_from_function_to_unit_to_process)
{
	record();
	for (int i = 1; i <= 4; i++) {
		if (i % 2 == 1)
			ptrec_unit_begin("unit");
		ptrec_function_begin("again");
		add(NULL, "pass", i);
		for (int many = 0; many < 500; many++) /* so that it is flushed half way */
			call(keep(xasprintf("filler %d", many)));
		add(NULL, "pass", i);
		cr_assert_eq(reading_of("pass", PTREC_IN_FUNCTION).total.elapsed_ns, 2 * MS * i);
		ptrec_function_end();
		if (i == 2)
			ptrec_unit_end();
	}
	cr_assert_eq(reading_of("pass", PTREC_IN_FUNCTION).calls, 0);
	cr_assert_eq(reading_of("pass", PTREC_IN_UNIT).total.elapsed_ns, 14 * MS);
	cr_assert_eq(reading_of("pass", PTREC_IN_PROCESS).total.elapsed_ns, 20 * MS);
	ptrec_unit_end();
	cr_assert_eq(total_of(tree_of(finish_cleanly()), "pass")->elapsed, 20 * MS);
}

Test(readings, a_clear_spares_other_timers_and_the_trace)
{
	record();
	start("outer");
	start("middle");
	add("g", "inner", 7);
	ptrec_unwind(0);

	const int64_t outer = reading_of("outer", PTREC_IN_PROCESS).total.elapsed_ns;
	const ptrec_timer inner = ptrec_timer_get("g", "inner");

	ptrec_clear(timer("middle"));
	cr_assert_eq(reading_of("middle", PTREC_IN_PROCESS).total.elapsed_ns, 0);
	cr_assert_eq(ptrec_read(inner, PTREC_IN_PROCESS).total.elapsed_ns, 7 * MS);
	ptrec_clear_group("g");
	cr_assert_eq(ptrec_read(inner, PTREC_IN_PROCESS).calls, 0);
	cr_assert_eq(reading_of("outer", PTREC_IN_PROCESS).total.elapsed_ns, outer);
	ptrec_clear_all();
	cr_assert_eq(reading_of("outer", PTREC_IN_PROCESS).calls, 0);
	cr_assert_eq(total_of(tree_of(finish_cleanly()), "outer")->elapsed, outer);
}

Test(readings, reports_show_paths_names_groups_and_counters)
{
	record();
	start("outer");
	add("back", "emit\033", 1500);
	stop("outer");
	add("back", "emit\033", 500);
	add("front", "parse", 250);
	ptrec_count(ptrec_counter_get("spills"), 42);

	const char *tree = printed(PTREC_IN_UNIT, NULL, 0);
	const char *flat = printed(PTREC_IN_PROCESS, NULL, PTREC_PRINT_FLAT);
	const char *group = printed(PTREC_IN_PROCESS, "back", PTREC_PRINT_RESET);

	assert_contains(tree, "    1.500000    1.500000    0.000000    1.500000 ");
	assert_contains(tree, " 1    emit?\n");
	assert_contains(tree, " 42  spills\n");
	assert_contains(flat, "    2.000000    2.000000    0.000000    2.000000 ");
	assert_contains(flat, " 2  back/emit?\n");
	assert_contains(flat, "estimate of its own cost");
	assert_contains(group, "Group back\n");
	assert_lacks(group, "parse");

	const char *rest = printed(PTREC_IN_PROCESS, NULL, PTREC_PRINT_GROUPS | PTREC_PRINT_RESET);

	assert_contains(rest, "Group front\n");
	assert_lacks(rest, "emit");
	assert_lacks(printed(PTREC_IN_PROCESS, NULL, 0), "parse");
	cr_assert(ptrec_print(stderr, PTREC_IN_UNIT, PTREC_PRINT_RESET) == -1 && errno == EINVAL);
}

Test(readings, variables_ask_for_reports_after_functions_units_and_the_close)
{
	sh_ok("PTREC_OUT=/dev/null PTREC_REPORT=function,unit,close PTREC_REPORT_LAYOUT=groups "
	      "PTREC_REPORT_FILE=report toycc -j1 \"$ROOT/recorder/examples/sample.toy\"");

	const char *report = read_file(scratch_path("report"), NULL);

	assert_contains(report, "=== Function #3 majority ===\nGroup back end\n");
	assert_contains(report, "sample.toy ===\n");
	assert_contains(report, "=== All units ===\n");
}

Test(readings, printing_to_a_closed_pipe_is_an_error_and_no_signal)
{
	int ends[2];

	signal(SIGPIPE, SIG_DFL);
	cr_assert_eq(pipe(ends), 0);
	close(ends[0]);
	record();
	cr_assert(ptrec_print(keep(fdopen(ends[1], "w")), PTREC_IN_PROCESS, 0) == -1 &&
		  errno == EPIPE);
}
