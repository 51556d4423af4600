#include "tui/record/watch/watcher.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "common/base/monotonic.h"
#include "tui/record/watch/new_pids.h"

#define MS INT64_C(1000000)
/*
 * One process mostly begins just after another has ended or begun. So looks come quickly after
 * either, and then further and further apart, up to the tick. Following a process costs about a
 * tenth of the shortest pause, so those that are shorter still are not worth a look.
 */
#define SHORTEST_PAUSE_NS (2 * MS)
#define TICK_NS (32 * MS)
#define LONGEST_TICK_NS (100 * MS)
/*
 * The watcher may spend this share of the build's CPU time, and a head start for short builds.
 * The more it owes beyond that, the later ticks come; and at the most, it looks only at ticks.
 */
#define COST_SHARE 0.0075
#define HEAD_START_NS (4 * MS)
#define MOST_DEBT_NS (3 * MS)
#define TICK_PER_DEBT 25
/* How long a session is known to be another's, as its id may come round again. */
#define SESSIONS_KEPT_NS (1000 * MS)
/* How long an orphan may show no environment, as it does in the middle of an exec. */
#define UNDECIDED_NS (1000 * MS)
#define LINGER_NS (3000 * MS)
#define SPARE_DESCRIPTORS 32
#define MAX_EVENTS 64
#define RECENT_ENDS 32
#define OWNERS_EVENT 0 /* in place of a pid */

struct watcher {
	struct watcher_options options;
	struct watched_set set;
	struct new_pids pids;
	int epoll;
	bool has_owners_fd;
	struct rlimit descriptors_before;
	int descriptor_limit;
	struct map ancestors;	   /* of ptview: one of them adopts the build's orphans */
	struct map other_sessions; /* the cheap way to pass over a busy machine's processes */
	int64_t sessions_cleared_at;

	/* Nanoseconds from the start of the build. */
	int64_t now, looked_at, ticked_at, changed_at, worked_at, ended_at;
	int64_t look_at;	     /* the next look between ticks */
	uint32_t ended[RECENT_ENDS]; /* a ring of steps */
	size_t end_count;
	int64_t boot_time;  /* CLOCK_BOOTTIME at the start */
	int64_t own_cpu;    /* the watcher's, at the start */
	int64_t debt;	    /* what it has spent beyond its share */
	int64_t ended_cpu;  /* of the steps that have ended */
	int64_t living_cpu; /* and of the others, at the last tick */
};

static int64_t clock_ns(clockid_t clock)
{
	struct timespec time;

	clock_gettime(clock, &time);
	return time.tv_sec * 1000 * MS + time.tv_nsec;
}

struct watcher *watcher_new(const struct watcher_options *options)
{
	struct watcher *watcher = xcalloc(1, sizeof(*watcher));
	struct build *build = build_new();
	char *directory = getcwd(NULL, 0);
	cpu_set_t cores;

	watcher->options = *options;
	watcher->set = (struct watched_set){ .build = build,
					     .usual_rate = 1,
					     .on_program = options->on_program,
					     .context = options->context };
	watcher->epoll = watcher->pids.fd = -1;
	build->directory = build_text(build, slice_of(directory != NULL ? directory : ""));
	if (sched_getaffinity(0, sizeof(cores), &cores) == 0)
		build->cores = (uint32_t)CPU_COUNT(&cores);
	getrlimit(RLIMIT_NOFILE, &watcher->descriptors_before);
	free(directory);
	return watcher;
}

void watcher_free(struct watcher *watcher)
{
	watched_free(&watcher->set);
	new_pids_close(&watcher->pids);
	if (watcher->epoll != -1)
		close(watcher->epoll);
	setrlimit(RLIMIT_NOFILE, &watcher->descriptors_before);
	map_free(&watcher->ancestors);
	map_free(&watcher->other_sessions);
	free(watcher);
}

struct watched_set *watcher_set(struct watcher *watcher)
{
	return &watcher->set;
}

/* A process can be followed with no descriptor of its own, though less exactly. */
static int if_affordable(const struct watcher *watcher, int fd)
{
	if (fd < watcher->descriptor_limit)
		return fd;
	close(fd);
	return -1;
}

static void open_files(struct watcher *watcher, struct watched *process)
{
	struct epoll_event event = { .events = EPOLLIN, .data.u32 = (uint32_t)process->pid };

	process->pidfd = if_affordable(watcher, procfs_open_pidfd(process->pid));
	if (process->pidfd != -1)
		epoll_ctl(watcher->epoll, EPOLL_CTL_ADD, process->pidfd, &event);
	process->status_fd = if_affordable(watcher, procfs_open(process->pid, "status"));
}

static bool is_ancestor(struct watcher *watcher, pid_t pid)
{
	struct procfs_stat stat = { .parent = getppid() };

	if (watcher->ancestors.count == 0) {
		map_put(&watcher->ancestors, 1, 0);
		do
			map_put(&watcher->ancestors, (uint64_t)stat.parent, 0);
		while (stat.parent > 1 && procfs_read_stat(stat.parent, &stat));
	}
	return map_get(&watcher->ancestors, (uint64_t)pid) != MAP_MISSING;
}

enum kinship {
	KIN_OURS,
	KIN_STRANGER,
	KIN_UNDECIDED,
};

/* For a process whose parent is not followed: it may be one of the build's orphans. */
static enum kinship kinship_of(struct watcher *watcher, pid_t pid, const struct procfs_stat *stat)
{
	const int64_t age = watcher->now - (stat->started_ns - watcher->boot_time);
	struct strings environment = { 0 };
	enum kinship kinship = KIN_STRANGER;

	if (watcher->options.marker != NULL && is_ancestor(watcher, stat->parent) &&
	    procfs_read_words(pid, "environ", &environment)) {
		if (strings_contain(&environment, watcher->options.marker))
			kinship = KIN_OURS;
		else if (environment.count == 0 && age < UNDECIDED_NS)
			kinship = KIN_UNDECIDED;
	}
	strings_free(&environment);
	return kinship;
}

/*
 * The kernel's figure is rounded down to a tick. A process mostly begins because a sibling has
 * ended, and on a busy machine the watcher may have learnt of that a tick late.
 */
static int64_t start_of(const struct watcher *watcher, const struct procfs_stat *stat,
			uint32_t parent)
{
	const int64_t earliest = stat->started_ns - watcher->boot_time;
	const int64_t latest = earliest + 2 * procfs_tick_ns();
	int64_t start = earliest > watcher->looked_at ? earliest : watcher->looked_at;

	for (size_t i = 0; i < RECENT_ENDS && i < watcher->end_count; i++) {
		const struct step *ended = &watcher->set.build->steps[watcher->ended[i]];

		if (ended->parent == parent && ended->end > start && ended->end < latest)
			start = ended->end;
	}
	return start;
}

/* False if it is too early to tell whether the process is the build's. */
static bool consider(void *context, pid_t pid)
{
	struct watcher *watcher = context;
	struct watched_set *set = &watcher->set;
	const pid_t session = getsid(pid);
	struct procfs_stat stat;

	if (map_get(&watcher->other_sessions, (uint64_t)session) != MAP_MISSING ||
	    watched_find(set, pid) != STEP_NONE || !procfs_read_stat(pid, &stat) ||
	    stat.started_ns + procfs_tick_ns() < watcher->boot_time)
		return true;

	uint32_t parent = watched_find(set, stat.parent);
	const enum kinship kinship =
		parent != STEP_NONE ? KIN_OURS : kinship_of(watcher, pid, &stat);

	if (kinship == KIN_UNDECIDED)
		return false;
	if (kinship == KIN_STRANGER) {
		if (session > 0 && session != getsid(0))
			map_put(&watcher->other_sessions, (uint64_t)session, 0);
		return true;
	}
	/* It may have become another program since it was read, and it waits now. */
	if (parent != STEP_NONE && set->items[parent].read_at < watcher->now) {
		watched_read(set, parent, watcher->now);
		parent = watched_find(set, stat.parent);
	}

	const uint32_t index = watched_add(set, pid, parent, start_of(watcher, &stat, parent));

	set->items[index].orphan = parent == STEP_NONE;
	set->items[index].only_forked = stat.only_forked;
	open_files(watcher, &set->items[index]);
	watched_read(set, index, watcher->now);
	if (stat.only_forked ? parent == STEP_NONE : set->items[index].program == 0)
		watched_name_briefly(set, index, stat.name);
	watcher->changed_at = watcher->now;
	return true;
}

static void end_process(struct watcher *watcher, uint32_t index, int64_t time)
{
	struct watched_set *set = &watcher->set;
	struct procfs_stat stat;

	watched_end(set, index, time);
	watcher->ended_cpu += set->build->steps[index].own.cpu + set->items[index].unread;
	/* Only the first end since a look sets the next, so a stream of them cannot put it off. */
	if (watcher->ended_at <= watcher->looked_at)
		watcher->look_at = watcher->now + SHORTEST_PAUSE_NS;
	watcher->changed_at = watcher->ended_at = watcher->now;
	watcher->ended[watcher->end_count++ % RECENT_ENDS] = index;
	/* A subreaper in the build waits for the children in its place. */
	for (size_t i = 0; i < set->living_count; i++) {
		struct watched *child = &set->items[set->living[i]];

		if (set->build->steps[set->living[i]].parent == index &&
		    procfs_read_stat(child->pid, &stat))
			child->orphan = watched_find(set, stat.parent) == STEP_NONE;
	}
}

static void read_process(struct watcher *watcher, uint32_t index)
{
	const struct watched *process = &watcher->set.items[index];

	/* With no pidfd, all that is known is that it ended between two readings. */
	if (process->read_at < watcher->now &&
	    watched_read(&watcher->set, index, watcher->now) == STEP_NONE && process->pidfd == -1)
		end_process(watcher, index, (process->read_at + watcher->now) / 2);
}

static void tick(struct watcher *watcher)
{
	struct watched_set *set = &watcher->set;
	int64_t resident = 0;

	for (size_t i = set->living_count; i-- > 0;)
		read_process(watcher, set->living[i]);
	watcher->living_cpu = 0;
	for (size_t i = 0; i < set->living_count; i++) {
		resident += set->items[set->living[i]].resident;
		watcher->living_cpu += set->build->steps[set->living[i]].own.cpu;
		if (!set->items[set->living[i]].quiet)
			watcher->worked_at = watcher->now;
	}
	if (resident > set->build->peak)
		set->build->peak = resident;
	if (watcher->now - watcher->sessions_cleared_at > SESSIONS_KEPT_NS) {
		map_clear(&watcher->other_sessions);
		watcher->sessions_cleared_at = watcher->now;
	}
	watcher->ticked_at = watcher->now;
	if (watcher->options.on_tick != NULL)
		watcher->options.on_tick(watcher->options.context, watcher->now);
}

/* Between ticks, only the young are read: they may be about to run their program, or to end. */
static void look(struct watcher *watcher)
{
	struct watched_set *set = &watcher->set;

	new_pids_look(&watcher->pids, consider, watcher);
	watcher->looked_at = watcher->now;
	watcher->look_at = 2 * watcher->now - watcher->changed_at + SHORTEST_PAUSE_NS;
	for (size_t i = set->living_count; i-- > 0;)
		if (watcher->now - set->build->steps[set->living[i]].start < TICK_NS)
			read_process(watcher, set->living[i]);
}

static int64_t debt(const struct watcher *watcher)
{
	const int64_t spent = clock_ns(CLOCK_THREAD_CPUTIME_ID) - watcher->own_cpu;

	return spent - HEAD_START_NS -
	       (int64_t)(COST_SHARE * (double)(watcher->ended_cpu + watcher->living_cpu));
}

static int64_t next_tick(const struct watcher *watcher)
{
	const int64_t active =
		watcher->worked_at > watcher->changed_at ? watcher->worked_at : watcher->changed_at;
	const int64_t tick = TICK_NS + (watcher->debt > 0 ? TICK_PER_DEBT * watcher->debt : 0);
	const bool idle = watcher->now - active > LONGEST_TICK_NS;

	return watcher->ticked_at + (idle || tick > LONGEST_TICK_NS ? LONGEST_TICK_NS : tick);
}

/* A compiler, assembler or linker starts nothing, so the next change will be an end. */
static bool is_settled(const struct watcher *watcher)
{
	const uint32_t newest = watcher->set.build->step_count - 1;
	const struct step *step = &watcher->set.build->steps[newest];

	return step->kind != STEP_OTHER && watcher->set.items[newest].program != 0 &&
	       step->unfinished && step->start >= watcher->ended_at;
}

static int64_t next_look(const struct watcher *watcher)
{
	const int64_t tick = next_tick(watcher);

	return watcher->debt < MOST_DEBT_NS && watcher->look_at < tick && !is_settled(watcher)
		       ? watcher->look_at
		       : tick;
}

static int compare_descending(const void *left, const void *right)
{
	const uint32_t first = *(const uint32_t *)left, second = *(const uint32_t *)right;

	return (first < second) - (first > second);
}

/* Returns whether the owner's descriptor is ready. Children end before their parents. */
static bool take_events(struct watcher *watcher, const struct epoll_event *events, int count)
{
	uint32_t ended[MAX_EVENTS];
	size_t ended_count = 0;
	bool ready = false;

	for (int i = 0; i < count; i++) {
		ready |= events[i].data.u32 == OWNERS_EVENT;
		ended[ended_count] = watched_find(&watcher->set, (pid_t)events[i].data.u32);
		ended_count += ended[ended_count] != STEP_NONE;
	}
	qsort(ended, ended_count, sizeof(*ended), compare_descending);
	for (size_t i = 0; i < ended_count; i++)
		end_process(watcher, ended[i], watcher->now);
	return ready;
}

static bool take_turn(struct watcher *watcher)
{
	struct epoll_event events[MAX_EVENTS];

	watcher->debt = debt(watcher);

	const int64_t pause = next_look(watcher) - watcher->now;
	const int count =
		epoll_wait(watcher->epoll, events, MAX_EVENTS, pause > MS ? (int)(pause / MS) : 1);

	watcher->now = monotonic_ns() - watcher->set.began;

	const bool ready = take_events(watcher, events, count);

	if (watcher->now + MS > next_look(watcher))
		look(watcher);
	if (watcher->now + MS > next_tick(watcher))
		tick(watcher);
	return ready;
}

/* After the fork, so that the command keeps the limit that it was given. */
static void raise_descriptor_limit(struct watcher *watcher)
{
	const rlim_t most = watcher->descriptors_before.rlim_max;

	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ most, most });
	watcher->descriptor_limit = getdtablesize() - SPARE_DESCRIPTORS;
}

void watcher_begin(struct watcher *watcher, pid_t command, char *const *argv, int64_t began)
{
	struct watched_set *set = &watcher->set;
	struct strings words = { .items = (char **)argv };

	set->began = began;
	watcher->own_cpu = clock_ns(CLOCK_THREAD_CPUTIME_ID);
	watcher->boot_time = clock_ns(CLOCK_BOOTTIME) - (monotonic_ns() - began);
	watcher->epoll = epoll_create1(EPOLL_CLOEXEC);
	raise_descriptor_limit(watcher);
	new_pids_open(&watcher->pids, command);
	while (argv[words.count] != NULL)
		words.count++;
	watched_add(set, command, STEP_NONE, 0);
	open_files(watcher, &set->items[0]);
	watched_name(set, 0, &words, set->build->directory);
	set->build->command = set->build->steps[0].command;
	set->build->unfinished = true;
}

void watcher_wait(struct watcher *watcher, int fd)
{
	struct epoll_event event = { .events = EPOLLIN, .data.u32 = OWNERS_EVENT };

	if (!watcher->has_owners_fd)
		watcher->has_owners_fd = epoll_ctl(watcher->epoll, EPOLL_CTL_ADD, fd, &event) == 0;
	while (watcher->has_owners_fd && !take_turn(watcher))
		continue;
}

static bool compiler_lives(const struct watched_set *set)
{
	for (size_t i = 0; i < set->living_count; i++)
		if (set->items[set->living[i]].role != TOOL_UNKNOWN ||
		    set->items[set->living[i]].is_lld)
			return true;
	return false;
}

void watcher_end(struct watcher *watcher)
{
	struct watched_set *set = &watcher->set;
	const uint32_t command = watched_find(set, set->items[0].pid);

	watcher->now = monotonic_ns() - set->began;
	if (command != STEP_NONE)
		end_process(watcher, command, watcher->now);
	set->build->whole.elapsed = watcher->now;
	set->build->unfinished = false;
	look(watcher);
	tick(watcher);
	while (compiler_lives(set) && watcher->now < set->build->whole.elapsed + LINGER_NS)
		take_turn(watcher);
}
