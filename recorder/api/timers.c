/* The public calls for timers, counters and memory. */
#include "recorder/api/subjects.h"
#include "recorder/base/loss.h"
#include "recorder/thread/call_tree.h"
#include "recorder/thread/thread.h"
#include "recorder/thread/window.h"
#include "recorder/write/timer_names.h"

#define MAX_ADDED_NS (NS_PER_SECOND * 86400 * 30)

ptrec_timer ptrec_timer_get(const char *group, const char *name)
{
	return timer_names_intern(PT_TIMER, group, name);
}

void ptrec_timer_table(const char *group, const char *const *names, size_t count,
		       ptrec_timer *timers)
{
	for (size_t i = 0; timers != NULL && i < count; i++)
		timers[i] = timer_names_intern(PT_TIMER, group, names != NULL ? names[i] : NULL);
}

ptrec_counter ptrec_counter_get(const char *name)
{
	return timer_names_intern(PT_COUNTER, NULL, name);
}

static ALWAYS_INLINED void stop_and_start(struct thread *thread, ptrec_timer from, ptrec_timer to,
					  int calls)
{
	if (from != 0 && !timer_names_has(PT_TIMER, from))
		loss_count(LOSS_BAD_HANDLE, 1);
	else if (from != 0 && !call_tree_remove(thread, UINT32_MAX, from))
		loss_count(LOSS_IDLE_STOP, 1);
	if (to != 0 && !timer_names_has(PT_TIMER, to))
		loss_count(LOSS_BAD_HANDLE, 1);
	else if (to != 0)
		call_tree_push(thread, to, calls);
}

static NOT_INLINED void move(struct thread *thread, ptrec_timer from, ptrec_timer to, uint64_t now)
{
	if (thread_end_slice(thread, now))
		stop_and_start(thread, from, to, 1);
	thread_leave(thread);
}

NOT_INLINED void ptrec_switch(ptrec_timer from, ptrec_timer to)
{
	struct thread *thread = from != 0 || to != 0 ? thread_enter() : NULL;

	if (thread != NULL)
		move(thread, from, to, clocks_cycles(&the_recording.clocks));
}

/* The calling thread, claimed, if it can take the quickest path. */
static ALWAYS_INLINED struct thread *claim_quickly(ptrec_timer timer)
{
	struct thread *thread = this_thread.thread;

	if (UNLIKELY(thread == NULL || timer - 1 >= LIVE_MAX_TIMERS || !thread_claim(thread)))
		return NULL;
	if (LIKELY(thread_may_go_fast(thread)))
		return thread;
	thread_unclaim(thread);
	return NULL;
}

void(ptrec_start)(ptrec_timer timer)
{
	struct thread *thread = claim_quickly(timer);

	if (UNLIKELY(thread == NULL)) {
		ptrec_switch(0, timer);
		return;
	}

	const uint64_t now = clocks_counter();
	struct live_region *region = thread->region;
	const uint32_t parent = region->current, child = call_tree_find(thread, parent, timer);

	if (UNLIKELY(child == 0 || !window_is_quiet(&thread->window, now))) {
		move(thread, 0, timer, now);
		return;
	}
	window_add(&thread->window, &region->nodes[parent], parent, now);
	region->nodes[child].calls++;
	region->current = child;
	thread_unclaim(thread);
}

void(ptrec_stop)(ptrec_timer timer)
{
	struct thread *thread = claim_quickly(timer);

	if (UNLIKELY(thread == NULL)) {
		ptrec_switch(timer, 0);
		return;
	}

	const uint64_t now = clocks_counter();
	struct live_region *region = thread->region;
	struct live_node *node = &region->nodes[region->current];

	if (UNLIKELY(node->label != timer || !window_is_quiet(&thread->window, now))) {
		move(thread, timer, 0, now);
		return;
	}
	window_add(&thread->window, node, region->current, now);
	region->current = node->parent;
	thread_unclaim(thread);
}

void ptrec_mark(void)
{
	struct thread *thread = thread_enter();

	if (thread != NULL) {
		thread_mark(thread);
		thread_leave(thread);
	}
}

static void move_at_mark(ptrec_timer from, ptrec_timer to, int calls)
{
	struct thread *thread = from != 0 || to != 0 ? thread_enter() : NULL;

	if (thread == NULL)
		return;
	if (thread_make_room(thread))
		stop_and_start(thread, from, to, calls);
	thread_leave(thread);
}

void ptrec_start_at_mark(ptrec_timer timer)
{
	struct thread *thread = claim_quickly(timer);

	if (LIKELY(thread != NULL)) {
		struct live_region *region = thread->region;
		const uint32_t child = call_tree_find(thread, region->current, timer);

		if (child != 0) {
			region->nodes[child].calls++;
			region->current = child;
		}
		thread_unclaim(thread);
		if (child != 0)
			return;
	}
	move_at_mark(0, timer, 1);
}

void ptrec_resume_at_mark(ptrec_timer timer)
{
	move_at_mark(0, timer, 0);
}

void ptrec_stop_at_mark(ptrec_timer timer)
{
	struct thread *thread = claim_quickly(timer);

	if (LIKELY(thread != NULL)) {
		const bool is_top = call_tree_top(thread)->label == timer;

		if (is_top)
			thread->region->current = call_tree_top(thread)->parent;
		thread_unclaim(thread);
		if (is_top)
			return;
	}
	move_at_mark(timer, 0, 0);
}

static void add_figures(struct live_node *node, const struct ptrec_figures *figures)
{
	const int64_t cpu = figures->user_ns + figures->system_ns;
	/* Scaled up to enough ticks, so that the node keeps its own ratio of user to system. */
	const float ticks = 2 * the_recording.header->enough_ticks;
	const float weight = cpu > 0 && (float)cpu < ticks ? ticks / (float)cpu : 1;

	node->calls++;
	node->elapsed += figures->elapsed_ns;
	node->cpu += cpu;
	node->memory = saturating_add(node->memory, figures->memory_bytes);
	node->user_ticks += weight * (float)figures->user_ns;
	node->system_ticks += weight * (float)figures->system_ns;
}

static bool is_duration(int64_t ns)
{
	return ns >= 0 && ns < MAX_ADDED_NS;
}

void ptrec_add(ptrec_timer timer, struct ptrec_figures figures)
{
	struct thread *thread = timer != 0 ? thread_enter_locked() : NULL;

	if (thread == NULL)
		return;
	thread_make_room(thread);

	struct live_node *node = NULL;

	if (!timer_names_has(PT_TIMER, timer) || !is_duration(figures.elapsed_ns) ||
	    !is_duration(figures.user_ns) || !is_duration(figures.system_ns))
		loss_count(LOSS_BAD_HANDLE, 1);
	else if (call_tree_top(thread)->depth >= PTREC_MAX_DEPTH)
		loss_count(LOSS_TOO_DEEP, 1);
	else
		node = call_tree_child(thread, timer);
	if (node != NULL) {
		add_figures(node, &figures);
		thread->unit->begun_ns =
			saturating_subtract(thread->unit->begun_ns, figures.elapsed_ns);
	}
	lock_release();
}

unsigned ptrec_depth(void)
{
	struct thread *thread = thread_enter();

	if (thread == NULL)
		return 0;

	const uint64_t depth = call_tree_depth(thread);

	thread_leave(thread);
	return depth < UINT32_MAX ? (unsigned)depth : UINT32_MAX;
}

void ptrec_unwind(unsigned depth)
{
	struct thread *thread = thread_enter();

	if (thread == NULL)
		return;
	if (call_tree_depth(thread) > depth && thread_prepare(thread, MOMENT_NOW)) {
		call_tree_unwind(thread, depth);
		subjects_finish_call(thread, MOMENT_NOW);
	} else {
		thread_leave(thread);
	}
}

void ptrec_count(ptrec_counter counter, int64_t amount)
{
	struct thread *thread = counter != 0 ? thread_enter() : NULL;

	if (thread == NULL)
		return;
	if (!timer_names_has(PT_COUNTER, counter)) {
		loss_count(LOSS_BAD_HANDLE, 1);
	} else if (thread_make_room(thread)) {
		struct live_node *node = call_tree_child(thread, live_label(PT_COUNTER, counter));

		if (node != NULL)
			node->calls = saturating_add(node->calls, amount);
	}
	thread_leave(thread);
}

void ptrec_memory(int64_t bytes)
{
	struct thread *thread = thread_enter();

	if (thread == NULL)
		return;
	/* The process's growth already holds what the host's allocator took. */
	if (the_recording.options.memory < MEMORY_HEAP) {
		uint32_t *known = &the_recording.header->known;

		if (!(__atomic_load_n(known, __ATOMIC_RELAXED) & HAS_MEMORY))
			__atomic_fetch_or(known, HAS_MEMORY, __ATOMIC_RELAXED);
		call_tree_top(thread)->memory =
			saturating_add(call_tree_top(thread)->memory, bytes);
		thread->region->worked = true;
	}
	thread_leave(thread);
}
