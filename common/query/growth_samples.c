#include "common/query/growth_samples.h"

#include <stdlib.h>

#include "common/query/plan.h"

struct function_sum {
	label_id function, label; /* a timer, or the counter of size */
	int64_t amount;
	int64_t size; /* the function's when the timer last ran, or when size was first counted */
};

struct node_state {
	int64_t amount;	      /* of the branch, less the functions and asides inside it */
	label_id function;    /* the innermost */
	uint32_t timer_count; /* of different timers on its path */
	bool is_function, aside;
};

/* One worker's view of the current unit. */
struct sampler {
	label_id size_counter;
	struct function_sum *sums;
	size_t sum_count, sum_capacity;
	struct map sum_indexes;
	struct node_state *states;
	size_t state_capacity;
	label_id *timers; /* the different timers on the current path */
	size_t timer_capacity;
	struct map timer_places; /* where each timer last stood in `timers` */
};

struct sampling_run {
	const struct growth_sampling *sampling;
	struct plan plan;
	struct sampler samplers[PARALLEL_MAX_WORKERS];
};

static uint64_t key_of(label_id function, label_id label)
{
	return (uint64_t)function << 32 | label;
}

static struct function_sum *add(struct sampler *sampler, label_id function, label_id label,
				int64_t amount)
{
	const uint32_t index = map_get_or_put(&sampler->sum_indexes, key_of(function, label),
					      (uint32_t)sampler->sum_count);

	if (index == sampler->sum_count) {
		RESERVE(sampler->sums, sampler->sum_capacity, sampler->sum_count + 1);
		sampler->sums[sampler->sum_count++] =
			(struct function_sum){ .function = function, .label = label };
	}
	sampler->sums[index].amount = saturating_add(sampler->sums[index].amount, amount);
	return &sampler->sums[index];
}

/* Zeros if the function has no size so far. */
static struct function_sum sizes_of(const struct sampler *sampler, label_id function)
{
	const uint32_t index =
		map_get(&sampler->sum_indexes, key_of(function, sampler->size_counter));

	return index != MAP_MISSING ? sampler->sums[index] : (struct function_sum){ 0 };
}

static void add_time(struct sampler *sampler, const struct node_state *state, label_id timer)
{
	if (state->function != LABEL_NONE)
		add(sampler, state->function, timer, state->amount)->size =
			sizes_of(sampler, state->function).amount;
}

static void add_size(struct sampler *sampler, const struct tree *piece, const struct node *node,
		     label_id function)
{
	for (uint32_t at = node->first_count; at != TREE_NO_COUNT; at = piece->counts[at].next) {
		if (piece->counts[at].counter != sampler->size_counter)
			continue;

		struct function_sum *sum =
			add(sampler, function, sampler->size_counter, piece->counts[at].value);

		if (sum->size == 0)
			sum->size = sum->amount;
	}
}

static void total_branches(struct sampler *sampler, const struct tree *piece, enum metric metric)
{
	RESERVE(sampler->states, sampler->state_capacity, piece->node_count);
	for (size_t i = 0; i < piece->node_count; i++) {
		const struct node *node = &piece->nodes[i];

		sampler->states[i] = (struct node_state){
			.amount = figures_value(&node->self, metric).amount,
			.is_function = i != TREE_ROOT && label_kind(node->label) == LABEL_FUNCTION,
			.aside = node->aside,
		};
	}
	for (size_t i = piece->node_count - 1; i != TREE_ROOT && metric != METRIC_CALLS; i--) {
		const struct node_state *state = &sampler->states[i];
		int64_t *above = &sampler->states[piece->nodes[i].parent].amount;

		if (!state->is_function && !state->aside)
			*above = saturating_add(*above, state->amount);
	}
}

/* A timer that recurses counts at its outermost node only. */
static void enter_timer(struct sampler *sampler, struct node_state *state, label_id timer)
{
	const uint32_t place = map_get(&sampler->timer_places, timer);

	if (place < state->timer_count && sampler->timers[place] == timer)
		return;
	RESERVE(sampler->timers, sampler->timer_capacity, (size_t)state->timer_count + 1);
	map_put(&sampler->timer_places, timer, state->timer_count);
	sampler->timers[state->timer_count++] = timer;
	add_time(sampler, state, timer);
}

static void visit(void *context, unsigned worker, const struct unit *unit, const struct tree *piece)
{
	struct sampling_run *run = context;
	const struct growth_sampling *sampling = run->sampling;
	struct sampler *sampler = &run->samplers[worker];

	(void)unit;
	total_branches(sampler, piece, sampling->metric);
	for (size_t i = 1; i < piece->node_count; i++) {
		const struct node *node = &piece->nodes[i];
		const struct node_state *above = &sampler->states[node->parent];
		struct node_state *state = &sampler->states[i];

		state->function = state->is_function ? node->label : above->function;
		state->timer_count = above->timer_count;
		state->aside |= above->aside;
		if (state->aside)
			continue;
		if (state->function != LABEL_NONE)
			add_size(sampler, piece, node, state->function);
		if (state->is_function) {
			for (size_t at = 0;
			     at < state->timer_count && sampling->metric != METRIC_CALLS; at++)
				add_time(sampler, state, sampler->timers[at]);
		} else if (sampling->timer != LABEL_NONE ? node->label == sampling->timer
							 : label_kind(node->label) == LABEL_TIMER) {
			enter_timer(sampler, state, node->label);
		}
	}
}

static void leave(void *context, unsigned worker, const struct unit *unit)
{
	struct sampling_run *run = context;
	struct sampler *sampler = &run->samplers[worker];

	for (size_t i = 0; i < sampler->sum_count; i++) {
		const struct function_sum *sum = &sampler->sums[i];
		const int64_t size =
			sum->size != 0 ? sum->size : sizes_of(sampler, sum->function).size;

		if (sum->label == sampler->size_counter || sum->amount <= 0 || size <= 0)
			continue;
		run->sampling->take(run->sampling->context, worker, sum->label,
				    &(struct growth_point){ .function = sum->function,
							    .unit = unit->name,
							    .size = size,
							    .amount = sum->amount });
	}
	sampler->sum_count = 0;
	map_clear(&sampler->sum_indexes);
}

static bool wants(void *context, unsigned worker, const struct unit *unit)
{
	const struct sampling_run *run = context;

	(void)worker;
	return plan_root_label(&run->plan, unit) != LABEL_NONE;
}

bool growth_samples_take(struct trace *trace, const struct growth_sampling *sampling,
			 const struct progress *progress)
{
	struct sampling_run run = { .sampling = sampling };
	struct query query = { .by = LABEL_FUNCTION };

	if (!trace_has(trace, LABEL_COUNTER))
		return true;
	if (sampling->scope != NULL)
		query.scope = *sampling->scope;
	plan_make(&run.plan, &query);
	for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
		run.samplers[i].size_counter = label_get(LABEL_COUNTER, PT_COUNTER_SIZE);

	const bool finished = trace_visit_units(
		trace, &(struct unit_visitor){ PT_FULL_TREE, wants, visit, leave, &run }, progress);

	for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++) {
		struct sampler *sampler = &run.samplers[i];

		free(sampler->sums);
		free(sampler->states);
		free(sampler->timers);
		map_free(&sampler->sum_indexes);
		map_free(&sampler->timer_places);
	}
	return finished;
}
