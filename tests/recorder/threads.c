/* Threads: whose unit they record into, and their coming and going. */
#include "tests/recorder/harness.h"

#include <semaphore.h>

static sem_t go, done;

static void *work_when_told(void *unused)
{
	for (;;) {
		sem_wait(&go);
		start("job");
		work_compute(5 * MS);
		stop("job");
		sem_post(&done);
	}
	return unused;
}

static void have_a_job_done(void)
{
	sem_post(&go);
	sem_wait(&done);
}

static pthread_t start_worker(void)
{
	sem_init(&go, 0, 0);
	sem_init(&done, 0, 0);
	return in_thread(work_when_told);
}

static void end_worker(pthread_t worker)
{
	pthread_cancel(worker);
	pthread_join(worker, NULL);
}

Test(threads, an_idle_workers_figures_go_to_the_unit_that_was_open_but_not_its_waiting)
{
	record();

	const pthread_t worker = start_worker();

	for (int unit = 1; unit <= 2; unit++) {
		ptrec_unit_begin(unit == 1 ? "one" : "two");
		for (int i = 0; i < unit; i++)
			have_a_job_done();
		work_sleep(200 * MS);
		ptrec_unit_end();
	}
	have_a_job_done();

	struct trace *trace = finish_cleanly();
	const struct rows *one = tree_in(trace, LABEL_UNIT, "one");

	end_worker(worker);
	assert_calls(one, "job", 1);
	assert_calls(tree_in(trace, LABEL_UNIT, "two"), "job", 2);
	assert_calls(tree_in(trace, LABEL_UNIT, "[unnamed]"), "job", 1);
	cr_assert_gt(total_of(one, "job")->cpu, MS);
	assert_between(rows_total(one)->elapsed - total_of(one, "job")->elapsed,
		       trace_unit(trace, 0)->whole.elapsed,
		       trace_unit(trace, 0)->whole.elapsed + 100 * MS);
}

static void *leave_everything_open(void *unused)
{
	ptrec_unit_begin("abandoned");
	start("open");
	return unused;
}

Test(threads, a_thread_that_ends_closes_what_it_left_open)
{
	record();
	pthread_join(in_thread(leave_everything_open), NULL);

	struct trace *trace = finish();

	assert_calls(tree_in(trace, LABEL_UNIT, "abandoned"), "open", 1);
	assert_contains(warnings_of(trace), "units still open when their thread");
}

static void *call_once(void *unused)
{
	call("brief");
	return unused;
}

Test(threads, short_lived_threads_reuse_their_room)
{
	record();
	for (int i = 0; i < 500; i++)
		pthread_join(in_thread(call_once), NULL);
	cr_assert_lt(file_length(scratch_path(".t.pt.live")), 300000);
	assert_calls(tree_of(finish_cleanly()), "brief", 500);
}

Test(threads, without_a_side_file_others_write_for_an_idle_thread)
{
	const char *too_long_for_a_side_file = scratch_path(keep(xasprintf("%0252d.pt", 0)));

	work_calibrate();
	cr_assert_eq(ptrec_open(too_long_for_a_side_file), 0);

	const pthread_t worker = start_worker();

	have_a_job_done();
	work_sleep(1000 * MS);
	call("next");
	assert_calls(tree_of(must_load(too_long_for_a_side_file)), "job", 1);
	end_worker(worker);
}

static int64_t stress(const char *variables, const char *scene)
{
	return atol(sh_ok("%s \"$BUILD/tests/programs/stress\" %s t.pt", variables, scene));
}

Test(threads, no_call_is_lost_or_repeated_under_stress)
{
	static const char *const modes[] = { "", "PTREC_CLOCK=portable", "PTREC_CLOCK=exact" };

	for (size_t i = 0; i < COUNT_OF(modes); i++) {
		const int64_t calls = stress(modes[i], "close");

		assert_calls(rows_by(finish_cleanly(), LABEL_TIMER), "inner", calls);
	}
}

Test(threads, reopening_and_exit_under_running_threads_leave_whole_traces)
{
	static const char *const scenes[] = { "reopen", "exit" };

	for (size_t i = 0; i < COUNT_OF(scenes); i++) {
		stress("", scenes[i]);

		struct trace *trace = finish();

		assert_lacks(warnings_of(trace), "byte ");
		assert_lacks(warnings_of(trace), "not finished");
		cr_assert_gt(total_of(rows_by(trace, LABEL_TIMER), "inner")->calls, 0);
	}
}

static sem_t frozen;

static void freeze(int signal_number)
{
	(void)signal_number;
	if (ptrec_depth() == 0) { /* as a call from inside the recorder answers */
		sem_post(&frozen);
		sem_wait(&go);
	}
}

static void *pair_while_on(void *unused)
{
	const ptrec_timer pass = timer("pass");

	start("outer");
	sem_post(&done);
	while (ptrec_is_on()) {
		ptrec_start(pass);
		ptrec_stop(pass);
	}
	return unused;
}

Test(threads, a_thread_frozen_inside_a_call_does_not_hang_the_close)
{
	sem_init(&go, 0, 0);
	sem_init(&done, 0, 0);
	sem_init(&frozen, 0, 0);
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = freeze }, NULL);
	record();

	const pthread_t thread = in_thread(pair_while_on);

	sem_wait(&done);
	do {
		pthread_kill(thread, SIGUSR1);
		work_sleep(MS);
	} while (sem_trywait(&frozen) != 0);
	assert_contains(warnings_of(finish()), "stuck inside the recorder");
	signal(SIGUSR1, SIG_IGN);
	sem_post(&go);
	cr_assert_eq(pthread_join(thread, NULL), 0);
}
