#include "common/compare/causes.h"

#include <math.h>
#include <stdlib.h>

#define MAIN_SHARE 0.5	  /* of a change: a cause that holds this much needs no rival */
#define LEAST_SHARE 0.2	  /* of the cause before, for an inner cause or an offset to be named */
#define NESTED_SHARE 0.85 /* of a header's change: a header that it includes is the real cause */
#define LARGE_BUILD_UNITS 400

static bool is_real(enum verdict verdict, int direction)
{
	return verdict == (direction > 0 ? VERDICT_SLOWER : VERDICT_FASTER);
}

static double size_of(struct cause cause)
{
	return fabs((double)cause.change);
}

static struct cause cause_of(const struct table *table, uint32_t row, struct measure measure)
{
	if (row == ROW_NONE)
		return (struct cause){ LABEL_NONE, 0 };
	return (struct cause){ table_key(table, row).label,
			       table_change(table, row, measure).amount };
}

static enum verdict verdict_of(const struct table *table, uint32_t row)
{
	return row == ROW_NONE ? VERDICT_UNTESTED : table_judgement(table, row)->verdict;
}

static bool may_be_cause(const struct table *table, uint32_t row, struct measure measure,
			 int direction)
{
	const struct row_key key = table_key(table, row);
	const int64_t change = table_change(table, row, measure).amount;

	return !key.aside && label_kind(key.label) != LABEL_REMAINDER &&
	       (direction * change > 0 || is_real(verdict_of(table, row), direction));
}

static bool outranks(const struct table *table, uint32_t row, uint32_t rival,
		     struct measure measure, int direction)
{
	if (rival == ROW_NONE)
		return true;

	const bool real = is_real(verdict_of(table, row), direction);
	const struct cause own = cause_of(table, row, measure),
			   other = cause_of(table, rival, measure);

	if (real != is_real(verdict_of(table, rival), direction))
		return real;
	if (own.change != other.change)
		return direction * own.change > direction * other.change;
	return label_compare_raw(own.label, other.label) < 0;
}

static uint32_t best_row(const struct table *table, struct measure measure, int direction,
			 uint32_t except)
{
	uint32_t best = ROW_NONE;

	for (uint32_t row = 0; row < table_count(table); row++)
		if (row != except && may_be_cause(table, row, measure, direction) &&
		    outranks(table, row, best, measure, direction))
			best = row;
	return best;
}

/* A change in total time shows in all that enclose its place. The innermost is the smallest. */
static uint32_t innermost_row(const struct table *table, struct measure measure, int direction,
			      uint32_t outermost)
{
	const double least = NESTED_SHARE * size_of(cause_of(table, outermost, measure));
	const enum side larger = direction > 0 ? SIDE_B : SIDE_A;
	uint32_t best = outermost;

	for (uint32_t row = 0; row < table_count(table); row++)
		if (may_be_cause(table, row, measure, direction) &&
		    size_of(cause_of(table, row, measure)) >= least &&
		    table_value(table, row, larger, measure).amount <
			    table_value(table, best, larger, measure).amount)
			best = row;
	return best;
}

struct suspects causes_in_table(const struct table *table, struct measure measure, int direction)
{
	uint32_t first = best_row(table, measure, direction, ROW_NONE);

	/* Totals overlap, so only the first of them can be named beside the others' shares. */
	if (!measure.self && first != ROW_NONE) {
		first = innermost_row(table, measure, direction, first);
		return (struct suspects){ .first = cause_of(table, first, measure),
					  .verdict = verdict_of(table, first) };
	}

	const uint32_t opposite = best_row(table, measure, -direction, ROW_NONE);
	const uint32_t second = best_row(table, measure, direction, first);
	const bool second_counts = verdict_of(table, second) != VERDICT_SAME ||
				   verdict_of(table, first) == VERDICT_SAME;

	return (struct suspects){
		.first = cause_of(table, first, measure),
		.second = cause_of(table, second_counts ? second : ROW_NONE, measure),
		.opposite = cause_of(table, opposite, measure),
		.verdict = verdict_of(table, first),
		.opposite_verdict = verdict_of(table, opposite),
	};
}

static bool scope_names(const struct scope *scope, enum label_kind kind)
{
	for (size_t i = 0; i < scope->term_count; i++) {
		const struct scope_term *term = &scope->terms[i];

		if ((term->label != LABEL_NONE ? label_kind(term->label) : term->kind) == kind)
			return true;
	}
	return kind == LABEL_TIMER && scope->path_length > 0;
}

static bool is_fixed(const struct search *search, enum label_kind kind)
{
	return scope_names(&search->scope, kind) ||
	       scope_names(&comparison_side(search->comparison, SIDE_A)->base, kind);
}

static bool has_several(const struct search *search, enum label_kind kind)
{
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const struct trace *trace = comparison_side(search->comparison, side)->trace;

		if (kind == LABEL_UNIT ? trace_unit_count(trace) > trace_run_count(trace)
				       : trace_has(trace, kind))
			return true;
	}
	return false;
}

/* A timer that the scope fixes is no news, but those below it are. */
static struct suspects suspects_of(const struct search *search, enum label_kind kind,
				   const struct table *table, struct measure measure)
{
	if (kind == LABEL_TIMER && is_fixed(search, kind) && table_count(table) == 1)
		return (struct suspects){ 0 };
	return causes_in_table(table, measure, search->direction);
}

static struct suspects find_by(struct search *search, enum label_kind kind)
{
	const struct query query = { .by = kind, .scope = search->scope };
	struct measure measure = search->measure;
	struct suspects suspects = { 0 };

	if (search->cancelled || !has_several(search, kind) ||
	    (kind != LABEL_TIMER && is_fixed(search, kind)))
		return suspects;
	/* What a header or a template costs is mostly what it brings in. */
	measure.self = kind != LABEL_HEADER && kind != LABEL_TEMPLATE;

	struct table *table =
		metric_is_clock(measure.metric)
			? comparison_query(search->comparison, &query, measure, search->progress)
			: comparison_join(search->comparison, &query, search->progress);

	search->cancelled = !table;
	if (table)
		suspects = suspects_of(search, kind, table, measure);
	table_free(table);
	return suspects;
}

static bool is_stronger(const struct suspects *left, const struct suspects *right, int direction)
{
	if (is_real(left->verdict, direction) != is_real(right->verdict, direction))
		return is_real(left->verdict, direction);
	return size_of(left->first) > size_of(right->first);
}

struct suspects causes_find(struct search *search, enum cause_kind kind)
{
	if (kind != CAUSE_SUBJECT)
		return find_by(search, kind == CAUSE_TIMER ? LABEL_TIMER : LABEL_UNIT);

	struct suspects best = { 0 };

	for (enum label_kind by = LABEL_FUNCTION; by <= LABEL_TEMPLATE; by++) {
		const struct suspects suspects = find_by(search, by);

		if (by == LABEL_FUNCTION || is_stronger(&suspects, &best, search->direction))
			best = suspects;
	}
	return best;
}

bool causes_narrow(struct search *search, label_id label)
{
	const size_t base = comparison_side(search->comparison, SIDE_A)->base.term_count;

	if (search->scope.term_count + base >= SCOPE_MAX_TERMS)
		return false;
	search->scope.terms[search->scope.term_count++] = (struct scope_term){ .label = label };
	return true;
}

/* One cause after another, each within the last. */
struct chain {
	struct search *search;
	bool large; /* so that full trees may be read of one unit only */
	bool used[CAUSE_KIND_COUNT];
	double change;		    /* that the next cause must explain */
	const struct table *timers; /* of the scope so far, or NULL */
};

static bool is_large(const struct comparison *comparison)
{
	return trace_unit_count(comparison_side(comparison, SIDE_A)->trace) > LARGE_BUILD_UNITS ||
	       trace_unit_count(comparison_side(comparison, SIDE_B)->trace) > LARGE_BUILD_UNITS;
}

static struct suspects next_of_kind(struct chain *chain, enum cause_kind kind)
{
	const bool crosses = kind != CAUSE_UNIT &&
			     chain->used[kind == CAUSE_TIMER ? CAUSE_SUBJECT : CAUSE_TIMER];
	struct measure self = chain->search->measure;

	self.self = true;
	if (chain->used[kind] || (crosses && chain->large && !is_fixed(chain->search, LABEL_UNIT)))
		return (struct suspects){ 0 };
	if (kind == CAUSE_TIMER && chain->timers)
		return suspects_of(chain->search, LABEL_TIMER, chain->timers, self);
	return causes_find(chain->search, kind);
}

/*
 * The first kind that holds most of the change; else the stronger of timer and subject. A large
 * build tries its subjects first, as it could not look for them within a timer afterwards.
 */
static struct suspects next_cause(struct chain *chain)
{
	const enum cause_kind order[CAUSE_KIND_COUNT] = {
		chain->large ? CAUSE_SUBJECT : CAUSE_TIMER,
		chain->large ? CAUSE_TIMER : CAUSE_SUBJECT, CAUSE_UNIT
	};
	const int direction = chain->search->direction;
	enum cause_kind chosen = order[0];
	struct suspects best = { 0 };

	for (size_t i = 0; i < CAUSE_KIND_COUNT; i++) {
		const struct suspects found = next_of_kind(chain, order[i]);
		const bool doubtful =
			is_real(best.verdict, direction) && !is_real(found.verdict, direction);
		const bool main = !doubtful && size_of(found.first) >= MAIN_SHARE * chain->change;

		if (found.first.label == LABEL_NONE)
			continue;
		if (main || best.first.label == LABEL_NONE ||
		    (order[i] != CAUSE_UNIT && is_stronger(&found, &best, direction))) {
			best = found;
			chosen = order[i];
		}
		if (main)
			break;
	}
	chain->used[chosen] = true;
	return best;
}

/* Where the total shows nothing, only a row that changed beyond noise is worth naming. */
static struct suspects cause_despite_total(struct chain *chain)
{
	for (enum cause_kind kind = CAUSE_TIMER; kind < CAUSE_KIND_COUNT; kind++) {
		struct suspects found = next_of_kind(chain, kind);

		if (!is_real(found.verdict, chain->search->direction) &&
		    is_real(found.opposite_verdict, -chain->search->direction)) {
			chain->search->direction *= -1;
			found = next_of_kind(chain, kind);
		}
		if (is_real(found.verdict, chain->search->direction)) {
			chain->used[kind] = true;
			return found;
		}
	}
	return (struct suspects){ 0 };
}

static void take_first(struct explanation *explanation, const struct suspects *first)
{
	const double total = fabs((double)explanation->change.amount);

	explanation->cause_verdict = first->verdict;
	if (size_of(first->first) < MAIN_SHARE * total &&
	    size_of(first->second) >= MAIN_SHARE * size_of(first->first))
		explanation->runner_up = first->second;
	if (first->opposite_verdict != VERDICT_SAME &&
	    size_of(first->opposite) >= LEAST_SHARE * fmax(size_of(first->first), total))
		explanation->offset = first->opposite;
}

void causes_explain(struct explanation *explanation, struct search *search,
		    const struct table *timers)
{
	struct chain chain = {
		.search = search,
		.large = is_large(search->comparison),
		.change = fabs((double)explanation->change.amount),
		.timers = timers,
	};
	struct suspects found = explanation->verdict == VERDICT_SAME ? cause_despite_total(&chain)
								     : next_cause(&chain);

	take_first(explanation, &found);
	chain.timers = NULL;
	while (found.first.label != LABEL_NONE) {
		explanation->causes[explanation->cause_count++] = found.first;
		if (explanation->cause_count == EXPLAIN_MAX_CAUSES ||
		    search->direction * found.first.change <= 0 ||
		    !causes_narrow(search, found.first.label))
			return;
		chain.change = size_of(found.first);
		found = next_cause(&chain);
		if (size_of(found.first) < LEAST_SHARE * chain.change)
			return;
	}
}
