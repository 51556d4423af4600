#include "common/query/plan.h"

static label_id remainder_of(enum label_kind kind)
{
	static const char *const names[LABEL_REMAINDER + 1] = {
		[LABEL_TIMER] = "[outside timers]",	  [LABEL_GROUP] = "[outside timers]",
		[LABEL_FUNCTION] = "[outside functions]", [LABEL_HEADER] = "[outside headers]",
		[LABEL_TEMPLATE] = "[outside templates]", [LABEL_STEP] = "[outside steps]",
	};

	return names[kind] != NULL ? label_get(LABEL_REMAINDER, names[kind]) : LABEL_NONE;
}

static enum label_kind kind_outside(label_id remainder)
{
	for (enum label_kind kind = LABEL_FUNCTION; kind <= LABEL_TEMPLATE; kind++)
		if (remainder == remainder_of(kind))
			return kind;
	return remainder == remainder_of(LABEL_STEP) ? LABEL_STEP : LABEL_TIMER;
}

static void add_term(struct plan *plan, struct scope_term term)
{
	const uint32_t bit = 1u << plan->term_count;

	term.kind = scope_term_kind(&term);
	if (term.kind == LABEL_REMAINDER) {
		term.kind = kind_outside(term.label);
		plan->absent_terms |= bit;
	} else if (term.kind == LABEL_FILE ||
		   (term.kind == LABEL_UNIT && plan->query->by != LABEL_STEP)) {
		/* In the tree of a build, a unit is a node above the step that compiled it. */
		plan->unit_terms |= bit;
	} else {
		plan->node_terms |= bit;
	}
	plan->terms[plan->term_count++] = term;
}

static enum pt_detail least_detail(const struct plan *plan)
{
	bool timers = plan->path_length > 0, subjects = false;

	for (size_t i = 0; i <= plan->term_count; i++) {
		const enum label_kind kind =
			i < plan->term_count ? plan->terms[i].kind : plan->query->by;

		timers |= kind == LABEL_TIMER || kind == LABEL_GROUP;
		subjects |= label_kind_is_subject(kind);
	}
	if (!subjects)
		return PT_TIMERS_ONLY;
	return timers ? PT_FULL_TREE : PT_SUBJECTS_ONLY;
}

void plan_make(struct plan *plan, const struct query *query)
{
	const struct scope *scope = &query->scope;

	*plan = (struct plan){
		.query = query,
		.path_length = scope->path_length,
		.names_files = query->by == LABEL_FILE || scope_has_kind(scope, LABEL_FILE),
		.remainder = remainder_of(query->by),
		.ungrouped = label_get(LABEL_GROUP, "[no group]"),
	};
	for (size_t i = 0; i < scope->term_count; i++)
		add_term(plan, scope->terms[i]);
	if (scope->path_length == 1 && label_kind(scope->path[0]) == LABEL_REMAINDER) {
		add_term(plan, (struct scope_term){ .label = scope->path[0] });
		plan->path_length = 0;
	}
	plan->detail = least_detail(plan);
}

/* Relabelling can be costly, so it is skipped for the kinds that the query ignores. */
static bool matters(const struct plan *plan, enum label_kind kind)
{
	for (size_t i = 0; i < plan->term_count; i++)
		if (plan->terms[i].kind == kind)
			return true;
	return kind == LABEL_TIMER || kind == plan->query->by;
}

struct label_use plan_label_use(const struct plan *plan, label_id label)
{
	const struct query *query = plan->query;
	const enum label_kind kind = label_kind(label);
	struct label_use use = { .label = label };

	if (!matters(plan, kind))
		return use;

	const label_id renamed =
		query->relabel != NULL ? query->relabel(query->relabel_context, label) : label;
	label_id group = LABEL_NONE;

	if (kind == LABEL_TIMER && renamed != LABEL_NONE) {
		use.timer = renamed;
		group = label_group(renamed) != LABEL_NONE ? label_group(renamed) : plan->ungrouped;
	}
	if (query->by == LABEL_GROUP)
		use.row = group;
	else if (query->by == kind)
		use.row = renamed;
	for (size_t i = 0; i < plan->term_count; i++) {
		const struct scope_term *term = &plan->terms[i];
		const uint32_t bit = 1u << i;

		if (plan->absent_terms & bit
			    ? kind == term->kind && renamed != LABEL_NONE
			    : scope_term_is_met_by(term, label) ||
				      (renamed != label && scope_term_is_met_by(term, renamed)) ||
				      scope_term_is_met_by(term, group))
			use.terms |= bit;
	}
	return use;
}

label_id plan_root_label(const struct plan *plan, const struct unit *unit)
{
	const struct query *query = plan->query;
	const struct label_use name = plan_label_use(plan, unit->name);
	const struct label_use file =
		plan->names_files ? plan_label_use(plan, label_get(LABEL_FILE, unit->file))
				  : (struct label_use){ 0 };

	if (((name.terms | file.terms) & plan->unit_terms) != plan->unit_terms)
		return LABEL_NONE;
	if (plan->remainder != LABEL_NONE)
		return plan->remainder;
	return query->by == LABEL_FILE ? file.row : name.row;
}
