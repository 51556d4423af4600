#include "common/compare/explain/causes.h"

#define NESTED_SHARE 0.85 /* a nested header with this share of the change is the cause */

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

/* [outside timers] can be a cause if there are timers. Other rows in brackets never are. */
static bool is_worth_naming(const struct table *table, label_id label)
{
	if (label_kind(label) != LABEL_REMAINDER)
		return true;
	for (uint32_t row = 0; row < table_count(table); row++)
		if (label_kind(table_key(table, row).label) != LABEL_REMAINDER)
			return label_kind(table_key(table, row).label) == LABEL_TIMER;
	return false;
}

static bool may_be_cause(const struct table *table, uint32_t row, struct measure measure,
			 int direction)
{
	const struct row_key key = table_key(table, row);

	return !key.aside && is_worth_naming(table, key.label) &&
	       direction * table_change(table, row, measure).amount > 0;
}

static bool outranks(const struct table *table, uint32_t row, uint32_t rival,
		     struct measure measure, int direction)
{
	if (rival == ROW_NONE)
		return true;

	const bool real = cause_is_real(verdict_of(table, row), direction);
	const struct cause own = cause_of(table, row, measure),
			   other = cause_of(table, rival, measure);

	if (real != cause_is_real(verdict_of(table, rival), direction))
		return real;
	if (own.change != other.change)
		return direction * own.change > direction * other.change;
	return label_compare_raw(own.label, other.label) < 0;
}

static uint32_t best_row(const struct table *table, struct measure measure, int direction,
			 const struct map *moved, uint32_t except)
{
	uint32_t best = ROW_NONE;

	for (uint32_t row = 0; row < table_count(table); row++)
		if (row != except && map_get(moved, table_key(table, row).label) == MAP_MISSING &&
		    may_be_cause(table, row, measure, direction) &&
		    outranks(table, row, best, measure, direction))
			best = row;
	return best;
}

/* A change in total time also shows in every row around it. The innermost is the smallest. */
static uint32_t innermost_row(const struct table *table, struct measure measure, int direction,
			      uint32_t outermost)
{
	const double least = NESTED_SHARE * cause_size(cause_of(table, outermost, measure));
	const enum side larger = direction > 0 ? SIDE_B : SIDE_A;
	uint32_t best = outermost;

	for (uint32_t row = 0; row < table_count(table); row++)
		if (may_be_cause(table, row, measure, direction) &&
		    cause_size(cause_of(table, row, measure)) >= least &&
		    table_value(table, row, larger, measure).amount <
			    table_value(table, best, larger, measure).amount)
			best = row;
	return best;
}

static struct top_causes causes_in_table(const struct table *table, struct measure measure,
					 int direction, const struct map *moved)
{
	uint32_t first = best_row(table, measure, direction, moved, ROW_NONE);

	/* Totals overlap, so naming a second row could count the same change twice. */
	if (!measure.self && first != ROW_NONE) {
		first = innermost_row(table, measure, direction, first);
		return (struct top_causes){ .first = cause_of(table, first, measure),
					    .verdict = verdict_of(table, first) };
	}

	const struct measure total = { .metric = measure.metric, .counter = measure.counter };
	const uint32_t opposite = best_row(table, measure, -direction, moved, ROW_NONE);
	const uint32_t second = best_row(table, measure, direction, moved, first);
	const bool second_counts = verdict_of(table, second) != VERDICT_SAME ||
				   verdict_of(table, first) == VERDICT_SAME;

	return (struct top_causes){
		.first = cause_of(table, first, measure),
		.second = cause_of(table, second_counts ? second : ROW_NONE, measure),
		.opposite = cause_of(table, opposite, measure),
		.verdict = verdict_of(table, first),
		.opposite_verdict = verdict_of(table, opposite),
		.encloses = cause_of(table, first, total).change !=
			    cause_of(table, first, measure).change,
	};
}

static bool scope_fixes(const struct scope *scope, enum label_kind kind)
{
	return scope_has_kind(scope, kind) || (kind == LABEL_TIMER && scope->path_length > 0);
}

bool causes_fixed(const struct cause_search *search, enum label_kind kind)
{
	return scope_fixes(&search->scope, kind) ||
	       scope_fixes(&comparison_side(search->comparison, SIDE_A)->base, kind);
}

static bool has_several(const struct cause_search *search, enum label_kind kind)
{
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const struct trace *trace = comparison_side(search->comparison, side)->trace;

		if (kind == LABEL_UNIT ? trace_unit_count(trace) > trace_run_count(trace)
				       : grouping_applies(kind, trace))
			return true;
	}
	return false;
}

/* The timer that the scope names is not worth naming again, but those inside it are. */
struct top_causes causes_among(const struct cause_search *search, enum label_kind kind,
			       const struct table *table, struct measure measure)
{
	if (kind == search->timer_kind && causes_fixed(search, kind) && table_count(table) == 1)
		return (struct top_causes){ 0 };
	return causes_in_table(table, measure, search->direction, &search->moved);
}

struct table *causes_query(struct cause_search *search, enum label_kind by, struct measure measure)
{
	const struct query query = { .by = by, .scope = search->scope };
	struct table *table =
		metric_is_clock(measure.metric)
			? comparison_query(search->comparison, &query, measure, search->progress)
			: comparison_join(search->comparison, &query, search->progress);

	search->cancelled |= table == NULL;
	return table;
}

/* Does only one of two different compilers name subjects of this kind? */
static bool is_one_sided(const struct cause_search *search, enum label_kind kind)
{
	return search->compilers_differ && label_kind_is_subject(kind) &&
	       trace_has(comparison_side(search->comparison, SIDE_A)->trace, kind) !=
		       trace_has(comparison_side(search->comparison, SIDE_B)->trace, kind);
}

static struct top_causes find_by(struct cause_search *search, enum label_kind kind)
{
	struct measure measure = search->measure;
	struct top_causes found = { 0 };

	if (search->cancelled || !has_several(search, kind) || is_one_sided(search, kind) ||
	    (kind != LABEL_TIMER && causes_fixed(search, kind)))
		return found;
	/* What a header, template or declaration costs is mostly what it brings in. */
	measure.self = !label_kind_is_subject(kind) || kind == LABEL_FUNCTION;

	struct table *table = causes_query(search, kind, measure);

	if (table)
		found = causes_among(search, kind, table, measure);
	table_free(table);
	return found;
}

bool causes_stronger(const struct top_causes *left, const struct top_causes *right, int direction)
{
	if (cause_is_real(left->verdict, direction) != cause_is_real(right->verdict, direction))
		return cause_is_real(left->verdict, direction);
	return cause_size(left->first) > cause_size(right->first);
}

struct top_causes causes_find(struct cause_search *search, enum cause_kind kind)
{
	if (kind != CAUSE_SUBJECT)
		return find_by(search, kind == CAUSE_TIMER ? search->timer_kind : LABEL_UNIT);

	struct top_causes best = { 0 };

	for (enum label_kind by = LABEL_FUNCTION; label_kind_is_subject(by); by++) {
		const struct top_causes found = find_by(search, by);

		if (by == LABEL_FUNCTION || causes_stronger(&found, &best, search->direction))
			best = found;
	}
	return best;
}

bool causes_narrow(struct cause_search *search, label_id label)
{
	const size_t base = comparison_side(search->comparison, SIDE_A)->base.term_count;

	if (search->scope.term_count + base >= SCOPE_MAX_TERMS)
		return false;
	scope_add_label(&search->scope, label);
	return true;
}
