#include "tests/fuzz/exercise.h"

#include <sched.h>
#include <stdlib.h>

#include "common/advice/advice.h"
#include "common/advice/rebuild.h"
#include "common/names/family.h"
#include "common/query/growth.h"
#include "common/steps/activity.h"
#include "common/trace/builds.h"

#define INPUTS_PER_CLEARING 256

/* On one core the model starts no threads, which are slow under the sanitizers. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is libFuzzer's */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	cpu_set_t one_core;

	(void)argc, (void)argv;
	CPU_ZERO(&one_core);
	CPU_SET(sched_getcpu(), &one_core);
	return sched_setaffinity(0, sizeof(one_core), &one_core);
}

static void check_sum(const struct rows *rows)
{
	struct figures sum = { 0 };

	for (uint32_t i = 0; i < rows_count(rows); i++)
		if (!rows_at(rows, i)->key.aside)
			figures_add_cost(&sum, &rows_at(rows, i)->self);
	if (!((sum.missing | rows_total(rows)->missing) & HAS_ELAPSED) &&
	    sum.elapsed != rows_total(rows)->elapsed)
		abort();
}

/* Returns the label of some row, or LABEL_NONE. */
static label_id run_query(struct trace *trace, const struct query *query, enum sort_key key)
{
	struct rows *rows = query_run(trace, query, NULL);
	const label_id label =
		rows_count(rows) > 0 ? rows_at(rows, rows_count(rows) / 2)->key.label : LABEL_NONE;
	struct table *table = table_of(rows);

	check_sum(rows);
	free(table_order(table, &(struct sort){ .key = key }, NULL));
	table_free(table);
	return label;
}

static void fit_growth(struct trace *trace)
{
	struct table *table =
		table_of(query_run(trace, &(struct query){ .by = LABEL_TIMER }, NULL));
	double *exponents;

	growth_of_rows(trace, NULL, table, METRIC_ELAPSED, &exponents, NULL);
	free(exponents);
	table_free(table);
}

static void advise(struct trace *trace)
{
	struct advice *advice = advice_find(trace, NULL);
	const label_id header = run_query(trace, &(struct query){ .by = LABEL_HEADER }, SORT_NAME);
	struct rebuild rebuild;

	evidence_free(advice_explain(trace, advice, 0, advice->count, NULL), advice->count);
	if (header != LABEL_NONE)
		rebuild_find(trace, header, advice->clock, &rebuild, NULL);
	advice_free(advice);
}

static void run_queries(struct trace *trace)
{
	struct query scoped = { .by = LABEL_FUNCTION, .scope.term_count = 1 };

	scoped.scope.terms[0].label =
		run_query(trace, &(struct query){ .by = LABEL_TIMER, .nested = true }, SORT_AMOUNT);
	if (scoped.scope.terms[0].label != LABEL_NONE)
		run_query(trace, &scoped, SORT_NAME);
	run_query(trace, &(struct query){ .by = LABEL_UNIT }, SORT_AMOUNT);
	run_query(trace, &(struct query){ .by = LABEL_STEP }, SORT_AMOUNT);
	run_query(trace, &(struct query){ .by = LABEL_DIRECTORY, .nested = true }, SORT_AMOUNT);
	builds_summary(trace);
	for (size_t i = 0; i < builds_count(trace); i++) {
		struct activity activity = activity_of(builds_at(trace, i));

		activity_free(&activity);
	}
	for (enum label_kind by = LABEL_FUNCTION; by <= LABEL_TEMPLATE; by++)
		if (trace_has(trace, by))
			run_query(trace, &(struct query){ .by = by, .relabel = family_relabel },
				  SORT_NAME);
	fit_growth(trace);
	advise(trace);
}

void exercise(struct datafile *datafile)
{
	static unsigned inputs;

	if (datafile_failure(datafile) == NULL && !datafile_is_empty(datafile)) {
		struct trace *trace = trace_from_datafiles("input", &datafile, 1);

		run_queries(trace);
		trace_attributes(trace, NULL);
		trace_warnings(trace);
		trace_free(trace);
	} else {
		datafile_release(datafile);
	}
	if (++inputs % INPUTS_PER_CLEARING == 0)
		label_forget_all();
}
