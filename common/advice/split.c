/*
 * Finds the compiles on the critical path that ran while job slots stood empty. At best their parts
 * would fill those slots, and each part would still have to read the unit's headers.
 */
#include <math.h>

#include "common/advice/adviser_private.h"
#include "common/query/query.h"
#include "common/query/table.h"
#include "common/trace/builds.h"

#define LEAST_SAVING_NS 100000000 /* less would be lost in starting more compilers */

/* How many compiles could have run at once. A build that never ran two was not allowed to. */
static uint32_t slots_of(const struct build *build)
{
	uint32_t compiles = 0;

	for (uint32_t i = 0; i < build->step_count; i++)
		compiles += build->steps[i].kind == STEP_COMPILE && !build->steps[i].trial;
	return build->cores != 0 && (compiles == 1 || build->cores < build->lane_count)
		       ? build->cores
		       : build->lane_count;
}

static double idle_slot_time(const struct build *build, const struct step *step, uint32_t slots)
{
	double idle = (double)(step->end - step->start) * slots;

	for (uint32_t i = 0; i < build->stretch_count; i++) {
		const struct stretch *other = &build->stretches[i];

		idle -= fmax(0, fmin((double)other->end, (double)step->end) -
					fmax((double)other->start, (double)step->start));
	}
	return idle;
}

/* The costliest row of that kind in the unit, and the shares of it and of all such rows. */
struct shares {
	label_id largest;
	double of_largest, of_all;
};

static struct shares shares_in(struct trace *trace, label_id unit, enum label_kind kind,
			       enum metric clock)
{
	struct query query = { .by = kind };
	struct shares shares = { 0 };

	if (unit == LABEL_NONE)
		return shares;
	scope_add_label(&query.scope, unit);

	struct rows *rows = query_run(trace, &query, NULL);
	const double total = (double)figures_value(rows_total(rows), clock).amount;

	for (uint32_t i = 0; i < rows_count(rows) && total > 0; i++) {
		const struct row *row = rows_at(rows, i);
		const double share = (double)figures_value(&row->self, clock).amount / total;

		if (row->key.aside || label_kind(row->key.label) != kind)
			continue;
		shares.of_all += share;
		if (share > shares.of_largest)
			shares = (struct shares){ row->key.label, share, shares.of_all };
	}
	rows_free(rows);
	return shares;
}

/* 0 unless the function is known to be defined in the unit's own file. */
static uint32_t line_in(struct trace *trace, label_id unit, label_id function)
{
	size_t count;
	const struct attribute *all =
		attributes_of(trace_attributes(trace, NULL), function, &count);

	for (size_t i = 0; i < count; i++)
		if (attribute_is_location(&all[i]) && all[i].other == advice_source_file(unit))
			return all[i].number;
	return 0;
}

static void advise(struct trace *trace, const struct build *build, const struct step *step,
		   uint32_t slots, struct advice *advice)
{
	const int64_t duration = step->end - step->start;
	const double to_fill = idle_slot_time(build, step, slots) / slots;

	if (to_fill < LEAST_SAVING_NS ||
	    !advice_is_above_noise((int64_t)to_fill, build->whole.elapsed) || parallel_cancelled())
		return;

	const struct shares headers = shares_in(trace, step->unit, LABEL_HEADER, advice->clock);
	const struct shares functions = shares_in(trace, step->unit, LABEL_FUNCTION, advice->clock);
	const double to_spread = (double)duration * (1 - headers.of_all) * (slots - 1) / slots;
	struct advice_item item = {
		.kind = ADVICE_SPLIT,
		.saving = (int64_t)fmin(to_fill, to_spread),
		.is_upper_bound = true,
		.unit_count = 1,
		.file = step->unit != LABEL_NONE ? step->unit : label_get(LABEL_UNIT, step->target),
		.duration = duration,
	};

	if (item.saving < LEAST_SAVING_NS)
		return;
	if (functions.of_largest > 0.5) {
		advice_item_add_part(&item,
				     (struct advice_part){ functions.largest, item.saving, NULL });
		item.line = line_in(trace, item.file, functions.largest);
	}
	advice_add_above_noise(advice, &item, build->whole.elapsed);
}

/* Runs differ in their critical paths, so only the first is looked at. */
static void finish(void *state, struct trace *trace, struct advice *advice)
{
	(void)state;
	for (size_t i = 0; i < builds_count(trace); i++) {
		const struct build *build = builds_at(trace, i);
		const uint32_t slots = build->run == builds_at(trace, 0)->run ? slots_of(build) : 0;

		for (const struct step *step = build->steps;
		     slots > 1 && step < build->steps + build->step_count; step++)
			if (step->critical && step->kind == STEP_COMPILE && !step->trial &&
			    advice_is_above_noise(step->end - step->start, build->whole.elapsed))
				advise(trace, build, step, slots, advice);
	}
}

const struct adviser split_adviser = { .name = "split", .finish = finish };
