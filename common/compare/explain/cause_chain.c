#include "common/compare/explain/cause_chain.h"

#define MAIN_SHARE 0.5	/* a cause with this share of a change is named alone */
#define LEAST_SHARE 0.2 /* a lesser share of the cause before is not named */
#define WHOLE_SHARE 0.9 /* a timer that holds more says nothing beyond the total */
#define LARGE_BUILD_UNITS 400

struct cause_chain {
	struct cause_search *search;
	bool large; /* so that full trees may be read of one unit only */
	bool used[CAUSE_KIND_COUNT];
	double change;		    /* that the next cause must explain */
	const struct table *timers; /* of the scope so far, or NULL */
	label_id enclosing;	    /* an earlier cause whose scope holds more than its self time */
};

static bool is_large(const struct comparison *comparison)
{
	return trace_unit_count(comparison_side(comparison, SIDE_A)->trace) > LARGE_BUILD_UNITS ||
	       trace_unit_count(comparison_side(comparison, SIDE_B)->trace) > LARGE_BUILD_UNITS;
}

static struct top_causes next_of_kind(struct cause_chain *chain, enum cause_kind kind)
{
	const bool crosses = kind != CAUSE_UNIT &&
			     chain->used[kind == CAUSE_TIMER ? CAUSE_SUBJECT : CAUSE_TIMER];
	struct measure self = chain->search->measure;

	self.self = true;
	if (chain->used[kind] ||
	    (crosses && chain->large && !causes_fixed(chain->search, LABEL_UNIT)))
		return (struct top_causes){ 0 };
	if (kind == CAUSE_TIMER && chain->timers)
		return causes_among(chain->search, chain->search->timer_kind, chain->timers, self);
	return causes_find(chain->search, kind);
}

/*
 * Takes the first kind of cause that holds most of the change, or else the stronger of timer and
 * subject. A large build tries subjects first, since looking for them within a timer would mean
 * reading every full tree.
 */
static struct top_causes next_cause(struct cause_chain *chain)
{
	const enum cause_kind order[CAUSE_KIND_COUNT] = {
		chain->large ? CAUSE_SUBJECT : CAUSE_TIMER,
		chain->large ? CAUSE_TIMER : CAUSE_SUBJECT, CAUSE_UNIT
	};
	const int direction = chain->search->direction;
	enum cause_kind chosen = order[0];
	struct top_causes best = { 0 };

	for (size_t i = 0; i < CAUSE_KIND_COUNT; i++) {
		const struct top_causes found = next_of_kind(chain, order[i]);
		const bool doubtful = cause_is_real(best.verdict, direction) &&
				      !cause_is_real(found.verdict, direction);
		const bool main =
			!doubtful && cause_size(found.first) >= MAIN_SHARE * chain->change;

		if (found.first.label == LABEL_NONE)
			continue;
		if (main || best.first.label == LABEL_NONE ||
		    (order[i] != CAUSE_UNIT && causes_stronger(&found, &best, direction))) {
			best = found;
			chosen = order[i];
		}
		if (main)
			break;
	}
	chain->used[chosen] = true;
	return best;
}

/* The timer with the smallest total that holds most of the change, or none. */
static struct cause enclosing_timer(const struct cause_chain *chain)
{
	const struct table *timers = chain->timers;
	struct cause timer = { 0 };

	for (uint32_t row = 0; row < table_count(timers); row++) {
		const struct row_key key = table_key(timers, row);
		const struct cause cause = {
			key.label, table_change(timers, row, chain->search->measure).amount
		};
		const double share =
			chain->search->direction * (double)cause.change / chain->change;

		if (key.aside || share < MAIN_SHARE || share > WHOLE_SHARE ||
		    map_get(&chain->search->moved, key.label) != MAP_MISSING)
			continue;
		if (timer.label == LABEL_NONE || cause_size(cause) < cause_size(timer) ||
		    (cause.change == timer.change &&
		     label_compare_raw(cause.label, timer.label) < 0))
			timer = cause;
	}
	return timer;
}

/* If a change is spread over many passes, name the timer around them and not the largest pass. */
static struct top_causes first_cause(struct cause_chain *chain)
{
	struct cause_chain broad = *chain;
	const struct top_causes found = next_cause(chain);

	if (chain->change == 0 || cause_size(found.first) >= LEAST_SHARE * chain->change ||
	    causes_fixed(chain->search, chain->search->timer_kind))
		return found;

	const struct cause timer = enclosing_timer(chain);

	if (timer.label == LABEL_NONE)
		return found;
	broad.used[CAUSE_TIMER] = true;
	*chain = broad;
	return (struct top_causes){ .first = timer,
				    .opposite = found.opposite,
				    .opposite_verdict = found.opposite_verdict };
}

/* What changed beyond noise. The search turns round if that lies the other way. */
static struct top_causes real_cause(struct cause_chain *chain, enum cause_kind kind)
{
	struct top_causes found = next_of_kind(chain, kind);

	if (!cause_is_real(found.verdict, chain->search->direction) &&
	    cause_is_real(found.opposite_verdict, -chain->search->direction)) {
		chain->search->direction *= -1;
		found = next_of_kind(chain, kind);
	}
	return cause_is_real(found.verdict, chain->search->direction) ? found
								      : (struct top_causes){ 0 };
}

/*
 * If the total did not change beyond noise, name only a row that did. A later kind takes the place
 * of an earlier one that is less than half as large.
 */
static struct top_causes cause_despite_total(struct cause_chain *chain)
{
	const int direction = chain->search->direction;
	enum cause_kind chosen = CAUSE_TIMER;
	struct top_causes best = { 0 };

	for (enum cause_kind kind = CAUSE_TIMER; kind < CAUSE_KIND_COUNT; kind++) {
		chain->search->direction = direction;

		const struct top_causes found = real_cause(chain, kind);

		if (MAIN_SHARE * cause_size(found.first) > cause_size(best.first)) {
			best = found;
			chosen = kind;
		}
	}
	chain->used[chosen] = true;
	chain->search->direction = best.first.change < 0 ? -1 : 1;
	return best;
}

/* The self change of the enclosing cause that lies within `inner` too. */
static int64_t change_within(struct cause_chain *chain, label_id inner)
{
	struct cause_search within = *chain->search;

	if (!causes_narrow(&within, inner))
		return 0;

	const struct query query = { .by = label_kind(chain->enclosing), .scope = within.scope };
	struct table *table = comparison_join(within.comparison, &query, within.progress);

	if (!table) {
		chain->search->cancelled = true;
		return 0;
	}
	within.measure.self = true;

	const uint32_t row =
		table_find(table, (struct row_key){ chain->enclosing, ROW_NONE, false });
	const int64_t change =
		row == ROW_NONE ? 0 : table_change(table, row, within.measure).amount;

	table_free(table);
	return change;
}

static void take_first(struct explanation *explanation, const struct top_causes *first)
{
	const double total = fabs((double)explanation->change.amount);

	if (cause_size(first->first) < MAIN_SHARE * total &&
	    cause_size(first->second) >= MAIN_SHARE * cause_size(first->first))
		explanation->runner_up = first->second;
	if (first->opposite_verdict != VERDICT_SAME &&
	    cause_size(first->opposite) >= LEAST_SHARE * fmax(cause_size(first->first), total))
		explanation->offset = first->opposite;
}

void cause_chain_fill(struct explanation *explanation, struct cause_search *search,
		      const struct table *timers)
{
	struct cause_chain chain = {
		.search = search,
		.large = is_large(search->comparison),
		.change = fabs((double)explanation->change.amount),
		.timers = timers,
	};
	struct top_causes found = explanation->verdict == VERDICT_SAME ? cause_despite_total(&chain)
								       : first_cause(&chain);

	take_first(explanation, &found);
	chain.timers = NULL;
	while (found.first.label != LABEL_NONE) {
		explanation->causes[explanation->cause_count++] = found.first;
		if (explanation->cause_count == EXPLAIN_MAX_CAUSES ||
		    search->direction * found.first.change <= 0 ||
		    !causes_narrow(search, found.first.label))
			return;
		if (found.encloses && chain.enclosing == LABEL_NONE)
			chain.enclosing = found.first.label;
		chain.change = cause_size(found.first);
		found = next_cause(&chain);
		if (found.first.label != LABEL_NONE && chain.enclosing != LABEL_NONE)
			found.first.change = change_within(&chain, found.first.label);
		if (search->direction * (double)found.first.change < LEAST_SHARE * chain.change)
			return;
	}
}
