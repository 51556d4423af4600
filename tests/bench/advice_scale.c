/*
 * Advice on a generated build. Each unit reads 600 system headers and four of the project's modules
 * of 100 headers, through about 5,000 includes. Fifty units share a module and a set of flags.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/median.h"
#include "tests/bench/remote.h"
#include "tests/bench/target.h"
#include "tests/support/graph_fixture.h"
#include "tests/support/random.h"

#define UNITS 5000
#define UNITS_PER_MODULE 50
#define MODULE_HEADERS 100
#define MODULES_READ 4
#define SYSTEM_HEADERS 600
#define HEADERS (SYSTEM_HEADERS + MODULES_READ * MODULE_HEADERS)
#define MOST_INCLUDES (5 * HEADERS + MODULES_READ + 1)
#define ROUNDS 3
#define RAW_FILE "advice-raw.pt"

struct unit_graph {
	struct fixture_header headers[HEADERS];
	char paths[HEADERS][64];
	struct pt_include includes[MOST_INCLUDES];
	uint32_t header_count, include_count;
};

struct cost {
	double cpu_seconds, peak_mb;
};

static char *ptview;

static void add_include(struct unit_graph *graph, uint32_t includer, uint32_t line, uint32_t header)
{
	graph->includes[graph->include_count++] =
		(struct pt_include){ includer,
				     header,
				     line,
				     1,
				     header <= SYSTEM_HEADERS,
				     includer != 0 && includer <= SYSTEM_HEADERS };
}

/* A tree of headers with diamonds, the same in every unit. Module 0 is the system's. */
static void add_module(struct unit_graph *graph, uint32_t module, uint32_t line)
{
	const uint32_t count = module == 0 ? SYSTEM_HEADERS : MODULE_HEADERS;
	const uint32_t first = graph->header_count + 1;
	uint64_t seed = module + 1;

	add_include(graph, 0, line, first);
	for (uint32_t i = 0; i < count; i++) {
		char *path = graph->paths[graph->header_count];

		snprintf(path, sizeof(graph->paths[0]), "%s/module%u/header%u.h",
			 module == 0 ? "/usr/include" : "src", module, i);
		graph->headers[graph->header_count++] =
			(struct fixture_header){ path, 100000 + random_below(&seed, 4000000) };
		for (uint32_t child = 1; child <= 2 && 2 * i + child < count; child++)
			add_include(graph, first + i, child, first + 2 * i + child);
		for (uint32_t more = 3; more <= 4 && i + 1 < count; more++)
			add_include(graph, first + i, more,
				    first + i + 1 + random_below(&seed, count - i - 1));
		add_include(graph, first + i, 5, 1 + random_below(&seed, SYSTEM_HEADERS));
	}
}

static void write_unit(uint32_t number, uint32_t module_count)
{
	static struct unit_graph graph;
	const uint32_t own = number / UNITS_PER_MODULE;
	char name[64], flags[64];
	uint64_t seed = number + 1;

	graph.header_count = graph.include_count = 0;
	add_module(&graph, 0, 1);
	for (uint32_t i = 0, module = own; i < MODULES_READ; i++) {
		add_module(&graph, 1 + module % module_count, 2 + i);
		module += 1 + random_below(&seed, module_count / MODULES_READ);
	}
	snprintf(name, sizeof(name), "src/module%u/unit%u.cc", own + 1, number);
	snprintf(flags, sizeof(flags), "-O2 -DMODULE=%u", own);
	if (!graph_fixture_append(RAW_FILE, &(struct graph_fixture){
						    name, "GCC 12", flags, 0, 1000000000 + number,
						    graph.headers, graph.includes,
						    graph.header_count, graph.include_count }))
		err(2, RAW_FILE);
}

static struct cost run(char *const *argv)
{
	const pid_t pid = fork();
	struct rusage usage;
	int status;

	if (pid == 0) {
		dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
		execv(argv[0], argv);
		_exit(127);
	}
	if (pid == -1 || wait4(pid, &status, 0, &usage) == -1 || status != 0)
		errx(2, "ptview %s failed", argv[1]);
	return (struct cost){ (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
				      (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) /
					      1e6,
			      (double)usage.ru_maxrss * 1024 / 1e6 };
}

/* Merged, so that it has the form that `record` writes. */
static void write_build(char *path, uint32_t unit_count)
{
	unlink(RAW_FILE);
	for (uint32_t i = 0; i < unit_count; i++)
		write_unit(i, unit_count / UNITS_PER_MODULE);
	run((char *[]){ ptview, "merge", "-o", path, RAW_FILE, NULL });
	unlink(RAW_FILE);
}

static void measure_command(char *whole, char *tenth)
{
	double seconds[ROUNDS], ratios[ROUNDS], peaks[ROUNDS];

	for (int i = 0; i < ROUNDS; i++) {
		const struct cost small = run((char *[]){ ptview, "advise", tenth, NULL });
		const struct cost large = run((char *[]){ ptview, "advise", whole, NULL });

		seconds[i] = large.cpu_seconds;
		ratios[i] = large.cpu_seconds / small.cpu_seconds;
		peaks[i] = large.peak_mb;
	}
	target_check(median(seconds, ROUNDS), AT_MOST, 10, "ptview advise, seconds of CPU time");
	target_check(median(peaks, ROUNDS), AT_MOST, 1000, "ptview advise, MB");
	target_check(median(ratios, ROUNDS), AT_MOST, 12, "ptview advise, times that of a tenth");
}

static void measure_cancelling(char *path)
{
	struct remote remote = remote_start((char *[]){ ptview, "advise", path, NULL });

	remote_await(&remote, "of 5,000");
	remote_stop(&remote);
	remote = remote_start((char *[]){ ptview, "--by", "unit", path, NULL });
	remote_await(&remote, "Advice");
	remote_press(&remote, "X");
	remote_await(&remote, "Weighing");

	const double start = now_ms();

	remote_press(&remote, "\033");
	remote_await(&remote, "Cancelled");
	target_check(now_ms() - start, AT_MOST, 1000,
		     "Advice view, ms from Esc until it is cancelled");
	remote_stop(&remote);
}

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: advice-scale PTVIEW");
	ptview = argv[1];
	write_build("advice-whole.pt", UNITS);
	write_build("advice-tenth.pt", UNITS / 10);
	printf("Advice for 5,000 units with 1,000 headers each\n");
	measure_command("advice-whole.pt", "advice-tenth.pt");
	measure_cancelling("advice-whole.pt");
	return target_exit_status();
}
