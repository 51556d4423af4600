#include "tui/table/pattern.h"

#include <regex.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

#define ROWS_PER_JOB 2048

struct pattern {
	char *text;
	bool exact_case, is_expression;
	/* One for each worker, as the C library lets one thread at a time use an expression. */
	regex_t *expressions[PARALLEL_MAX_WORKERS];
};

static regex_t *compile(const struct pattern *pattern)
{
	const int flags = REG_EXTENDED | REG_NOSUB | (pattern->exact_case ? 0 : REG_ICASE);
	regex_t *expression = xmalloc(sizeof(*expression));

	if (regcomp(expression, pattern->text, flags) == 0)
		return expression;
	free(expression);
	return NULL;
}

struct pattern *pattern_new(const char *text)
{
	if (text[0] == '\0')
		return NULL;

	struct pattern *pattern = xcalloc(1, sizeof(*pattern));

	pattern->text = xstrdup(text);
	pattern->exact_case = strpbrk(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL;
	if (strpbrk(text, "^$.[]()|*+?{}\\") != NULL)
		pattern->expressions[0] = compile(pattern);
	pattern->is_expression = pattern->expressions[0] != NULL;
	return pattern;
}

void pattern_free(struct pattern *pattern)
{
	if (pattern == NULL)
		return;
	for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++) {
		if (pattern->expressions[i] != NULL)
			regfree(pattern->expressions[i]);
		free(pattern->expressions[i]);
	}
	free(pattern->text);
	free(pattern);
}

const char *pattern_text(const struct pattern *pattern)
{
	return pattern->text;
}

static bool matches(struct pattern *pattern, unsigned worker, label_id label)
{
	const char *name = label_display(label);
	regex_t **expression = &pattern->expressions[worker];

	if (pattern->exact_case ? strstr(name, pattern->text) : strcasestr(name, pattern->text))
		return true;
	/* A whole symbol, pasted from a linker's message. */
	if (strcmp(label_name(label), pattern->text) == 0)
		return true;
	if (!pattern->is_expression)
		return false;
	if (*expression == NULL)
		*expression = compile(pattern);
	return *expression != NULL && regexec(*expression, name, 0, NULL, 0) == 0;
}

static size_t job_count(size_t rows)
{
	return (rows + ROWS_PER_JOB - 1) / ROWS_PER_JOB;
}

static size_t job_end(size_t job, size_t rows)
{
	return (job + 1) * ROWS_PER_JOB < rows ? (job + 1) * ROWS_PER_JOB : rows;
}

struct sweep {
	struct pattern *pattern;
	const struct table *table;
	bool *flags;
};

static void sweep_some(void *context, unsigned worker, size_t job)
{
	const struct sweep *sweep = context;
	const size_t end = job_end(job, table_count(sweep->table));

	for (size_t row = job * ROWS_PER_JOB; row < end && !parallel_cancelled(); row++)
		sweep->flags[row] = matches(sweep->pattern, worker,
					    table_key(sweep->table, (uint32_t)row).label);
}

bool *pattern_match_all(struct pattern *pattern, const struct table *table,
			const struct progress *progress)
{
	struct sweep sweep = { pattern, table, xcalloc(table_count(table), sizeof(bool)) };

	if (parallel_for(job_count(table_count(table)), sweep_some, &sweep, progress))
		return sweep.flags;
	free(sweep.flags);
	return NULL;
}

struct hunt {
	struct pattern *pattern;
	const struct search *search;
	atomic_size_t nearest; /* in steps from the start */
};

static size_t index_after(const struct search *search, size_t steps)
{
	return (search->start + (search->backward ? search->count - steps : steps)) % search->count;
}

static void hunt_some(void *context, unsigned worker, size_t job)
{
	struct hunt *hunt = context;
	const struct search *search = hunt->search;
	const size_t end = job_end(job, search->count);

	for (size_t steps = job * ROWS_PER_JOB; steps < end && !parallel_cancelled(); steps++) {
		const uint32_t row = search->rows[index_after(search, steps)];
		size_t nearest = atomic_load(&hunt->nearest);

		if (nearest < steps)
			return;
		if (row >= table_count(search->table) ||
		    !matches(hunt->pattern, worker, table_key(search->table, row).label))
			continue;
		while (steps < nearest &&
		       !atomic_compare_exchange_weak(&hunt->nearest, &nearest, steps))
			continue;
	}
}

bool pattern_find(struct pattern *pattern, const struct search *search,
		  const struct progress *progress, size_t *found)
{
	struct hunt hunt = { pattern, search, PATTERN_NO_MATCH };

	if (!parallel_for(job_count(search->count), hunt_some, &hunt, progress))
		return false;
	*found = atomic_load(&hunt.nearest);
	if (*found != PATTERN_NO_MATCH)
		*found = index_after(search, *found);
	return true;
}
