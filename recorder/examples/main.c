/*
 * usage: toycc [-j THREADS] FILE...
 * Prints assembly. With PTREC_OUT=trace.pt it records, and every other PTREC_* variable works too.
 */
#include <err.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "recorder/examples/toy.h"
#include "recorder/ptrec.h"

#define MAX_THREADS 64

struct queue {
	pthread_mutex_t lock;
	struct function *next;
};

void *toy_allocate(size_t count, size_t size)
{
	void *memory = calloc(count, size);

	if (memory == NULL)
		errx(1, "out of memory");
	ptrec_memory((int64_t)(count * size));
	return memory;
}

void toy_free(void *memory, size_t count, size_t size)
{
	ptrec_memory(-(int64_t)(count * size));
	free(memory);
}

static void compile(struct function *function)
{
	/* Our own number, so that PTREC_FOCUS=3:7 means the same whichever thread comes first. */
	ptrec_function_begin_numbered(function->name, function->number);
	ptrec_count(ptrec_counter_get("size"), (int64_t)function->length);
	optimise(function);
	{
		PTREC_SCOPE("back end", "code generation");
		allocate_registers(function);
		emit(function);
	}
	ptrec_function_end();
}

static struct function *take(struct queue *queue)
{
	PTREC_SCOPE("driver", "wait for work");
	pthread_mutex_lock(&queue->lock);

	struct function *function = queue->next;

	if (function != NULL)
		queue->next = function->next;
	pthread_mutex_unlock(&queue->lock);
	return function;
}

/* A worker has no unit of its own, so it records into the one that main has open. */
static void *work(void *queue)
{
	for (struct function *function; (function = take(queue)) != NULL;)
		compile(function);
	return NULL;
}

static void compile_all(struct function *functions, long thread_count)
{
	struct queue queue = { PTHREAD_MUTEX_INITIALIZER, functions };
	pthread_t helpers[MAX_THREADS];
	long started = 0;

	while (started + 1 < thread_count &&
	       pthread_create(&helpers[started], NULL, work, &queue) == 0)
		started++;
	work(&queue);
	PTREC_SCOPE_IF(started > 0, "driver", "wait for threads");
	while (started > 0)
		pthread_join(helpers[--started], NULL);
}

static void write_and_free(struct function *function)
{
	PTREC_SCOPE("driver", "write");
	for (struct function *next; function != NULL; function = next) {
		next = function->next;
		fputs(function->assembly, stdout);
		free(function->assembly);
		toy_free(function->code, function->capacity, sizeof(*function->code));
		toy_free(function, 1, sizeof(*function));
	}
}

int main(int argc, char **argv)
{
	long thread_count = 2;

	for (int option; (option = getopt(argc, argv, "j:")) != -1;)
		thread_count = option == 'j' ? strtol(optarg, NULL, 10) : 0;
	if (optind == argc || thread_count < 1 || thread_count > MAX_THREADS)
		errx(2, "usage: toycc [-j 1..%d] FILE...", MAX_THREADS);

	optimise_prepare();
	if (ptrec_open(NULL) != 0)
		warn("cannot record");
	ptrec_meta("compiler", "toycc");
	for (int i = optind; i < argc; i++) {
		ptrec_unit_begin(argv[i]);

		struct function *functions = parse_file(argv[i]);

		compile_all(functions, thread_count);
		write_and_free(functions);
		ptrec_unit_end();
	}
	puts("\t.section .note.GNU-stack,\"\",@progbits");
	if (ptrec_close() != 0)
		warn("the trace is incomplete");
	if (fflush(stdout) != 0)
		err(1, "standard output");
	return 0;
}
