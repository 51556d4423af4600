#include "recorder/thread/window.h"

#include <errno.h>

#include "recorder/thread/call_tree.h"

/* A smaller gap between elapsed and CPU time is noise, and is carried to the next window. */
#define CARRIED_WAIT_NS 2000
#define MAX_UNSPENT_NS (20 * NS_PER_MS)
/* Another core may move the coarse clock just before this one takes its tick. */
#define TICK_RETRIES 1
/* A longer close was preempted, which is not the recorder's cost. */
#define MAX_CLOSE_NS 20000.0

static void open_next(struct window *window, uint64_t now)
{
	window->start = window->last = now;
	window->end = now + the_recording.clocks.window;
	window->touched = WINDOW_LIST_END;
}

void window_begin(struct thread *thread)
{
	const struct clocks *clocks = &the_recording.clocks;
	struct window *window = &thread->window;

	*window = (struct window){ .long_slice = clocks->long_slice };
	if (clocks->tick_clocks)
		window->coarse = clocks_read(CLOCK_MONOTONIC_COARSE);
	clocks_split(clocks, 0, &window->split);
	window->cpu = clocks_cpu(clocks, 0);

	const struct clock_pair now = clocks_pair(clocks);

	open_next(window, now.cycles);
	thread->region->settled_ns = thread->region->moved_ns = now.ns;
}

/* New ticks go wholly to the closing slice, which is the one they interrupted. */
static void collect_ticks(struct thread *thread, thread_clock clock, struct live_node *closing)
{
	struct window *window = &thread->window;
	const struct clock_split before = window->split;

	if (the_recording.clocks.tick_clocks) {
		const int64_t coarse = clocks_read(CLOCK_MONOTONIC_COARSE);

		if (coarse != window->coarse)
			window->tick_retries = TICK_RETRIES;
		else if (window->tick_retries > 0)
			window->tick_retries--;
		else
			return;
		window->coarse = coarse;
	}
	clocks_split(&the_recording.clocks, clock, &window->split);

	const int64_t user = window->split.user - before.user;
	const int64_t system = window->split.both - before.both - user;
	struct live_region *region = thread->region;

	if (user < 0 || system < 0 || user + system == 0)
		return;
	window->tick_retries = 0;
	closing->user_ticks += (float)user;
	closing->system_ticks += (float)system;
	region->ticks.user += (double)user;
	region->ticks.system += (double)system;
}

/* How much of `wall` nanoseconds the thread spent on a CPU. */
static int64_t time_on_cpu(struct thread *thread, int64_t reading, int64_t wall)
{
	struct window *window = &thread->window;

	if (reading < 0 || window->cpu < 0)
		thread->region->missing |= HAS_CPU | HAS_SPLIT;
	else
		window->unspent += reading - window->cpu;
	window->cpu = reading;
	if (window->unspent > wall + MAX_UNSPENT_NS)
		window->unspent = wall + MAX_UNSPENT_NS;
	if (reading >= 0 &&
	    window->unspent >= wall - (the_recording.clocks.exact ? 0 : CARRIED_WAIT_NS))
		return wall;
	return window->unspent < 0 ? 0 : window->unspent < wall ? window->unspent : wall;
}

/* Time off the CPU comes out of the closing slice first: a long wait always closes its window. */
static void share_out(struct thread *thread, uint64_t now, int64_t wall, int64_t cpu,
		      struct live_node *closing)
{
	struct window *window = &thread->window;
	struct live_node *nodes = thread->region->nodes;
	const int64_t earlier = (int64_t)(window->last - window->start);
	const int64_t span = (int64_t)(now - window->start);
	const double scale =
		earlier > 0 ? (double)wall / (double)(span > earlier ? span : earlier) : 0;
	const double earlier_ns = (double)earlier * scale;
	const double cpu_scale =
		(double)cpu < earlier_ns ? scale * (double)cpu / earlier_ns : scale;

	window->unspent -= cpu;
	for (uint32_t link = window->touched; link != WINDOW_LIST_END;) {
		struct live_node *node = &nodes[link - 1];
		const double cycles = (double)(int64_t)node->window;
		const int64_t its_wall = (int64_t)(cycles * scale);
		const int64_t its_cpu = (int64_t)(cycles * cpu_scale);

		link = node->next_touched;
		node->next_touched = 0;
		node->window = 0;
		KEEP_ORDER();
		node->elapsed += its_wall;
		node->cpu += its_cpu;
		wall -= its_wall;
		cpu -= its_cpu;
	}
	if (cpu > wall) { /* by rounding */
		window->unspent += cpu - wall;
		cpu = wall;
	}
	closing->elapsed += wall;
	closing->cpu += cpu;
}

/* The slice that ends with the window goes to `closing`. */
static void close_window(struct thread *thread, thread_clock clock, struct live_node *closing)
{
	const int saved_errno = errno;
	struct live_region *region = thread->region;

	collect_ticks(thread, clock, closing);

	const int64_t reading = clocks_cpu(&the_recording.clocks, clock);
	/* Read last: a preemption in the system calls above then counts for this slice. */
	const struct clock_pair now = clocks_pair(&the_recording.clocks);
	const int64_t wall = now.ns > region->settled_ns ? now.ns - region->settled_ns : 0;

	region->settled_ns += wall;
	KEEP_ORDER();
	share_out(thread, now.cycles, wall, time_on_cpu(thread, reading, wall), closing);
	open_next(&thread->window, now.cycles);
	errno = saved_errno;
}

void window_close(struct thread *thread)
{
	const bool own = thread == this_thread.thread;

	close_window(thread, own ? 0 : thread->clock, call_tree_top(thread));
	/* So that the next start or stop closes a window, and notes when it came. */
	if (!own)
		thread->window.end = 0;
}

void window_close_outside_timers(struct thread *thread)
{
	close_window(thread, 0, thread->region->nodes);
}

void window_settle(struct thread *thread)
{
	struct window *window = &thread->window;
	/*
	 * An estimate of at most one window. The next close reads the clocks and makes
	 * up for it.
	 */
	const int64_t ns = (int64_t)((double)(window->last - window->start) *
				     the_recording.clocks.ns_per_cycle);

	if (window->cpu < 0)
		thread->region->missing |= HAS_CPU | HAS_SPLIT;
	thread->region->settled_ns += ns;
	KEEP_ORDER();
	share_out(thread, window->last, ns, ns, call_tree_top(thread));
	window->start = window->last;
	window->touched = WINDOW_LIST_END;
}

bool window_charge(struct thread *thread, uint64_t now)
{
	const struct clocks *clocks = &the_recording.clocks;
	struct window *window = &thread->window;
	struct live_region *region = thread->region;

	if (LIKELY(now - window->last < clocks->last_slice && now < window->end) &&
	    (now - window->last < window->long_slice || !clocks->tick_clocks ||
	     clocks_read(CLOCK_MONOTONIC_COARSE) == window->coarse)) {
		window_add(window, &region->nodes[region->current], region->current, now);
		return false;
	}
	close_window(thread, 0, call_tree_top(thread));
	region->moved_ns = region->settled_ns;

	const double cost = (double)(int64_t)(window->last - now) * clocks->ns_per_cycle;

	if (cost > 0)
		window->overhead_ns += cost < MAX_CLOSE_NS ? cost : MAX_CLOSE_NS;
	return true;
}
