#include "tui/record/watch/open_time.h"

static int64_t between(int64_t least, int64_t amount, int64_t most)
{
	return amount < least ? least : amount > most ? most : amount;
}

void open_time_add(struct tree *tree, int64_t elapsed, const struct figures *process)
{
	struct figures recorded = { 0 }, *open = NULL;
	size_t open_count = 0;

	for (size_t i = 0; i < tree->node_count; i++) {
		struct figures *self = &tree->nodes[i].self;

		figures_add_cost(&recorded, self);
		/* How a side file marks the node that was running. */
		if (self->known & self->missing & HAS_ELAPSED) {
			open = self;
			open_count++;
		}
	}
	if (open_count != 1 || elapsed < 0)
		return;

	const int64_t cpu = between(0, process->cpu - recorded.cpu, elapsed);
	const int64_t system = between(0, process->system - recorded.system, cpu);

	open->elapsed += elapsed;
	if (open->known & HAS_CPU)
		open->cpu += cpu;
	if (open->known & HAS_SPLIT) {
		open->system += system;
		open->user += cpu - system;
	}
	open->missing &= (uint8_t) ~(open->known & HAS_CLOCKS);
}
