#include "tui/record/watch/totals.h"

static int64_t nanoseconds(struct timeval time)
{
	return time.tv_sec * INT64_C(1000000000) + time.tv_usec * INT64_C(1000);
}

/* An orphan takes with it the children that it waited for. */
static void mark_orphans(struct watched_set *set)
{
	for (uint32_t i = 1; i < set->build->step_count; i++) {
		const struct step *step = &set->build->steps[i];

		set->items[i].orphan |= step->unfinished || (step->parent != STEP_NONE &&
							     set->items[step->parent].orphan);
	}
}

void totals_add_unread_time(struct watched_set *set, const struct rusage *usage)
{
	int64_t room = nanoseconds(usage->ru_utime) + nanoseconds(usage->ru_stime), unread = 0;

	mark_orphans(set);
	for (uint32_t i = 0; i < set->build->step_count; i++) {
		watched_set_cpu(set, i, 0);
		if (!set->items[i].orphan) {
			room -= set->build->steps[i].own.cpu;
			unread += set->items[i].unread;
		}
	}

	const double part = room <= 0 ? 0 : room < unread ? (double)room / (double)unread : 1;

	for (uint32_t i = 0; i < set->build->step_count; i++) {
		const struct watched *process = &set->items[i];

		watched_set_cpu(set, i,
				(int64_t)((double)process->unread * (process->orphan ? 1 : part)));
	}
}

/*
 * User and system time are told apart by samples, so the steps may hold a little more of one than
 * the kernel's total does. The same part of it then moves to the other, in every step.
 */
static void balance(struct build *build, int64_t user, int64_t system)
{
	const bool of_user = user > build->whole.user;
	const int64_t held = of_user ? user : system;
	const int64_t excess = held - (of_user ? build->whole.user : build->whole.system);
	int64_t seen = 0, moved = 0;

	for (uint32_t i = 0; excess > 0 && i < build->step_count; i++) {
		struct figures *own = &build->steps[i].own;

		seen += of_user ? own->user : own->system;

		const int64_t due =
			(int64_t)((long double)seen / (long double)held * (long double)excess);

		own->user += of_user ? moved - due : due - moved;
		own->system = own->cpu - own->user;
		moved = due;
	}
}

/*
 * The kernel also tells the highest peak of any one process. If the step that was seen highest was
 * near it and still growing, it got there after its last reading.
 */
static void settle_peaks(struct watched_set *set, int64_t highest)
{
	struct build *build = set->build;
	uint32_t top = 0;

	for (uint32_t i = 1; i < build->step_count; i++)
		if (build->steps[i].peak > build->steps[top].peak)
			top = i;

	int64_t *peak = &build->steps[top].peak;

	if (build->step_count == 1 || (set->items[top].growing && *peak > highest / 2))
		*peak = highest > *peak ? highest : *peak;
	if (highest > build->peak)
		build->peak = highest;
	if (*peak > build->peak)
		build->peak = *peak;
}

void totals_settle(struct watched_set *set, const struct rusage *usage)
{
	struct build *build = set->build;
	struct figures *whole = &build->whole, sum = { 0 };

	whole->known |= HAS_CPU | HAS_SPLIT;
	whole->missing &= (uint8_t) ~(HAS_CPU | HAS_SPLIT);
	whole->user = nanoseconds(usage->ru_utime);
	whole->system = nanoseconds(usage->ru_stime);
	totals_add_unread_time(set, usage);
	for (uint32_t i = 0; i < build->step_count; i++) {
		figures_add_cost(&sum, &build->steps[i].own);
		if (set->items[i].orphan) {
			whole->user += build->steps[i].own.user;
			whole->system += build->steps[i].own.system;
		}
	}
	/* A process that was never waited for is in no figure of the kernel's, but it was seen. */
	if (sum.cpu > whole->user + whole->system) {
		whole->user = sum.user;
		whole->system = sum.system;
	}
	whole->cpu = whole->user + whole->system;
	balance(build, sum.user, sum.system);
	settle_peaks(set, usage->ru_maxrss * INT64_C(1024));
}
