/* Calls that take effect at the last mark. The thread's own CPU clock is the witness. */
#include "tests/recorder/harness.h"

#include "tests/recorder/faults.h"

/* Returns the CPU time that it really took. */
static int64_t compute(int64_t ns)
{
	const int64_t before = work_cpu_ns();

	work_compute(ns);
	return work_cpu_ns() - before;
}

#define assert_near(value, expected) assert_between(value, (expected)*9 / 10, (expected)*5 / 4)

Test(marks, a_slice_goes_to_what_is_opened_after_it_has_run)
{
	ptrec_subject *handle = ptrec_subject_new(PTREC_KIND_FUNCTION, "f");

	record();
	ptrec_mark();

	const int64_t in_pass = compute(20 * MS);

	ptrec_subject_enter_at_mark(handle);
	ptrec_start_at_mark(timer("pass"));
	ptrec_mark();

	const int64_t in_table = compute(40 * MS);

	ptrec_stop_at_mark(timer("pass"));
	ptrec_subject_leave_at_mark(handle);
	ptrec_begin_at_mark(PTREC_KIND_DECLARATION, "table");
	ptrec_declaration_end();

	const int64_t resumed = compute(10 * MS);

	ptrec_subject_resume_at_mark(handle);
	ptrec_subject_leave(handle);
	ptrec_subject_free(handle);

	struct trace *trace = finish_cleanly();

	assert_near(total_of(tree_in(trace, LABEL_FUNCTION, "f"), "pass")->cpu, in_pass);
	assert_near(rows_total(tree_in(trace, LABEL_DECLARATION, "table"))->cpu, in_table);
	assert_near(total_of(rows_by(trace, LABEL_FUNCTION), "f")->cpu, in_pass + resumed);
	assert_calls(rows_by(trace, LABEL_FUNCTION), "f", 1);
}

/* With the exact clock, each slice that ends costs a system call. */
Test(marks, only_the_mark_reads_a_clock)
{
	const ptrec_timer pass = timer("pass");

	ptrec_set("clock", "exact");
	record();
	ptrec_mark();

	const long before = faults.system_calls;

	ptrec_begin_at_mark(PTREC_KIND_HEADER, "a.h");
	ptrec_start_at_mark(pass);
	ptrec_stop_at_mark(pass);
	ptrec_resume_at_mark(pass);
	ptrec_stop_at_mark(pass);
	ptrec_end_at_mark(PTREC_KIND_HEADER);
	cr_assert_eq(faults.system_calls, before);
	ptrec_mark();
	cr_assert_gt(faults.system_calls, before);
	assert_calls(tree_in(finish_cleanly(), LABEL_HEADER, "a.h"), "pass", 1);
}

/* Both a full tree and the report of a function make the thread write its figures out. */
Test(marks, a_flush_before_the_next_mark_does_not_take_the_slice)
{
	ptrec_set("report", "function");
	ptrec_set("report_file", scratch_path("report"));
	record();
	ptrec_function_begin("before");

	const int64_t before = compute(10 * MS);

	ptrec_mark();

	const int64_t slice = compute(100 * MS);
	const long writes = faults.writes;

	ptrec_end_at_mark(PTREC_KIND_FUNCTION);
	for (int i = 0; i < 300; i++) {
		char name[16];

		snprintf(name, sizeof(name), "t%d", i);
		ptrec_begin_at_mark(PTREC_KIND_TEMPLATE, name);
		ptrec_end_at_mark(PTREC_KIND_TEMPLATE);
	}
	cr_assert_geq(faults.writes, writes + 2);
	ptrec_start_at_mark(timer("owner"));
	stop("owner");

	struct trace *trace = finish_cleanly();

	assert_near(total_of(rows_by(trace, LABEL_FUNCTION), "before")->cpu, before);
	assert_near(total_of(tree_of(trace), "owner")->cpu, slice);
}

/* Short slices are still in their window when the flush comes. */
Test(marks, flushes_between_marks_neither_lose_time_nor_count_it_twice)
{
	record();
	ptrec_read(timer("pass"), PTREC_IN_FUNCTION); /* from now on, each function's end flushes */
	start("all");

	const int64_t begun = work_cpu_ns();

	for (int i = 0; i < 2000; i++) {
		ptrec_begin_at_mark(PTREC_KIND_FUNCTION, "f");
		work_compute(20 * US);
		ptrec_mark();
		ptrec_end_at_mark(PTREC_KIND_FUNCTION);
	}

	const int64_t spent = work_cpu_ns() - begun;

	stop("all");
	assert_between(total_of(tree_of(finish_cleanly()), "all")->cpu, spent * 19 / 20,
		       spent * 21 / 20);
}
