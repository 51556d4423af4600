#include "common/import/mlir/mlir.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define ROUNDING_NS 50000

const struct log_report_kind mlir_kind = {
	.producer = "MLIR timing report",
	.compiler = "MLIR",
	.clock = "MLIR's timers, whose CPU time is elapsed time added up over threads",
	.rounding_ns = ROUNDING_NS,
};

struct figures mlir_figures(struct log *log, int64_t wall, const int64_t *threads)
{
	struct figures figures = figures_measured(0);

	log_time(log, &figures, HAS_ELAPSED, wall);
	if (threads != NULL)
		log_time(log, &figures, HAS_CPU, *threads);
	return figures;
}

bool mlir_is_rest(struct slice name)
{
	return slice_is(name, "Rest");
}

void mlir_add_row(struct mlir_report *report, struct log *log, struct slice name, uint32_t depth,
		  struct figures figures)
{
	const bool is_root = report->count == 0 && slice_is(name, "root");

	if (depth == 0 && (is_root || slice_is(name, MLIR_TOTAL))) {
		report->is_list |= is_root;
		report->total = figures;
	} else if (log_has_room(log, report->count)) {
		const uint32_t deepest =
			report->count > 0 ? report->rows[report->count - 1].depth + 1 : 0;

		RESERVE(report->rows, report->capacity, report->count + 1);
		report->rows[report->count++] = (struct mlir_row){
			.label = log_timer(log, LABEL_NONE, name),
			.depth = MIN(depth, deepest),
			.figures = figures,
		};
	}
}

static bool is_pipeline(const struct mlir_row *row)
{
	return strstr(label_name(row->label), "Pipeline") != NULL;
}

static bool is_inliner(const struct mlir_row *row)
{
	return strstr(label_name(row->label), "Inliner") != NULL;
}

/* `clock` is HAS_ELAPSED or HAS_CPU. */
static int64_t time_of(const struct figures *figures, unsigned clock)
{
	return clock == HAS_CPU ? figures->cpu : figures->elapsed;
}

/* Unlike wall times, the sums over threads of a row's children add up. */
static unsigned additive_clock(const struct mlir_report *report)
{
	return report->total.known & HAS_CPU ? HAS_CPU : HAS_ELAPSED;
}

/* The index after the row and all inside it. */
static size_t end_of(const struct mlir_report *report, size_t row)
{
	size_t end = row + 1;

	while (end < report->count && report->rows[end].depth > report->rows[row].depth)
		end++;
	return end;
}

/* By how much the outermost rows exceed the total, beyond what rounding explains. */
static int64_t find_excess(const struct mlir_report *report, const bool *asides, unsigned clock)
{
	int64_t excess = -time_of(&report->total, clock);

	for (size_t i = 0; i < report->count; i++)
		if (report->rows[i].depth == 0 && !asides[i])
			excess = saturating_add(excess, time_of(&report->rows[i].figures, clock) -
								ROUNDING_NS);
	return report->total.known & clock ? saturating_subtract(excess, ROUNDING_NS) : 0;
}

/*
 * A pass may run pipelines itself, as the inliner does. MLIR prints them after the pass, not inside
 * it, and so the rows exceed the total. Moves such pipelines into the pass while that is so.
 */
static int64_t nest_pipelines(struct mlir_report *report, int64_t excess, bool only_inliners)
{
	int64_t room = 0; /* of the last pass that may have run some */

	for (size_t i = 0, end; i < report->count && excess > 0; i = end) {
		const int64_t work = time_of(&report->rows[i].figures, additive_clock(report));

		end = end_of(report, i);
		if (!is_pipeline(&report->rows[i])) {
			room = !only_inliners || is_inliner(&report->rows[i]) ? work : 0;
		} else if (work <= room && room > 0) {
			for (size_t inner = i; inner < end; inner++)
				report->rows[inner].depth++;
			room -= work;
			excess -= work;
		} else {
			room = 0;
		}
	}
	return excess;
}

/* A list gives inclusive times, and does not say what lies inside what. */
static void find_asides_of_list(const struct mlir_report *report, bool *asides)
{
	for (size_t i = 0; i < report->count; i++)
		asides[i] = is_pipeline(&report->rows[i]) ||
			    starts_with(label_name(report->rows[i].label), "(A) ");
	if (find_excess(report, asides, HAS_ELAPSED) > 0)
		for (size_t i = 0; i < report->count; i++)
			asides[i] |= is_inliner(&report->rows[i]);
}

static void add_rows(const struct mlir_report *report, struct log *log, const bool *asides,
		     struct tree *tree)
{
	uint32_t *parents = xcalloc(report->count + 2, sizeof(*parents)); /* by depth */

	tree_reset(tree);
	tree_add(tree, TREE_ROOT, &report->total);
	for (size_t i = 0; i < report->count; i++) {
		const struct mlir_row *row = &report->rows[i];
		const uint32_t node =
			log_row(log, tree, parents[row->depth], row->label, asides[i]);

		tree_add(tree, node, &row->figures);
		parents[row->depth + 1] = node;
	}
	free(parents);
}

void mlir_build_tree(struct mlir_report *report, struct log *log, struct tree *tree)
{
	bool *asides = xcalloc(report->count + 1, sizeof(*asides));

	if (report->is_list) {
		find_asides_of_list(report, asides);
	} else {
		const int64_t excess = find_excess(report, asides, additive_clock(report));

		nest_pipelines(report, nest_pipelines(report, excess, true), false);
	}
	add_rows(report, log, asides, tree);
	free(asides);
	free(report->rows);
	*report = (struct mlir_report){ 0 };
}
