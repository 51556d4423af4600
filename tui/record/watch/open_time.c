#include "tui/record/watch/open_time.h"

#include <stdlib.h>
#include <string.h>

#include "recorder/llvm/job.h"

static int64_t between(int64_t least, int64_t amount, int64_t most)
{
	return amount < least ? least : amount > most ? most : amount;
}

/* How a side file marks a node that was running. */
static bool is_open(const struct node *node)
{
	return node->self.known & node->self.missing & HAS_ELAPSED;
}

static bool is_wait(const struct node *node)
{
	return node->label != LABEL_NONE && label_kind(node->label) == LABEL_TIMER &&
	       strcmp(label_name(node->label), JOB_WAIT_TIMER) == 0;
}

/* `spans` has the time that each node worked for, and 0 for those that are not open. */
static void close_nodes(struct tree *tree, const int64_t *spans, const struct figures *process)
{
	struct figures recorded = { 0 };
	int64_t all = 0;

	for (size_t i = 0; i < tree->node_count; i++) {
		figures_add_cost(&recorded, &tree->nodes[i].self);
		all += spans[i];
	}

	const int64_t all_cpu = between(0, process->cpu - recorded.cpu, all);
	const int64_t all_system = between(0, process->system - recorded.system, all_cpu);

	for (size_t i = 0; i < tree->node_count; i++) {
		if (!is_open(&tree->nodes[i]))
			continue;

		struct figures *open = &tree->nodes[i].self;
		const double share = all > 0 ? (double)spans[i] / (double)all : 0;
		const int64_t cpu = (int64_t)(share * (double)all_cpu);
		const int64_t system = (int64_t)(share * (double)all_system);

		open->elapsed += spans[i];
		if (open->known & HAS_CPU)
			open->cpu += cpu;
		if (open->known & HAS_SPLIT) {
			open->system += system;
			open->user += cpu - system;
		}
		open->missing &= (uint8_t) ~(open->known & HAS_CLOCKS);
	}
}

void open_time_add(struct tree *tree, int64_t elapsed, const struct figures *process)
{
	int64_t *spans = xcalloc(tree->node_count, sizeof(*spans));
	size_t open_count = 0;

	for (size_t i = 0; i < tree->node_count; i++) {
		if (is_open(&tree->nodes[i])) {
			spans[i] = elapsed;
			open_count++;
		}
	}
	if (open_count == 1 && elapsed >= 0)
		close_nodes(tree, spans, process);
	free(spans);
}

static bool ends_at(const struct open_work *work, const struct tree *tree, uint32_t index)
{
	size_t timers = work->timers.count;
	label_id function = LABEL_NONE;

	for (; index != TREE_ROOT; index = tree->nodes[index].parent) {
		const label_id label = tree->nodes[index].label;

		if (label_kind(label) == LABEL_FUNCTION && function == LABEL_NONE)
			function = label;
		if (label_kind(label) == LABEL_TIMER &&
		    (timers == 0 || strcmp(label_name(label), work->timers.items[--timers]) != 0))
			return false;
	}
	return timers == 0 && function == work->function;
}

/* When a thread last started or stopped a timer at this node; 0 unless just one can be meant. */
static int64_t opened_at(const struct trace *trace, const struct unit *unit,
			 const struct tree *tree, uint32_t index)
{
	int64_t moved = 0;
	size_t found = 0;

	for (size_t i = 0; i < trace_open_count(trace); i++) {
		const struct open_work *work = trace_open(trace, i);

		if (work->unit == unit->name && ends_at(work, tree, index)) {
			moved = work->moved_ns;
			found++;
		}
	}
	return found == 1 ? moved : 0;
}

void open_time_add_to_link(struct tree *tree, const struct trace *trace, const struct unit *unit,
			   int64_t death, const struct figures *process)
{
	int64_t *spans = xcalloc(tree->node_count, sizeof(*spans));
	bool known = true;

	for (uint32_t i = 0; i < tree->node_count && known; i++) {
		if (is_open(&tree->nodes[i]) && !is_wait(&tree->nodes[i])) {
			const int64_t opened = opened_at(trace, unit, tree, i);

			known = opened != 0 && opened <= death;
			spans[i] = death - opened;
		}
	}
	if (known)
		close_nodes(tree, spans, process);
	free(spans);
}

void open_time_drop_waits(struct tree *tree)
{
	for (size_t i = 0; i < tree->node_count; i++)
		if (is_wait(&tree->nodes[i]) && tree->nodes[i].self.known & HAS_CPU)
			tree->nodes[i].self.elapsed = tree->nodes[i].self.cpu;
}
