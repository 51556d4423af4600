#include "recorder/thread/flush.h"

#include "recorder/base/lock.h"
#include "recorder/base/loss.h"
#include "recorder/thread/call_tree.h"
#include "recorder/thread/memory.h"
#include "recorder/thread/window.h"
#include "recorder/write/stream.h"
#include "recorder/write/unit_chunks.h"

#define SUBJECT_SUMMARY_NODES 16384 /* then it is written and freed */
#define TIMER_SUMMARY_NODES (SUMMARY_MAX_NODES - LIVE_MAX_NODES)

static bool list_thread(struct thread *thread, bool again)
{
	if (!live_has_work(thread->region))
		return false;
	if (flatten_region(&the_recording.flattener, the_recording.header, thread->region, again,
			   &the_recording.list))
		return true;
	loss_count(LOSS_NO_MEMORY, 1);
	return false;
}

bool flush_preview(struct thread *thread)
{
	window_close(thread);
	return list_thread(thread, true);
}

void flush_add_function(struct summary *summary, uint32_t function)
{
	const struct pt_node *nodes = the_recording.list.nodes;
	const size_t length = the_recording.list.length;

	for (size_t first = 0, end; first < length; first = end) {
		end = first + 1;
		if (!nodes[first].subject || nodes[first].id != function)
			continue;
		while (end < length && nodes[end].depth > nodes[first].depth)
			end++;
		summary_add(summary, nodes + first, end - first, &summary_timers);
	}
}

static void add_to_summaries(struct thread *thread)
{
	const struct node_list *list = &the_recording.list;
	struct open_unit *unit = thread->unit;

	summary_add(&unit->timers, list->nodes, list->length, &summary_timers);
	summary_add(&unit->subjects, list->nodes, list->length, &summary_subjects);
	summary_add(&the_recording.totals, list->nodes, list->length, &summary_timers);
	if (thread->function.id != 0)
		flush_add_function(&thread->function.flushed, thread->function.id);
}

/* Windows and flushes were timed. Starts and stops cost what was measured at the open. */
static void add_overhead(const struct thread *thread, int64_t flush_ns)
{
	int64_t calls = 0;

	for (uint32_t i = 0; i < thread->region->count; i++)
		if (live_kind(thread->region->nodes[i].label) != PT_COUNTER)
			calls += thread->region->nodes[i].calls;

	const double cost = 2 * (double)calls * the_recording.clocks.event_ns +
			    thread->window.overhead_ns + (double)flush_ns;

	thread->unit->overhead_ns += cost;
	the_recording.overhead_ns += cost;
}

static void write_thread(struct thread *thread)
{
	struct open_unit *unit = thread->unit;

	if (unit->number == 0)
		unit_chunks_announce_unnamed();
	node_list_encode(&the_recording.list, stream_begin(), PT_FULL_TREE, unit->number);
	if (!stream_commit(thread->region))
		return;
	unit->chunks[PT_FULL_TREE]++;
	thread->region->worked = true;
	add_to_summaries(thread);
	if (unit->subjects.length >= SUBJECT_SUMMARY_NODES)
		unit_chunks_write_summary(unit, PT_SUBJECTS_ONLY);
	if (unit->timers.length >= TIMER_SUMMARY_NODES)
		unit_chunks_write_summary(unit, PT_TIMERS_ONLY);
}

void flush_thread_until(struct thread *thread, enum moment moment)
{
	const bool growth = the_recording.options.memory >= MEMORY_HEAP &&
			    thread == this_thread.thread && moment == MOMENT_NOW;
	const int64_t start = clocks_cpu(&the_recording.clocks, 0);

	if (growth)
		memory_charge(thread);
	if (moment == MOMENT_NOW)
		window_close(thread);
	else
		window_settle(thread);
	if (list_thread(thread, false)) {
		write_thread(thread);
		add_overhead(thread, clocks_cpu(&the_recording.clocks, 0) - start);
	}
	call_tree_reset(thread);
	thread->window.overhead_ns = 0;
	thread->flushed_ns = thread->region->settled_ns;
	if (growth) /* what the recorder itself took */
		memory_charge(NULL);
}

void flush_thread(struct thread *thread)
{
	flush_thread_until(thread, MOMENT_NOW);
}

void flush_idle_threads(void)
{
	const int64_t now = clocks_read(CLOCK_MONOTONIC);
	bool needed = false;

	if (now - the_recording.swept_ns < FLUSH_PERIOD_NS / 2)
		return;
	the_recording.swept_ns = now;
	for (const struct thread *each = the_recording.threads; each; each = each->next)
		needed |= each->unit != NULL && !each->in_side_file &&
			  now - each->flushed_ns > FLUSH_PERIOD_NS;
	if (!needed)
		return;
	lock_pause(NULL);
	FOR_EACH_PAUSED(each)
	if (!each->in_side_file && now - each->flushed_ns > FLUSH_PERIOD_NS)
		flush_thread(each);
}
