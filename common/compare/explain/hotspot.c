#include "common/compare/explain/hotspot.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/names/family.h"
#include "common/names/phase.h"
#include "common/trace/builds.h"
#include "common/trace/unit_includes.h"

#define NOTABLE_DIVISOR 10 /* of the total */

struct hotspot_search {
	struct hotspot *hotspot;
	struct trace *trace;
	struct query query; /* the last one; its scope narrows to the phase */
	struct measure self;
	const struct progress *progress;
};

static struct table *rows_by(struct hotspot_search *search, enum label_kind by)
{
	search->query.by = by;

	struct rows *rows = query_run(search->trace, &search->query, search->progress);

	return rows != NULL ? table_of(rows) : NULL;
}

/* 0 for an aside and for a row in brackets, which are never named. */
static int64_t amount_of(const struct table *table, uint32_t row, struct measure measure)
{
	const struct row_key key = table_key(table, row);

	return key.aside || label_kind(key.label) == LABEL_REMAINDER
		       ? 0
		       : table_value(table, row, SIDE_A, measure).amount;
}

/* Ties go by name, as the order of rows varies from one query to the next. */
static bool raise_to(struct hotspot_part *best, label_id label, int64_t amount)
{
	if (amount <= 0 || amount < best->amount ||
	    (amount == best->amount && label_compare_raw(label, best->label) > 0))
		return false;
	*best = (struct hotspot_part){ label, amount };
	return true;
}

static struct hotspot_part costliest(const struct table *table, struct measure measure)
{
	struct hotspot_part best = { 0 };

	for (uint32_t row = 0; row < table_count(table); row++)
		raise_to(&best, table_key(table, row).label, amount_of(table, row, measure));
	return best;
}

static bool find_step(struct hotspot_search *search)
{
	const struct measure wall = { .metric = METRIC_WALL_SHARE };
	struct table *steps = rows_by(search, LABEL_STEP);
	struct map compiles = { 0 };
	struct hotspot_part best = { 0 };
	int64_t outside = 0;

	for (size_t i = 0; i < builds_count(search->trace); i++) {
		const struct build *build = builds_at(search->trace, i);

		for (uint32_t at = 0; at < build->step_count; at++)
			if (build->steps[at].unit != LABEL_NONE)
				map_put(&compiles, build->steps[at].name, 0);
	}
	for (uint32_t row = 0; row < table_count(steps); row++) {
		if (map_get(&compiles, table_key(steps, row).label) == MAP_MISSING) {
			outside = saturating_add(outside, amount_of(steps, row, wall));
			raise_to(&best, table_key(steps, row).label, amount_of(steps, row, wall));
		}
	}

	const struct value total = table_value(steps, TABLE_TOTAL, SIDE_A, wall);

	if (outside > total.amount / 2)
		*search->hotspot =
			(struct hotspot){ .total = total,
					  .step = best,
					  .outside_compilers = compiles.count > 0 ? outside : 0 };
	map_free(&compiles);
	table_free(steps);
	return search->hotspot->step.label != LABEL_NONE;
}

static bool find_phase(struct hotspot_search *search)
{
	struct hotspot *hotspot = search->hotspot;
	struct scope *scope = &search->query.scope;
	struct table *phases = rows_by(search, LABEL_PHASE);

	if (phases == NULL)
		return false;
	search->self = measure_known(phases, search->self);
	if (metric_is_clock(search->self.metric))
		hotspot->total = table_value(phases, TABLE_TOTAL, SIDE_A, search->self);
	hotspot->phase = costliest(phases, search->self);
	if (hotspot->phase.label == grouping_remainder(grouping_of(LABEL_PHASE)))
		hotspot->phase = (struct hotspot_part){ 0 };
	if (hotspot->phase.label != LABEL_NONE && scope->term_count < SCOPE_MAX_TERMS)
		scope_add_label(scope, hotspot->phase.label);
	table_free(phases);
	return true;
}

static bool find_timer(struct hotspot_search *search)
{
	struct table *timers = rows_by(search, LABEL_TIMER);

	if (timers != NULL)
		search->hotspot->timer = costliest(timers, search->self);
	table_free(timers);
	return timers != NULL;
}

static struct hotspot_part costliest_header(const struct table *table, struct measure self)
{
	const struct measure total = { .metric = self.metric };
	struct hotspot_part best = { 0 };

	for (uint32_t row = 0; row < table_count(table); row++)
		if (label_kind(table_key(table, row).label) == LABEL_HEADER)
			raise_to(&best, table_key(table, row).label, amount_of(table, row, total));
	return best;
}

struct family_sum {
	struct hotspot_part whole, costliest;
	uint32_t members;
};

static struct family_sum costliest_family(const struct table *table, struct measure self)
{
	struct family_sum *sums = xcalloc(table_count(table), sizeof(*sums)), best = { 0 };
	struct map indexes = { 0 };

	for (uint32_t row = 0; row < table_count(table); row++) {
		const label_id label = table_key(table, row).label;

		if (!family_applies(label) || table_key(table, row).aside)
			continue;

		const label_id family = family_relabel(NULL, label);
		struct family_sum *sum = &sums[map_get_or_put(&indexes, family, row)];

		sum->whole = (struct hotspot_part){
			family, saturating_add(sum->whole.amount, amount_of(table, row, self))
		};
		sum->members++;
		raise_to(&sum->costliest, label, amount_of(table, row, self));
	}
	for (uint32_t i = 0; i < table_count(table); i++)
		if (raise_to(&best.whole, sums[i].whole.label, sums[i].whole.amount))
			best = sums[i];
	map_free(&indexes);
	free(sums);
	return best;
}

/* Names the first #include of the header, and prefers one that the user wrote. */
static void find_includers(struct hotspot_search *search)
{
	struct hotspot *hotspot = search->hotspot;
	struct unit_includes includes = { 0 };
	struct location *first = &hotspot->location;

	for (size_t i = 0; i < trace_unit_count(search->trace); i++) {
		const struct unit *unit = trace_unit(search->trace, i);
		bool found = false;

		if (unit->run != trace_run(search->trace, 0) ||
		    !scope_keeps_unit(&search->query.scope, unit) ||
		    !unit_includes_read(unit, &includes))
			continue;
		for (size_t at = 0; at < includes.count; at++) {
			const struct pt_include *include = &includes.items[at];

			if (include->header != hotspot->subject.label)
				continue;
			found = true;
			if (first->file == LABEL_NONE || label_shown(first->file)[0] == '<')
				*first = (struct location){ .file = include->includer != LABEL_NONE
									    ? include->includer
									    : unit->name,
							    .line = include->line };
		}
		hotspot->includers += found;
	}
	free(includes.items);
}

static bool locate(struct hotspot_search *search, const struct table *table, label_id label)
{
	struct locations *locations =
		locations_find(table, &search->query, (struct trace *[2]){ search->trace }, NULL,
			       search->progress);
	size_t count;
	const struct location *all = locations_of(
		locations, table_find(table, (struct row_key){ label, ROW_NONE, false }), &count);

	if (count > 0)
		search->hotspot->location = all[0];
	locations_free(locations);
	return locations != NULL;
}

/* There a header is a module of a link, which holds its functions as a unit does. */
static bool is_after_front_end(label_id phase)
{
	return phase != LABEL_NONE &&
	       (strcmp(label_name(phase), phase_name(PHASE_OPTIMISER)) == 0 ||
		strcmp(label_name(phase), phase_name(PHASE_CODE_GENERATOR)) == 0);
}

static bool find_subject(struct hotspot_search *search)
{
	struct hotspot *hotspot = search->hotspot;

	search->query.inclusive = true;

	struct table *table = rows_by(search, LABEL_SUBJECT);
	bool done = true;

	if (table == NULL)
		return false;

	const struct hotspot_part header = costliest_header(table, search->self);
	const struct family_sum family = costliest_family(table, search->self);

	hotspot->subject = costliest(table, search->self);
	if (!is_after_front_end(hotspot->phase.label))
		raise_to(&hotspot->subject, header.label, header.amount);
	/* A member that holds most of its family speaks for it. */
	if (family.costliest.amount <= family.whole.amount / 2 &&
	    raise_to(&hotspot->subject, family.whole.label, family.whole.amount))
		hotspot->members = family.members;
	if (hotspot->members > 0)
		done = locate(search, table, family.costliest.label);
	else if (hotspot->subject.label != LABEL_NONE &&
		 label_kind(hotspot->subject.label) == LABEL_HEADER)
		find_includers(search);
	else if (hotspot->subject.label != LABEL_NONE)
		done = locate(search, table, hotspot->subject.label);
	table_free(table);
	return done;
}

bool hotspot_find(struct hotspot *hotspot, struct trace *trace, const struct scope *scope,
		  enum metric clock, bool with_source, const struct progress *progress)
{
	struct hotspot_search search = { .hotspot = hotspot,
					 .trace = trace,
					 .query = { .scope = *scope, .folded = true },
					 .self = { .metric = clock, .self = true },
					 .progress = progress };

	*hotspot = (struct hotspot){ 0 };
	if (scope_is_whole(scope) && builds_count(trace) > 0 && find_step(&search))
		return true;
	if (!find_phase(&search))
		return false;
	/* The time that an unfinished compile lacks may be nearly all, and the rest innocent. */
	if (hotspot->total.amount <= 0 || (hotspot->total.partial && trace_open_count(trace) > 0)) {
		*hotspot = (struct hotspot){ 0 };
		return true;
	}
	if (!find_timer(&search))
		return false;
	if (!grouping_applies(LABEL_SUBJECT, trace))
		return true;
	hotspot->source_unread = !with_source;
	return hotspot->source_unread || find_subject(&search);
}

/* A subject is what a user can change, so it leads unless it is small beside the timer. */
label_id hotspot_lead(const struct hotspot *hotspot)
{
	if (hotspot->step.label != LABEL_NONE)
		return hotspot->step.label;
	return hotspot->subject.label != LABEL_NONE &&
			       hotspot->subject.amount >=
				       MIN(hotspot->timer.amount / 2,
					   hotspot->total.amount / NOTABLE_DIVISOR)
		       ? hotspot->subject.label
		       : hotspot->timer.label;
}
