/* The host comes to no harm, whatever it or the machine does. */
#include "tests/recorder/harness.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <semaphore.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "tests/recorder/faults.h"

#define HOSTS_ERRNO EDOM

/* A little of everything. Returns whether errno was left alone. */
static bool compile_functions(int count)
{
	ptrec_subject *header;

	errno = HOSTS_ERRNO;
	header = ptrec_subject_new(PTREC_KIND_HEADER, "a.h");
	ptrec_unit_begin("a.c");
	for (int i = 0; i < count; i++) {
		char name[32];

		snprintf(name, sizeof(name), "function_%d", i);
		PTREC_FUNCTION(name);
		PTREC_SCOPE(NULL, "pass");
		ptrec_subject_enter(header);
		ptrec_count(ptrec_counter_get("size"), 1);
		ptrec_subject_leave(header);
	}
	ptrec_subject_rename(header, "b.h");
	ptrec_subject_free(header);
	ptrec_read(timer("pass"), PTREC_IN_UNIT);
	ptrec_clear(timer("pass"));
	ptrec_unit_end();
	return errno == HOSTS_ERRNO;
}

static void assert_close_fails_with(int error)
{
	cr_assert_eq(ptrec_close(), -1);
	cr_assert_eq(errno, error, "%s", strerror(errno));
	cr_assert_eq(ptrec_close(), 0);
}

/* False once the failing allocation is past the last. */
static bool survives_failing_allocation(long which, bool memory_stays_out)
{
	const char *path = TRACE;

	faults = (struct faults){ .failing_allocation = which,
				  .memory_stays_out = memory_stays_out };

	const bool opened = ptrec_open(path) == 0, kept_errno = compile_functions(150);
	const int closed = ptrec_close(), error = errno;
	const bool failed = faults.allocations >= which;

	faults = (struct faults){ 0 };
	cr_assert(kept_errno, "allocation %ld", which);
	if (!opened)
		return true;

	struct trace *trace = must_load(path);

	assert_summaries_match(trace);
	assert_lacks(warnings_of(trace), "byte ");
	if (closed == 0) {
		assert_calls(tree_of(trace), "pass", 150);
	} else {
		cr_assert_eq(error, ENOMEM);
		assert_contains(warnings_of(trace), "ran out of memory");
	}
	return failed;
}

Test(guest, any_allocation_may_fail)
{
	long which = 1;

	setenv("PTREC_REPORT", "unit", 1);
	setenv("PTREC_REPORT_FILE", "/dev/null", 1);
	while (survives_failing_allocation(which, false) &&
	       survives_failing_allocation(which, true))
		which++;
	cr_assert_gt(which, 150);
}

Test(guest, a_disk_that_fills_keeps_what_was_written)
{
	record();
	compile_functions(10);
	faults.disk_is_full = true;
	cr_assert(compile_functions(20000));
	assert_close_fails_with(ENOSPC);
	faults.disk_is_full = false;

	struct trace *trace = must_load(TRACE);

	assert_calls(tree_of(trace), "pass", 10);
	assert_contains(warnings_of(trace), "breaks off");
	cr_assert_str_eq(sh_ok("ls -A"), "t.pt\n");
}

Test(guest, a_disk_that_is_full_from_the_start_fails_the_close)
{
	cr_assert_eq(ptrec_open("/dev/full"), 0);
	cr_assert(compile_functions(10));
	assert_close_fails_with(ENOSPC);
}

static void record_under_a_size_limit(void)
{
	sigset_t pending;

	signal(SIGXFSZ, SIG_DFL);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 20000, 20000 });
	if (ptrec_open(TRACE) != 0 || !compile_functions(20000) || ptrec_close() != -1 ||
	    errno != EFBIG || sigpending(&pending) != 0 || sigismember(&pending, SIGXFSZ))
		_exit(1);
}

Test(guest, a_file_size_limit_raises_no_signal_and_is_shown)
{
	cr_assert_eq(await(spawn(record_under_a_size_limit)), 0);
	assert_contains(warnings_of(must_load(TRACE)), "could write no more: File too large");
}

Test(guest, a_closed_pipe_raises_no_signal_and_takes_none_of_the_hosts)
{
	sigset_t signals;

	signal(SIGPIPE, SIG_DFL);
	for (int host_has_one = 0; host_has_one < 2; host_has_one++) {
		int ends[2];

		if (host_has_one) {
			sigemptyset(&signals);
			sigaddset(&signals, SIGPIPE);
			pthread_sigmask(SIG_BLOCK, &signals, NULL);
			raise(SIGPIPE);
		}
		cr_assert_eq(pipe(ends), 0);
		cr_assert_eq(ptrec_open(keep(xasprintf("/dev/fd/%d", ends[1]))), 0);
		close(ends[0]);
		cr_assert(compile_functions(10));
		assert_close_fails_with(EPIPE);
		sigpending(&signals);
		cr_assert_eq(sigismember(&signals, SIGPIPE), host_has_one);
	}
}

Test(guest, a_trace_that_is_truncated_under_it_is_left_alone)
{
	record();
	cr_assert_eq(truncate(TRACE, 0), 0);
	cr_assert(compile_functions(1000));
	assert_close_fails_with(ESTALE);
	cr_assert_eq(file_length(TRACE), 0);
}

static void reuse_every_descriptor(void)
{
	close(STDOUT_FILENO);
	ptrec_open(TRACE);
	if (fcntl(STDOUT_FILENO, F_GETFD) != -1)
		_exit(1);

	const int own = open(scratch_path("own"), O_RDWR | O_CREAT, 0600);

	for (int fd = 3; fd < 100; fd++)
		dup2(own, fd);
	if (!compile_functions(5000) || ptrec_close() != -1 || errno != EBADF)
		_exit(2);
	for (int fd = 3; fd < 100; fd++)
		if (fcntl(fd, F_GETFD) == -1)
			_exit(3);
}

Test(guest, descriptors_that_the_host_reuses_are_neither_written_nor_closed)
{
	cr_assert_eq(await(spawn(reuse_every_descriptor)), 0);
	cr_assert_eq(file_length(scratch_path("own")), 0);
}

Test(guest, exec_inherits_no_descriptor)
{
	ptrec_set("memory", "heap");
	record();

	/* popen runs no fork handlers, which would close them anyway. */
	FILE *listing = popen("ls -l /proc/self/fd/", "r");
	char text[8192] = "";

	cr_assert_gt(fread(text, 1, sizeof(text) - 1, listing), 0);
	pclose(listing);
	assert_lacks(text, "t.pt");
	assert_lacks(text, "statm");
}

static void go_on_as_child(void)
{
	call("in child");
	stop("outer");
	if (ptrec_is_on() || ptrec_close() != 0 || ptrec_open(scratch_path("child.pt")) != 0)
		_exit(1);
	call("in child");
	_exit(ptrec_close());
}

Test(guest, a_forked_child_writes_nothing_until_it_opens_its_own)
{
	record();
	start("outer");
	call("before");
	cr_assert_eq(await(spawn(go_on_as_child)), 0);
	call("after");
	stop("outer");

	struct trace *parent = finish_cleanly(), *child = must_load(scratch_path("child.pt"));

	assert_calls(tree_of(parent), "outer > before", 1);
	cr_assert_null(find_row(rows_by(parent, LABEL_TIMER), "in child"));
	assert_calls(tree_of(child), "in child", 1);
	cr_assert_null(find_row(tree_of(child), "outer"));
	cr_assert_str_eq(warnings_of(child), "");
}

static void time_an_allocation(void)
{
	PTREC_SCOPE(NULL, "malloc");
	ptrec_memory(1);
}

Test(guest, the_hosts_malloc_may_call_the_recorder)
{
	const char *path = TRACE;

	timer("malloc");
	faults.on_allocation = time_an_allocation;
	ptrec_open(path);
	compile_functions(3000);
	faults.on_allocation = NULL;
	assert_calls(tree_of(finish_cleanly()), "pass", 3000);
}

static struct {
	sem_t recorded, unloaded;
	void (*begin)(const char *);
} loaded;

static void *outlive_the_library(void *unused)
{
	loaded.begin("f");
	sem_post(&loaded.recorded);
	sem_wait(&loaded.unloaded);
	return unused;
}

static const char *library_path;

static void load_and_unload(void)
{
	void *library = dlopen(library_path, RTLD_NOW | RTLD_LOCAL);
	int (*open_trace)(const char *) = library != NULL ? dlsym(library, "ptrec_open") : NULL;

	if (open_trace == NULL || open_trace(TRACE) != 0)
		_exit(1);
	loaded.begin = dlsym(library, "ptrec_function_begin");
	sem_init(&loaded.recorded, 0, 0);
	sem_init(&loaded.unloaded, 0, 0);

	const pthread_t thread = in_thread(outlive_the_library);

	sem_wait(&loaded.recorded);
	dlclose(library);
	sem_post(&loaded.unloaded);
	pthread_join(thread, NULL);
	if (fork() == 0) /* its fork handlers must be gone too, or still be there */
		_exit(0);
	wait(NULL);
}

Test(guest, dlclose_with_a_live_thread)
{
	static const char *const libraries[] = { "libptrec.so", "tests/programs/embedded.so" };

	for (size_t i = 0; i < COUNT_OF(libraries); i++) {
		library_path = build_path(libraries[i]);
		cr_assert_eq(await(spawn(load_and_unload)), 0, "%s", libraries[i]);
		assert_calls(rows_by(must_load(TRACE), LABEL_FUNCTION), "f", 1);
	}
	cr_assert(trace_unit(must_load(TRACE), 0)->finished, "unloading closes the recording");
}
