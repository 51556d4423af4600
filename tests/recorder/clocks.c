/* Known work lands in the right clock of the right timer. The bounds hold on a loaded machine. */
#include "tests/recorder/harness.h"

#include <sys/mman.h>

#include "tests/recorder/faults.h"

/* Returns the CPU time that it took. */
static int64_t timed(const char *name, void (*work)(int64_t), int64_t ns)
{
	start(name);

	const int64_t before = work_cpu_ns();

	work(ns);

	const int64_t spent = work_cpu_ns() - before;

	stop(name);
	return spent;
}

static struct trace *check_three_kinds_of_work(bool with_ticks)
{
	record();

	const int64_t computed = timed("compute", work_compute, 150 * MS);
	const int64_t read = timed("read", work_read, 150 * MS);

	timed("sleep", work_sleep, 50 * MS);

	struct trace *trace = finish_cleanly();
	const struct rows *rows = tree_of(trace);

	assert_between(total_of(rows, "compute")->cpu, computed * 9 / 10, computed * 11 / 10);
	assert_between(total_of(rows, "read")->cpu, read * 9 / 10, read * 11 / 10);
	cr_assert_geq(total_of(rows, "sleep")->elapsed, 50 * MS);
	cr_assert_lt(total_of(rows, "sleep")->cpu, 15 * MS);
	cr_assert_gt(total_of(rows, "compute")->user, computed * (with_ticks ? 7 : 5) / 10);
	cr_assert_gt(total_of(rows, "read")->system, read * (with_ticks ? 7 : 3) / 10);
	return trace;
}

static const char *method_of(const struct trace *trace)
{
	return unit_meta(trace_unit(trace, 0), PT_META_CLOCK);
}

Test(clocks, windowed)
{
	check_three_kinds_of_work(true);
}

Test(clocks, exact)
{
	setenv("PTREC_CLOCK", "exact", 1);
	assert_contains(method_of(check_three_kinds_of_work(true)), "exact");
}

Test(clocks, portable)
{
	setenv("PTREC_CLOCK", "portable", 1);
	cr_assert_str_eq(
		method_of(check_three_kinds_of_work(false)),
		"portable: elapsed by CLOCK_MONOTONIC, CPU by thread clock, split by getrusage");
}

Test(clocks, refused_tick_clocks_fall_back_on_getrusage)
{
	faults.no_tick_clocks = faults.no_barriers = true;
	assert_contains(method_of(check_three_kinds_of_work(false)), "split by getrusage");
}

Test(clocks, a_refused_thread_clock_falls_back_on_getrusage)
{
	work_calibrate();
	faults.no_tick_clocks = faults.no_thread_clock = true;
	record();
	timed("compute", work_compute, 100 * MS);

	struct trace *trace = finish_cleanly();

	assert_contains(method_of(trace), "CPU by getrusage");
	assert_between(total_of(tree_of(trace), "compute")->cpu, 30 * MS, 300 * MS);
}

Test(clocks, cpu_time_that_cannot_be_read_is_unknown)
{
	work_calibrate();
	faults.no_tick_clocks = faults.no_thread_clock = faults.no_usage = true;
	record();
	timed("sleep", work_sleep, MS);
	cr_assert_eq(total_of(tree_of(finish_cleanly()), "sleep")->known, HAS_CALLS | HAS_ELAPSED);
}

Test(clocks, short_work_between_waits_keeps_its_cpu_time)
{
	int64_t computed = 0;

	record();
	for (int i = 0; i < 200; i++) {
		computed += timed("compute", work_compute, 60 * US);
		timed("sleep", work_sleep, MS);
	}
	assert_between(total_of(tree_of(finish_cleanly()), "compute")->cpu, computed * 8 / 10,
		       computed * 15 / 10);
}

Test(clocks, short_spells_land_in_their_own_clocks_and_add_up_to_the_thread)
{
	record();

	const int64_t before = work_cpu_ns();

	for (int i = 0; i < 1500; i++) {
		PTREC_FUNCTION(keep(xasprintf("f%d", i)));
		timed("compute", work_compute, 200 * US);
		timed("read", work_read, 200 * US);
	}

	const int64_t spent = work_cpu_ns() - before;
	const struct rows *rows = tree_of(finish_cleanly());

	cr_assert_gt(total_of(rows, "compute")->user, total_of(rows, "compute")->cpu * 7 / 10);
	cr_assert_gt(total_of(rows, "read")->system, total_of(rows, "read")->cpu * 7 / 10);
	assert_between(rows_total(rows)->user + rows_total(rows)->system, spent * 98 / 100,
		       spent * 102 / 100);
}

Test(clocks, pairs_make_few_system_calls_and_none_while_off)
{
	enum {
		PAIRS = 200000
	};
	const ptrec_timer pass = timer("pass");

	for (int on = 0; on < 2; on++) {
		if (on)
			record();
		faults.system_calls = faults.writes = 0;
		for (int i = 0; i < PAIRS; i++) {
			(ptrec_start)(pass);
			(ptrec_stop)(pass);
		}
		cr_assert_leq(faults.system_calls + faults.writes, on ? PAIRS / 10 : 0);
	}
	assert_calls(tree_of(finish_cleanly()), "pass", PAIRS);
}

Test(clocks, memory_growth_goes_to_its_timer)
{
	enum {
		SIZE = 32 << 20
	};

	for (int resident = 0; resident < 2; resident++) {
		cr_assert_eq(ptrec_set("memory", resident ? "resident" : "heap"), 0);
		record();
		start("map");

		char *block = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
				   -1, 0);

		ptrec_memory(SIZE); /* not counted a second time */
		ptrec_switch(timer("map"), timer("touch"));
		memset(block, 1, SIZE);
		ptrec_switch(timer("touch"), timer("unmap"));
		munmap(block, SIZE);
		stop("unmap");

		const struct rows *rows = tree_of(finish_cleanly());

		assert_between(total_of(rows, resident ? "touch" : "map")->memory, SIZE * 3 / 4,
			       SIZE * 3 / 2);
		assert_between(total_of(rows, resident ? "map" : "touch")->memory, 0, SIZE / 4);
		cr_assert_lt(total_of(rows, "unmap")->memory, -SIZE * 3 / 4);
	}
}
