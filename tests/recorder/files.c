/* Where a trace goes, who may write it, and how large it gets. */
#include "tests/recorder/harness.h"

#include <malloc.h>
#include <sys/stat.h>

#include "tests/support/random.h"

static void record_unit(const char *name)
{
	ptrec_unit_begin(name);
	call("pass");
	ptrec_unit_end();
}

Test(files, null_means_the_variable_and_off_without_it)
{
	unsetenv("PTREC_OUT");
	cr_assert(ptrec_open(NULL) == 0 && !ptrec_is_on() && ptrec_path() == NULL);
	record_unit("unseen");
	cr_assert_eq(ptrec_close(), 0);
	setenv("PTREC_OUT", TRACE, 1);
	cr_assert(ptrec_open(NULL) == 0 && ptrec_is_on());
	record_unit("seen");
	cr_assert_eq(trace_unit_count(finish_cleanly()), 1);
	cr_assert_str_eq(sh_ok("ls -A"), "t.pt\n");
}

Test(files, a_folder_gets_a_new_file_each_time)
{
	for (int i = 0; i < 2; i++) {
		cr_assert_eq(ptrec_open(scratch_path("")), 0);
		cr_assert_gt(file_length(ptrec_path()), 0);
		record_unit("a.c");
	}
	cr_assert_eq(ptrec_close(), 0);
	cr_assert_eq(trace_unit_count(must_load(scratch_path(""))), 2);
}

Test(files, open_replaces_unless_told_to_append)
{
	for (int i = 0; i < 2; i++) {
		record();
		record_unit("first");
	}
	cr_assert_eq(ptrec_open_with(TRACE, PTREC_OPEN_APPEND), 0);
	record_unit("second");
	cr_assert_eq(ptrec_close(), 0);
	setenv("PTREC_APPEND", "1", 1);
	record();
	record_unit("third");
	cr_assert_eq(trace_unit_count(finish_cleanly()), 3);
}

Test(files, a_bad_path_is_an_error_and_the_calls_stay_harmless)
{
	const char *notes = write_file("notes.txt", "not a trace");

	cr_assert(ptrec_open(scratch_path("no/such/t.pt")) == -1 && errno == ENOENT);
	cr_assert(ptrec_open_with(notes, PTREC_OPEN_APPEND) == -1 && errno == EINVAL);
	cr_assert_str_eq(read_file(notes, NULL), "not a trace");
	record_unit("a.c");
	cr_assert(ptrec_close() == -1 && errno == EINVAL);
	cr_assert_eq(ptrec_close(), 0);
}

static void be_second_writer(void)
{
	if (ptrec_open_with(TRACE, PTREC_OPEN_EXCLUSIVE) != -1 || errno != EBUSY ||
	    ptrec_open(TRACE) != 0 || strstr(ptrec_path(), "t.pt.parts/") == NULL)
		_exit(1);
	record_unit("second");
	_exit(ptrec_close());
}

Test(files, a_second_writer_is_appended_when_the_first_closes)
{
	record();
	record_unit("first");
	cr_assert_eq(await(spawn(be_second_writer)), 0);
	record_unit("first");
	cr_assert_eq(trace_unit_count(finish_cleanly()), 3);
	cr_assert_str_eq(sh_ok("ls -A"), "t.pt\n");
}

static void append_units(void)
{
	for (int i = 0; i < 25; i++) {
		if (ptrec_open_with(TRACE, PTREC_OPEN_APPEND) != 0)
			_exit(1);
		record_unit("a.c");
		if (ptrec_close() != 0)
			_exit(2);
	}
}

Test(files, racing_writers_lose_no_unit_and_repeat_none)
{
	pid_t children[8];

	for (size_t i = 0; i < COUNT_OF(children); i++)
		children[i] = spawn(append_units);
	for (size_t i = 0; i < COUNT_OF(children); i++)
		cr_assert_eq(await(children[i]), 0);
	cr_assert_eq(trace_unit_count(finish_cleanly()), 25 * COUNT_OF(children));
	cr_assert_str_eq(sh_ok("ls -A"), "t.pt\n");
}

Test(files, a_pipe_takes_a_trace)
{
	sh_ok("mkfifo pipe; cat pipe >t.pt & \"$BUILD/tests/programs/stress\" close "
	      "pipe; "
	      "wait");
	cr_assert_gt(trace_unit_count(finish_cleanly()), 0);
}

Test(files, a_node_takes_at_most_six_bytes)
{
	enum {
		FUNCTIONS = 300,
		PASSES = 150
	};
	ptrec_timer passes[PASSES];
	uint64_t seed = 1;

	for (int i = 0; i < PASSES; i++)
		passes[i] = timer(keep(xasprintf("%d", i)));
	record();
	for (int function = 0; function < FUNCTIONS; function++) {
		PTREC_FUNCTION(keep(xasprintf("%d", function)));
		for (int i = 0; i < PASSES; i++) {
			ptrec_start(passes[i]);
			work_compute(INT64_C(200) << random_below(&seed, 9));
			ptrec_stop(passes[i]);
		}
	}
	finish_cleanly();
	assert_between(file_length(TRACE), FUNCTIONS * PASSES, 6 * FUNCTIONS * PASSES);
}

#if defined(__SANITIZE_ADDRESS__)
size_t __sanitizer_get_current_allocated_bytes(void);
#define heap_in_use __sanitizer_get_current_allocated_bytes
#else
static size_t heap_in_use(void)
{
	return mallinfo2().uordblks + mallinfo2().hblkhd;
}
#endif

Test(files, memory_stays_bounded_over_a_million_functions)
{
	enum {
		FUNCTIONS = 1000000,
		LIMIT = 12 << 20
	};
	const int64_t before = (int64_t)heap_in_use();

	record();
	for (int i = 0; i < FUNCTIONS; i++) {
		char name[32];

		snprintf(name, sizeof(name), "jit_%d", i);
		PTREC_FUNCTION(name);
		PTREC_SCOPE(NULL, "compile");
	}
	assert_between((int64_t)heap_in_use() - before + file_length(scratch_path(".t.pt.live")), 0,
		       LIMIT);
	cr_assert_eq(ptrec_close(), 0);
	assert_calls(tree_of(must_load(TRACE)), "compile", FUNCTIONS);
}
