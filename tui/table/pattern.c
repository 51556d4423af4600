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
	const char *name = label_shown(label);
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

bool pattern_matches(struct pattern *pattern, label_id label)
{
	return matches(pattern, 0, label);
}

static size_t job_count(size_t rows)
{
	return (rows + ROWS_PER_JOB - 1) / ROWS_PER_JOB;
}

static size_t job_end(size_t job, size_t rows)
{
	return (job + 1) * ROWS_PER_JOB < rows ? (job + 1) * ROWS_PER_JOB : rows;
}

struct match_job {
	struct pattern *pattern;
	const struct table *table;
	bool *flags;
};

static void match_some(void *context, unsigned worker, size_t job)
{
	const struct match_job *work = context;
	const size_t end = job_end(job, table_count(work->table));

	for (size_t row = job * ROWS_PER_JOB; row < end && !parallel_cancelled(); row++)
		work->flags[row] =
			matches(work->pattern, worker, table_key(work->table, (uint32_t)row).label);
}

bool *pattern_match_all(struct pattern *pattern, const struct table *table,
			const struct progress *progress)
{
	struct match_job work = { pattern, table, xcalloc(table_count(table), sizeof(bool)) };

	if (parallel_for(job_count(table_count(table)), match_some, &work, progress))
		return work.flags;
	free(work.flags);
	return NULL;
}

struct find_job {
	struct pattern *pattern;
	const struct pattern_search *search;
	atomic_size_t nearest; /* in steps from the start */
};

static size_t index_after(const struct pattern_search *search, size_t steps)
{
	return (search->start + (search->backward ? search->count - steps : steps)) % search->count;
}

static void find_some(void *context, unsigned worker, size_t job)
{
	struct find_job *work = context;
	const struct pattern_search *search = work->search;
	const size_t end = job_end(job, search->count);

	for (size_t steps = job * ROWS_PER_JOB; steps < end && !parallel_cancelled(); steps++) {
		const uint32_t row = search->rows[index_after(search, steps)];
		size_t nearest = atomic_load(&work->nearest);

		if (nearest < steps)
			return;
		if (row >= table_count(search->table) ||
		    !matches(work->pattern, worker, table_key(search->table, row).label))
			continue;
		while (steps < nearest &&
		       !atomic_compare_exchange_weak(&work->nearest, &nearest, steps))
			continue;
	}
}

bool pattern_find(struct pattern *pattern, const struct pattern_search *search,
		  const struct progress *progress, size_t *found)
{
	struct find_job work = { pattern, search, PATTERN_NO_MATCH };

	if (!parallel_for(job_count(search->count), find_some, &work, progress))
		return false;
	*found = atomic_load(&work.nearest);
	if (*found != PATTERN_NO_MATCH)
		*found = index_after(search, *found);
	return true;
}
