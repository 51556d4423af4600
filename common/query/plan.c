#include "common/query/plan.h"

#include "common/llvm/llvm_pass.h"
static uint32_t kinds_read(enum label_kind kind)
{
	return grouping_of(kind) != NULL ? grouping_of(kind)->reads : LABEL_BIT(kind);
}

/* A row in brackets is met from the root on, until a label of its grouping is entered. */
static void add_term(struct plan *plan, struct scope_term term)
{
	const size_t index = plan->term_count++;
	const uint32_t bit = 1u << index;

	term.kind = scope_term_kind(&term);
	if (term.kind == LABEL_REMAINDER) {
		plan->undone_by[index] = grouping_of_remainder(term.label)->reads;
		plan->root_terms |= bit;
	} else if (term.kind == LABEL_PHASE) {
		plan->phase_terms |= bit;
		if (scope_term_is_met_by(&term, grouping_remainder(grouping_of(LABEL_PHASE))))
			plan->root_terms |= bit;
	} else if (term.innermost) {
		plan->undone_by[index] = LABEL_SUBJECT_BITS;
	}
	/* In the tree of a build, a unit is a node above the step that compiled it. */
	if (term.kind == LABEL_FILE ||
	    (kinds_read(term.kind) == LABEL_BIT(LABEL_UNIT) && plan->query->by != LABEL_STEP))
		plan->unit_terms |= bit;
	else
		plan->node_terms |= bit;
	plan->reads |= kinds_read(term.kind) | plan->undone_by[index];
	plan->terms[index] = term;
}

static enum pt_detail least_detail(const struct plan *plan)
{
	if (!(plan->reads & LABEL_SUBJECT_BITS))
		return PT_TIMERS_ONLY;
	return plan->reads & LABEL_BIT(LABEL_TIMER) ? PT_FULL_TREE : PT_SUBJECTS_ONLY;
}

void plan_make(struct plan *plan, const struct query *query)
{
	const struct scope *scope = &query->scope;
	const struct grouping *grouping = grouping_of(query->by);

	*plan = (struct plan){
		.query = query,
		.path_length = scope->path_length,
		.grouping = grouping,
		.reads = grouping->reads | (scope->path_length > 0 ? LABEL_BIT(LABEL_TIMER) : 0),
		.exclusive = grouping->exclusive && !query->nested && !query->inclusive,
		.folds = query->folded && query->by == LABEL_TIMER,
		.remainder = grouping_remainder(grouping),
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

static void leave_out_scaffolding(const struct plan *plan, struct label_use *use)
{
	const bool path_folded = plan->query->scope.path_folded;

	use->rejoins = path_folded;
	if (!(plan->folds || path_folded) || !llvm_pass_is_scaffolding(label_name(use->label)))
		return;
	if (path_folded)
		use->timer = LABEL_NONE;
	if (plan->folds)
		use->row = LABEL_NONE;
}

struct label_use plan_label_use(const struct plan *plan, label_id label)
{
	const struct query *query = plan->query;
	const enum label_kind kind = label_kind(label);
	struct label_use use = { .label = label };

	/* Relabelling can be costly, so it is skipped for the kinds that the query ignores. */
	if (!(plan->reads & LABEL_BIT(kind)))
		return use;

	const label_id renamed =
		query->relabel != NULL ? query->relabel(query->relabel_context, label) : label;
	const bool phased =
		kind == LABEL_TIMER && (query->by == LABEL_PHASE || plan->phase_terms != 0);
	const label_id phase = phased ? label_phase(label) : LABEL_NONE;
	label_id group = LABEL_NONE;

	if (kind == LABEL_TIMER && renamed != LABEL_NONE) {
		use.timer = renamed;
		group = label_group(renamed) != LABEL_NONE ? label_group(renamed) : plan->ungrouped;
	}
	if (query->by == LABEL_GROUP)
		use.row = group;
	else if (query->by == LABEL_PHASE)
		use.row = phase;
	else if (plan->grouping->reads & LABEL_BIT(kind))
		use.row = renamed;
	for (size_t i = 0; i < plan->term_count; i++) {
		const struct scope_term *term = &plan->terms[i];

		/* A unit is in one directory only: that of its new name. */
		if (scope_term_is_met_by(term, term->kind == LABEL_DIRECTORY ? renamed : label) ||
		    (renamed != label && scope_term_is_met_by(term, renamed)) ||
		    scope_term_is_met_by(term, group) || scope_term_is_met_by(term, phase))
			use.terms |= 1u << i;
		else if (plan->undone_by[i] & LABEL_BIT(kind) && renamed != LABEL_NONE)
			use.undone |= 1u << i;
	}
	if (phase != LABEL_NONE)
		use.undone |= plan->phase_terms;
	if (kind == LABEL_TIMER)
		leave_out_scaffolding(plan, &use);
	return use;
}

struct label_use plan_use_in_aside(const struct plan *plan, struct label_use use)
{
	use.rejoins = false;
	use.terms &= ~plan->phase_terms;
	use.undone &= ~plan->phase_terms;
	if (plan->query->by == LABEL_PHASE)
		use.row = LABEL_NONE;
	return use;
}

label_id plan_root_label(const struct plan *plan, const struct unit *unit)
{
	const struct query *query = plan->query;
	const struct label_use name = plan_label_use(plan, unit->name);
	const struct label_use file =
		plan->reads & LABEL_BIT(LABEL_FILE)
			? plan_label_use(plan, label_get(LABEL_FILE, unit->file))
			: (struct label_use){ 0 };

	if (((name.terms | file.terms) & plan->unit_terms) != plan->unit_terms)
		return LABEL_NONE;
	if (plan->remainder != LABEL_NONE)
		return plan->remainder;
	return query->by == LABEL_FILE ? file.row : name.row;
}
