/* What the recorder's tests share. Each test is a process, and records into its own t.pt. */
#ifndef TESTS_RECORDER_HARNESS_H
#define TESTS_RECORDER_HARNESS_H

#include <criterion/criterion.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "recorder/ptrec.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"
#include "tests/support/work.h"

#define TRACE scratch_path("t.pt")

void record(void);
/* Closes the recording, which must succeed, and loads it. Its summaries must match its nodes. */
struct trace *finish(void);
/* The same, and it must have no warning. */
struct trace *finish_cleanly(void);
void assert_summaries_match(struct trace *trace);

ptrec_timer timer(const char *name);
void start(const char *name);
void stop(const char *name);
/* A start and a stop. */
void call(const char *name);

const struct rows *tree_of(struct trace *trace);
/* The tree of timers in one function or unit. */
const struct rows *tree_in(struct trace *trace, enum label_kind kind, const char *name);
const struct figures *total_of(const struct rows *rows, const char *name);
int64_t counter_of(const struct rows *rows, const char *row, const char *counter);
int64_t file_length(const char *path);

/* Runs `body` in a forked child, which exits with 0 if it returns. */
pid_t spawn(void (*body)(void));
/* The exit status, or 128 plus the signal. */
int await(pid_t child);
/* The child tells its parent that it is ready, and waits to be killed. */
_Noreturn void hang(void);
/* Like spawn, but returns once the child hangs. */
pid_t spawn_until_hung(void (*body)(void));
void kill_child(pid_t child);

pthread_t in_thread(void *(*body)(void *));

#define assert_calls(rows, name, count)                                                            \
	cr_assert_eq(total_of(rows, name)->calls, count, "%s: %ld calls", name,                    \
		     (long)total_of(rows, name)->calls)
#define assert_between(value, low, high)                                                           \
	cr_assert((value) >= (low) && (value) <= (high), #value " is %lld, not in %lld..%lld",     \
		  (long long)(value), (long long)(low), (long long)(high))

#endif
