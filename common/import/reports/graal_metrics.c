#include "common/import/reports/graal_metrics.h"

#include <string.h>

#include "common/import/log/inclusive.h"

/* Timers of CPU time print micro- or milliseconds; only those of elapsed time print nanoseconds. */
static const struct graal_unit {
	const char *name;
	unsigned figure;
	int scale;
} units[] = {
	{ "ms", HAS_CPU, SCALE_MILLISECONDS },
	{ "us", HAS_CPU, SCALE_MICROSECONDS },
	{ "ns", HAS_ELAPSED, SCALE_NONE },
	{ "bytes", HAS_MEMORY, SCALE_NONE },
};

static const struct graal_unit *find_unit(struct slice name)
{
	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (slice_is(name, units[i].name))
			return &units[i];
	return NULL;
}

bool graal_metrics_is_measure(struct slice name)
{
	return slice_ends_with(name, GRAAL_EXCLUSIVE) || slice_ends_with(name, GRAAL_INCLUSIVE);
}

bool graal_metrics_mentions_measure(const char *text, const char *marks)
{
	for (; (text = strchr(text, '_')) != NULL; text++) {
		if (!starts_with(text, GRAAL_EXCLUSIVE) && !starts_with(text, GRAAL_INCLUSIVE))
			continue;
		const char *next = text + strlen(GRAAL_EXCLUSIVE);

		next += strspn(next, "\" ");
		if (*next != '\0' && strchr(marks, *next) != NULL)
			return true;
	}
	return false;
}

bool graal_metrics_is_unit(struct slice unit)
{
	return find_unit(unit) != NULL;
}

uint32_t graal_metrics_begin_totals(struct graal_metrics *metrics, uint64_t line)
{
	if (metrics->first_line == 0) {
		metrics->first_line = line;
		inclusive_reset(&metrics->methods);
		inclusive_reset(&metrics->totals);
	}
	return TREE_ROOT;
}

uint32_t graal_metrics_begin_compilation(struct graal_metrics *metrics, struct log *log,
					 uint64_t line, struct slice method)
{
	/* A virtual machine may compile more than one unit can hold. */
	if (metrics->first_line != 0 &&
	    metrics->methods.node_count + metrics->methods.count_count > LOG_MAX_ROWS / 2) {
		const bool any_timers = metrics->any_timers;

		graal_metrics_add_report(metrics, log, false);
		metrics->continued = any_timers;
	}
	graal_metrics_begin_totals(metrics, line);
	const uint32_t node =
		log_row(log, &metrics->methods, TREE_ROOT, log_function(log, method), false);

	tree_add(&metrics->methods, node, &(struct figures){ .calls = 1, .known = HAS_CALLS });
	return node;
}

/*
 * Graal does not say how its timers nest. So the exclusive figures, which add up, are the ordinary
 * rows, and the inclusive ones are asides.
 */
void graal_metrics_add(struct graal_metrics *metrics, struct log *log, struct tree *tree,
		       uint32_t node, const struct graal_metric *metric)
{
	const struct graal_unit *unit = find_unit(metric->unit);
	const int64_t value =
		decimal_clamped(&metric->value, unit != NULL ? unit->scale : SCALE_NONE);
	struct slice name = metric->name;
	struct figures figures = { .missing = HAS_CALLS };

	if (unit == NULL) {
		log_count(log, tree, node, name, value);
		return;
	}
	if (unit->figure == HAS_MEMORY) {
		figures.known = HAS_MEMORY;
		figures.memory = value;
	} else {
		figures.missing |= HAS_CLOCKS;
		log_time(log, &figures, unit->figure, value);
	}
	metrics->any_timers |= graal_metrics_is_measure(name);
	metrics->known |= figures.known;
	const bool aside = !slice_drop(&name, GRAAL_EXCLUSIVE);

	tree_add(tree, log_row(log, tree, node, log_timer(log, LABEL_NONE, name), aside), &figures);
}

void graal_metrics_add_report(struct graal_metrics *metrics, struct log *log, bool incomplete)
{
	const struct log_report_kind kind = {
		.producer = "Graal metrics",
		.compiler = GRAAL,
		.clock = "Graal's timers",
		.granularity_ns = metrics->omits_short_rows ? 1000000 : 0,
	};
	const struct log_report report = { .kind = &kind,
					   .line = metrics->first_line,
					   .incomplete = incomplete };
	struct tree *tree = &metrics->totals;

	if (metrics->first_line != 0 && metrics->any_timers) {
		if (metrics->continued && tree->node_count > 1) {
			log_warn(log, metrics->first_line,
				 "the aggregated metrics repeat those of several units, and were "
				 "left out");
			inclusive_reset(tree);
		}
		inclusive_add_functions(tree, TREE_ROOT, &metrics->methods);
		tree->nodes[TREE_ROOT].self.missing = (uint8_t)(HAS_ALL & ~metrics->known);
		log_add_report(log, &report, tree);
	}
	*metrics = (struct graal_metrics){ .methods = metrics->methods, .totals = metrics->totals };
}

void graal_metrics_free(struct graal_metrics *metrics)
{
	tree_free(&metrics->methods);
	tree_free(&metrics->totals);
}
