#include "tests/recorder/harness.h"

#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

static int ready[2];

void record(void)
{
	work_calibrate();
	cr_assert_eq(ptrec_open(TRACE), 0, "%s", strerror(errno));
}

static void add_piece(void *sum, unsigned worker, const struct unit *unit, const struct tree *piece)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

	(void)worker, (void)unit;
	pthread_mutex_lock(&lock);
	tree_merge(sum, piece, PT_FULL_TREE);
	pthread_mutex_unlock(&lock);
}

static struct tree sum_of(struct trace *trace, enum pt_detail read, enum pt_detail kept)
{
	struct tree all = { 0 }, spliced = { 0 };

	tree_reset(&all);
	tree_reset(&spliced);
	trace_visit_units(
		trace,
		&(struct unit_visitor){ .detail = read, .visit = add_piece, .context = &all },
		NULL);
	tree_merge(&spliced, &all, kept);
	tree_free(&all);
	return spliced;
}

static int64_t sum_of_counts(const struct tree *tree, const struct node *node)
{
	int64_t sum = 0;

	for (uint32_t i = node->first_count; i != TREE_NO_COUNT; i = tree->counts[i].next)
		sum += tree->counts[i].value * tree->counts[i].counter;
	return sum;
}

static bool are_equal(const struct figures *a, const struct figures *b)
{
	return a->calls == b->calls && a->elapsed == b->elapsed && a->cpu == b->cpu &&
	       a->user == b->user && a->system == b->system && a->memory == b->memory &&
	       a->known == b->known && a->missing == b->missing;
}

void assert_summaries_match(struct trace *trace)
{
	for (enum pt_detail detail = PT_TIMERS_ONLY; detail < PT_DETAIL_COUNT; detail++) {
		struct tree summary = sum_of(trace, detail, detail);
		struct tree full = sum_of(trace, PT_FULL_TREE, detail);
		uint32_t *twins = keep(xcalloc(full.node_count, sizeof(*twins)));

		cr_assert_eq(summary.node_count, full.node_count);
		for (size_t i = 0; i < full.node_count; i++) {
			const struct node *node = &full.nodes[i];

			if (i > 0)
				twins[i] = tree_child(&summary, twins[node->parent], node->label);

			const struct node *twin = &summary.nodes[twins[i]];

			if (!are_equal(&node->self, &twin->self) ||
			    sum_of_counts(&full, node) != sum_of_counts(&summary, twin))
				cr_assert_fail("node %zu differs in summary %d", i, detail);
		}
		tree_free(&summary);
		tree_free(&full);
	}
}

struct trace *finish(void)
{
	cr_assert_eq(ptrec_close(), 0, "%s", strerror(errno));

	struct trace *trace = must_load(TRACE);

	assert_summaries_match(trace);
	assert_rows_add_up(tree_of(trace));
	return trace;
}

struct trace *finish_cleanly(void)
{
	struct trace *trace = finish();

	cr_assert_str_eq(warnings_of(trace), "", "%s", warnings_of(trace));
	return trace;
}

ptrec_timer timer(const char *name)
{
	return ptrec_timer_get(NULL, name);
}

void start(const char *name)
{
	ptrec_start(timer(name));
}

void stop(const char *name)
{
	ptrec_stop(timer(name));
}

void call(const char *name)
{
	start(name);
	stop(name);
}

const struct rows *tree_of(struct trace *trace)
{
	return must_query(trace, &(struct query){ .by = LABEL_TIMER, .nested = true });
}

const struct rows *tree_in(struct trace *trace, enum label_kind kind, const char *name)
{
	const struct scope scope = { .terms = { { .kind = kind, .text = name } }, .term_count = 1 };

	return must_query(trace,
			  &(struct query){ .by = LABEL_TIMER, .nested = true, .scope = scope });
}

const struct figures *total_of(const struct rows *rows, const char *name)
{
	return &must_find_row(rows, name)->total;
}

int64_t counter_of(const struct rows *rows, const char *row, const char *counter)
{
	int64_t value = 0;

	cr_assert(rows_counter_value(rows, rows_find(rows, must_find_row(rows, row)->key),
				     label_get(LABEL_COUNTER, counter), false, &value));
	return value;
}

int64_t file_length(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 ? status.st_size : -1;
}

pid_t spawn(void (*body)(void))
{
	(void)TRACE; /* the scratch folder must be the parent's */
	work_calibrate();

	const pid_t child = fork();

	cr_assert_neq(child, -1);
	if (child == 0) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		body();
		_exit(0);
	}
	return child;
}

int await(pid_t child)
{
	int status;

	cr_assert_eq(waitpid(child, &status, 0), child);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void hang(void)
{
	if (write(ready[1], "", 1) != 1)
		_exit(1);
	for (;;)
		pause();
}

pid_t spawn_until_hung(void (*body)(void))
{
	char byte;

	cr_assert_eq(pipe(ready), 0);

	const pid_t child = spawn(body);

	close(ready[1]);
	cr_assert_eq(read(ready[0], &byte, 1), 1, "the child ended");
	close(ready[0]);
	return child;
}

void kill_child(pid_t child)
{
	kill(child, SIGKILL);
	cr_assert_eq(await(child), 128 + SIGKILL);
}

pthread_t in_thread(void *(*body)(void *))
{
	pthread_t thread;

	if (pthread_create(&thread, NULL, body, NULL) != 0)
		abort();
	return thread;
}
