/* A recorder that hangs, crashes or is killed. */
#include "tests/recorder/harness.h"

#include <semaphore.h>
#include <sys/stat.h>

#include "common/load/load.h"
#include "common/load/open.h"
#include "common/trace/datafile_private.h"
#include "tests/recorder/faults.h"
#include "tests/support/random.h"

#define SIDE_FILE scratch_path(".t.pt.live")

static sem_t worked;

static void compile(int function)
{
	char name[32];

	snprintf(name, sizeof(name), "f%d", function);
	PTREC_FUNCTION(name);
	PTREC_SCOPE(NULL, "pass");
	ptrec_count(ptrec_counter_get("number"), function);
}

static void *work_then_idle(void *unused)
{
	call("helper");
	sem_post(&worked);
	pause();
	return unused;
}

static void work_until_stuck(void)
{
	ptrec_open(TRACE);
	ptrec_unit_begin("interp.c");
	sem_init(&worked, 0, 0);
	in_thread(work_then_idle);
	sem_wait(&worked);
	for (int i = 0; i < 1000; i++)
		compile(i);
	start("backend");
	ptrec_function_begin("run_bytecode");
	start("ira");
}

static void get_stuck(void)
{
	work_until_stuck();
	hang();
}

static const struct open_work *assert_all_is_there(struct trace *trace)
{
	const struct rows *tree = tree_of(trace);

	assert_calls(tree, "pass", 1000);
	assert_calls(tree, "helper", 1);
	assert_calls(rows_by(trace, LABEL_FUNCTION), "f999", 1);
	cr_assert_eq(trace_open_count(trace), 1);

	const struct open_work *open = trace_open(trace, 0);

	cr_assert_str_eq(label_name(open->unit), "interp.c");
	cr_assert_str_eq(label_name(open->function), "run_bytecode");
	cr_assert_eq(open->timers.count, 2);
	cr_assert_str_eq(open->timers.items[0], "backend");
	cr_assert_str_eq(open->timers.items[1], "ira");
	return open;
}

Test(death, a_hung_process_is_seen_alive_and_then_dead_with_all_its_work)
{
	const pid_t child = spawn_until_hung(get_stuck);

	work_sleep(300 * MS);

	struct trace *alive = must_load(TRACE);

	cr_assert_eq(assert_all_is_there(alive)->pid, child);
	cr_assert_geq(trace_open(alive, 0)->for_ns, 300 * MS);
	cr_assert_geq(total_of(tree_of(alive), "backend > ira")->elapsed, 300 * MS);
	assert_contains(warnings_of(alive), "still being written");
	kill_child(child);

	struct trace *dead = must_load(scratch_path(""));

	cr_assert_eq(assert_all_is_there(dead)->pid, 0);
	cr_assert_eq(trace_open(dead, 0)->for_ns, -1);
	cr_assert(total_of(tree_of(dead), "backend > ira")->missing & HAS_ELAPSED);
	cr_assert_not(total_of(tree_of(dead), "pass")->missing & HAS_CLOCKS);
	cr_assert_eq(trace_warnings(dead)->count, 1, "%s", warnings_of(dead));
}

Test(death, _exit_loses_nothing)
{
	cr_assert_eq(await(spawn(work_until_stuck)), 0);
	assert_all_is_there(must_load(TRACE));
}

static void get_stuck_on_btrfs(void)
{
	faults.copies_on_write = true;
	get_stuck();
}

Test(death, a_file_system_that_is_unsafe_to_map_gets_a_link_to_shared_memory)
{
	kill_child(spawn_until_hung(get_stuck_on_btrfs));

	const char *target = keep(realpath(SIDE_FILE, NULL));

	assert_contains(target, "/shm/ptrec-");
	assert_all_is_there(must_load(TRACE));
	record();
	cr_assert_eq(file_length(target), -1);
}

Test(death, appending_keeps_what_the_dead_left_in_the_side_file)
{
	kill_child(spawn_until_hung(get_stuck));
	cr_assert_eq(ptrec_open_with(TRACE, PTREC_OPEN_APPEND), 0);
	call("pass");

	struct trace *trace = finish();

	assert_calls(tree_of(trace), "pass", 1001);
	assert_contains(warnings_of(trace), "breaks off");
	cr_assert_eq(trace_open_count(trace), 1);
	cr_assert_str_eq(label_name(trace_open(trace, 0)->function), "run_bytecode");
}

Test(death, a_killed_second_writer_is_appended_with_what_it_had_open)
{
	record();
	call("first");
	kill_child(spawn_until_hung(get_stuck));

	struct trace *trace = finish();

	cr_assert_eq(assert_all_is_there(trace)->for_ns, -1);
	cr_assert_eq(trace_warnings(trace)->count, 1, "%s", warnings_of(trace));
	cr_assert_str_eq(sh_ok("ls -A"), "t.pt\n");
}

Test(death, a_second_writer_that_is_killed_last_is_pointed_out)
{
	record();
	call("first");

	const pid_t child = spawn_until_hung(get_stuck);

	cr_assert_eq(ptrec_close(), 0);
	kill_child(child);
	assert_contains(warnings_of(must_load(TRACE)), "t.pt.parts");
	assert_all_is_there(must_load(scratch_path("t.pt.parts")));
}

Test(death, an_unfinished_trace_stays_in_its_file)
{
	char *path = keep(strdup(TRACE));
	const struct found_file file = {
		.path = path, .status = { .st_mode = S_IFREG, .st_size = PT_STREAM_HEADER_SIZE }
	};
	bool foreign;

	kill_child(spawn_until_hung(get_stuck));
	for (int verify = 0; verify <= 1; verify++) {
		struct datafile *datafile =
			open_datafile(&file, &(struct open_options){ .verify = verify }, &foreign);
		struct trace *trace = trace_from_datafiles(path, &datafile, 1);

		cr_assert_null(datafile->file.bytes);
		assert_all_is_there(trace);
		trace_free(trace);
	}
}

Test(death, a_side_file_is_not_used_for_another_trace)
{
	kill_child(spawn_until_hung(get_stuck));
	sh_ok("mv .t.pt.live old; cp t.pt first");
	cr_assert_eq(await(spawn(work_until_stuck)), 0);
	sh_ok("mv old .t.pt.live");
	cr_assert_eq(trace_open_count(must_load(TRACE)), 0);
	sh_ok("cat first first >t.pt");
	cr_assert_eq(trace_open_count(must_load(TRACE)), 0);
}

static void tick_for_a_while(void)
{
	ptrec_open(TRACE);
	for (int i = 0; i < 12; i++) {
		call("tick");
		work_sleep(100 * MS);
	}
}

Test(death, the_trace_alone_lacks_at_most_the_last_second)
{
	cr_assert_eq(await(spawn(tick_for_a_while)), 0);
	cr_assert_eq(unlink(SIDE_FILE), 0);
	cr_assert_geq(total_of(tree_of(must_load(TRACE)), "tick")->calls, 2);
}

/* The functions are numbered in a row, so their count fixes the sum of their numbers. */
static int64_t assert_each_function_counts_once(struct trace *trace)
{
	const struct rows *tree = tree_of(trace);
	int64_t sum = 0;

	assert_lacks(warnings_of(trace), "damaged");
	assert_lacks(warnings_of(trace), "left out");
	if (find_row(tree, "pass") == NULL)
		return 0;
	rows_counter_value(tree, ROW_NONE, label_get(LABEL_COUNTER, "number"), false, &sum);

	const int64_t calls = total_of(tree, "pass")->calls;

	/* Nodes are read one after another, so a live process may be a few functions ahead. */
	assert_between(sum, (calls - 3) * (calls - 4) / 2 - 6, calls * (calls + 1) / 2);
	return calls;
}

static long fatal_write;

static void die_in_a_write(void)
{
	ptrec_open(TRACE);
	faults.fatal_write = faults.writes + fatal_write / 2;
	faults.writes_whole = fatal_write % 2;
	for (int i = 0;; i++)
		compile(i);
}

Test(death, a_kill_in_the_middle_of_any_write_counts_nothing_twice)
{
	int64_t calls = 0;

	for (fatal_write = 2; fatal_write < 16; fatal_write++) {
		cr_assert_eq(await(spawn(die_in_a_write)), 128 + SIGKILL);

		const int64_t now = assert_each_function_counts_once(must_load(TRACE));

		cr_assert(now > 0 && now >= calls);
		calls = now;
	}
}

static void *compile_for_ever(void *unused)
{
	for (int i = 0; i < INT32_MAX; i++) {
		compile(i);
		work_compute(5 * US);
	}
	return unused;
}

static void keep_compiling(void)
{
	ptrec_open(TRACE);
	in_thread(compile_for_ever);
	hang();
}

Test(death, a_running_process_can_be_read_and_killed_at_any_moment)
{
	uint64_t seed = 5;

	for (int round = 0; round < 8; round++) {
		const pid_t child = spawn_until_hung(keep_compiling);
		int64_t calls = 0;

		for (int look = 0; look < 5; look++) {
			work_sleep(random_below(&seed, 4000) * US);
			if (look == 4)
				kill_child(child);

			const int64_t now = assert_each_function_counts_once(must_load(TRACE));

			cr_assert_geq(now, calls);
			calls = now;
		}
	}
}

static void stop_early(void)
{
	ptrec_open(TRACE);
	compile(1);
	start("open");
}

Test(death, a_damaged_side_file_never_stops_the_trace_from_opening)
{
	uint64_t seed = 9;
	size_t length;

	cr_assert_eq(await(spawn(stop_early)), 0);

	char *bytes = read_file(SIDE_FILE, &length);

	for (int round = 0; round < 400; round++) {
		/* The two stretches that are in use: the header, and the region after it. */
		const size_t at = round % 2 ? random_below(&seed, 128)
					    : (32768 + random_below(&seed, 448)) % length;
		const char old = bytes[at];

		bytes[at] = (char)random_next(&seed);
		write_bytes(".t.pt.live", bytes, round % 10 ? length : at);
		bytes[at] = old;
		assert_rows_add_up(tree_of(must_load(TRACE)));
	}
}
