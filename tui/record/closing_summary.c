#include "tui/record/closing_summary.h"

#include <stdlib.h>

#include "common/load/load.h"
#include "common/query/measure.h"
#include "common/query/query.h"
#include "common/query/table.h"
#include "tui/advice/advice_phrases.h"
#include "tui/text/describe.h"
#include "tui/text/number.h"
#include "tui/text/shorten.h"

#define SHOWN 5
#define NAME_WIDTH 60
#define ADVICE_WIDTH 77

static void list_kind(struct trace *trace, enum label_kind kind, struct strings *lines)
{
	/* Self time: by total, one chain of nested instantiations would fill the list. */
	const struct measure wanted = { .metric = kind == LABEL_STEP ? METRIC_WALL_SHARE
								     : METRIC_ELAPSED,
					.self = true };
	struct table *table = table_of(query_run(trace, &(struct query){ .by = kind }, NULL));
	const struct measure clock = measure_of_work(table, wanted);
	uint32_t *order = table_order(table, &(struct sort){ .measure = clock }, NULL);
	const int64_t total = table_value(table, TABLE_TOTAL, SIDE_A, clock).amount;
	size_t shown = 0;

	for (uint32_t i = 0; i < table_count(table) && shown < SHOWN && total > 0; i++) {
		const struct row_key key = table_key(table, order[i]);
		const struct value value = table_value(table, order[i], SIDE_A, clock);

		if (key.aside || label_kind(key.label) != kind || value.amount == 0)
			continue;
		if (shown++ == 0)
			strings_add(lines, "Costliest %ss, of %s %s:", describe_kind(kind),
				    number_duration(total).text,
				    kind == LABEL_STEP		 ? "of wall time"
				    : clock.metric == METRIC_CPU ? "of CPU time"
								 : "in all");

		char *name = shorten_label(key.label, NAME_WIDTH);

		strings_add(lines, "%9s %6s  %s", number_value(value, METRIC_ELAPSED).text,
			    number_percent(100.0 * (double)value.amount / (double)total).text,
			    name);
		free(name);
	}
	free(order);
	table_free(table);
}

static void add_best_advice(struct trace *trace, struct strings *lines)
{
	struct advice *advice = advice_find(trace, NULL);

	if (advice->count > 0) {
		char *saving = advice_phrases_saving(advice, advice->items);
		char *sentence = advice_phrases_fit(advice->items, ADVICE_WIDTH);

		strings_add(lines, "Best advice%s, saving %s:",
			    advice->count > 1 ? " (ptview advise has more)" : "", saving);
		strings_add(lines, "  %s", sentence);
		free(sentence);
		free(saving);
	}
	advice_free(advice);
}

void closing_summary_add(const char *path, struct strings *lines)
{
	char *error = NULL;
	struct trace *trace = load_trace(&path, 1, &(struct load_options){ .lazy = true }, &error);

	free(error);
	if (trace == NULL)
		return;

	const struct builds_summary summary = builds_summary(trace);
	char *build = describe_build(&summary);

	if (build != NULL)
		strings_add(lines, "Build: %s%s%s", build,
			    summary.peak >= 0 ? "; peak memory " : "",
			    summary.peak >= 0 ? number_bytes(summary.peak).text : "");
	free(build);
	/* Where compilers are not the whole story, the steps tell the rest. */
	if (summary.compile_cpu < summary.whole.cpu / 10 * 9 ||
	    summary.losses[LOSS_NOT_RECORDED] > 0)
		list_kind(trace, LABEL_STEP, lines);
	list_kind(trace, LABEL_UNIT, lines);
	list_kind(trace, LABEL_FUNCTION, lines);
	add_best_advice(trace, lines);
	trace_free(trace);
}
