#include "tui/record/watch/watched.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/string_builder.h"
#include "recorder/llvm/job.h"

/* A program that used less CPU time before it ran another was only a wrapper for that one. */
#define WRAPPER_NS 20000000
/* The kernel brings the clock of a running process up to date only at a tick, of at most this. */
#define CLOCK_LAG_NS 10000000
#define USUAL_RATE_WEIGHT 0.1 /* of each new reading */
#define SIGNALLED 128

uint32_t watched_add(struct watched_set *set, pid_t pid, uint32_t parent, int64_t start)
{
	struct build *build = set->build;
	const uint32_t index = build->step_count;
	struct step step = step_unknown();

	if (parent != STEP_NONE) {
		step.program = build->steps[parent].program;
		step.command = build->steps[parent].command;
		step.directory = build->steps[parent].directory;
		/* A compiler's child is not a second compile of its source. */
		if (set->items[parent].role == TOOL_UNKNOWN) {
			step.target = build->steps[parent].target;
			step.kind = build->steps[parent].kind;
		}
		if (start < build->steps[parent].start)
			start = build->steps[parent].start;
	}
	step.parent = parent;
	step.start = start;
	step.unfinished = true;
	build_put_step(build, index, &step);
	RESERVE(set->items, set->capacity, build->step_count);
	set->items[index] =
		(struct watched){ .pid = pid, .read_at = start, .pidfd = -1, .status_fd = -1 };
	set->items[index].ptviews = parent != STEP_NONE && set->items[parent].ptviews;
	RESERVE(set->living, set->living_capacity, set->living_count + 1);
	set->living[set->living_count++] = index;
	map_put(&set->by_pid, (uint64_t)pid, index);
	watched_set_cpu(set, index, 0);
	return index;
}

uint32_t watched_find(const struct watched_set *set, pid_t pid)
{
	const uint32_t index = map_get(&set->by_pid, (uint64_t)pid);

	return index != MAP_MISSING && set->build->steps[index].unfinished ? index : STEP_NONE;
}

static char *join_words(const struct strings *words)
{
	struct string_builder line = { 0 };

	for (size_t i = 0; i < words->count; i++) {
		string_builder_separate(&line, " ");
		string_builder_add_bytes(&line, words->items[i], strlen(words->items[i]));
	}
	return string_builder_finish(&line);
}

/* What follows `directory` and a slash in `path`, or NULL. */
static const char *inside(const char *directory, const char *path)
{
	const size_t length = strlen(directory);

	return length > 0 && strncmp(path, directory, length) == 0 && path[length] == '/'
		       ? path + length + 1
		       : NULL;
}

/* The same in every checkout and every run, so that builds compare. */
static const char *target_of(const struct build *build, const char *subject)
{
	if (subject == NULL || subject[0] != '/')
		return subject != NULL ? subject : "";

	const char *local = inside(build->directory, subject);
	const char *temporary = inside(file_temporary_folder(), subject);

	if (local != NULL)
		return local;
	return strcmp(subject, build->directory) == 0 ||
			       (temporary != NULL && strchr(temporary, '/') == NULL)
		       ? ""
		       : basename(subject);
}

static struct step_files files_of(const struct strings *paths)
{
	return (struct step_files){ (const char *const *)paths->items, (uint32_t)paths->count };
}

/* Clang's driver compiles in its own process, unless it is seen to start another. */
static void settle_driver(struct watched_set *set, uint32_t index)
{
	struct step *step = &set->build->steps[index];
	struct watched *process = &set->items[index];

	if (process->role == TOOL_DRIVER) {
		char *program = procfs_read_link(process->pid, "exe");

		if (strstr(basename(program), "clang") != NULL ||
		    strstr(step->program, "clang") != NULL)
			step->kind = STEP_COMPILE;
		free(program);
	}
	if (process->role > TOOL_DRIVER && step->parent != STEP_NONE &&
	    (process->source == NULL || strcmp(process->source, "-") != 0 ||
	     set->build->steps[step->parent].kind != STEP_COMPILE) &&
	    set->items[step->parent].role == TOOL_DRIVER) {
		set->items[step->parent].has_compiler = true;
		set->build->steps[step->parent].kind = STEP_OTHER;
		set->build->steps[step->parent].unit = LABEL_NONE;
	}
	/* The name that its recorder gives it, until the build's units are collected. */
	step->unit = step->kind == STEP_COMPILE && process->role != TOOL_UNKNOWN &&
				     process->source != NULL
			     ? label_get(LABEL_UNIT, process->source)
			     : LABEL_NONE;
}

/* ptview starts processes only from inside a compiler or a linker, or in place of one. */
static bool is_ptviews(const struct watched_set *set, uint32_t index)
{
	const uint32_t parent = set->build->steps[index].parent;
	struct strings environment = { 0 };
	const bool marked = parent != STEP_NONE && set->build->steps[parent].kind != STEP_OTHER &&
			    procfs_read_words(set->items[index].pid, "environ", &environment) &&
			    strings_contain(&environment, JOB_OWN_VARIABLE "=1");

	strings_free(&environment);
	return marked;
}

void watched_name(struct watched_set *set, uint32_t index, const struct strings *words,
		  const char *directory)
{
	const bool ptviews = set->items[index].ptviews || is_ptviews(set, index);
	struct tool tool = ptviews ? tool_of_ptview(words) : tool_recognise(words, directory);
	struct step step = set->build->steps[index];
	char *command = join_words(words);

	step.program = tool.program;
	step.target = target_of(set->build, tool.subject);
	step.command = command;
	step.directory = directory;
	step.kind = tool.kind;
	step.inputs = files_of(&tool.inputs);
	step.outputs = files_of(&tool.outputs);
	build_put_step(set->build, index, &step);
	set->items[index].role = tool.role;
	set->items[index].is_lld = tool.is_lld;
	set->items[index].ptviews = ptviews;
	set->items[index].source =
		tool.source != NULL ? build_text(set->build, slice_of(tool.source)) : NULL;
	settle_driver(set, index);
	if (set->on_program != NULL)
		set->on_program(set->context, index);
	free(command);
	tool_free(&tool);
}

void watched_name_briefly(struct watched_set *set, uint32_t index, char *name)
{
	watched_name(set, index, &(struct strings){ .items = &name, .count = 1 }, "");
}

void watched_set_cpu(struct watched_set *set, uint32_t index, int64_t extra)
{
	const struct watched *process = &set->items[index];
	const int64_t sampled = process->cpu.sampled - process->before.sampled;
	const int64_t system = sampled - (process->cpu.sampled_user - process->before.sampled_user);
	struct figures *own = &set->build->steps[index].own;

	*own = figures_measured(HAS_CPU | HAS_SPLIT);
	own->cpu = process->cpu.total - process->before.total + extra;
	/* As getrusage does: with no sample at all, it is user time. */
	if (system > 0 && system <= sampled)
		own->system = (int64_t)((double)system / (double)sampled * (double)own->cpu);
	own->user = own->cpu - own->system;
}

void watched_add_recorded(struct watched_set *set, uint32_t index, const struct figures *unit)
{
	struct watched *process = &set->items[index];
	const int64_t more =
		(process->recorded += unit->cpu) - (process->cpu.total - process->before.total);

	if (more <= 0)
		return;
	process->cpu.total += more;
	process->unread = process->unread > more ? process->unread - more : 0;
	if (process->cpu.sampled == 0) {
		process->cpu.sampled = unit->user + unit->system;
		process->cpu.sampled_user = unit->user;
	}
}

void watched_close(struct watched_set *set, uint32_t index, int64_t now)
{
	struct step *step = &set->build->steps[index];
	size_t place = 0;

	step->unfinished = false;
	step->end = now > step->start ? now : step->start;
	while (set->living[place] != index)
		place++;
	set->living[place] = set->living[--set->living_count];
}

/* The new program began some time after the reading before this one. */
static uint32_t begin_next_program(struct watched_set *set, uint32_t index)
{
	const struct watched earlier = set->items[index];
	const uint32_t next =
		watched_add(set, earlier.pid, set->build->steps[index].parent, earlier.read_at);

	watched_close(set, index, earlier.read_at);
	set->items[next] = earlier;
	set->items[next].before = earlier.cpu;
	set->items[index].pidfd = set->items[index].status_fd = -1;
	set->items[index].role = TOOL_UNKNOWN;
	return next;
}

static bool runs_another_program(const struct step *step, const struct strings *words)
{
	return strcmp(step->program, basename(words->items[0])) != 0;
}

static uint32_t read_program(struct watched_set *set, uint32_t index, uint64_t program)
{
	const struct step *step = &set->build->steps[index];
	const pid_t pid = set->items[index].pid;
	struct strings words = { 0 };

	/* There are no words in the middle of an exec: the next reading tries again. */
	if (procfs_read_words(pid, "cmdline", &words) && words.count > 0) {
		char *directory = procfs_read_link(pid, "cwd");

		if (step->own.cpu > WRAPPER_NS && set->items[index].program != 0 &&
		    runs_another_program(step, &words))
			index = begin_next_program(set, index);
		set->build->steps[index].peak = BUILD_UNKNOWN;
		set->items[index].program = program;
		watched_name(set, index, &words, directory);
		free(directory);
	}
	strings_free(&words);
	return index;
}

static bool read_status(const struct watched *process, struct procfs_status *status)
{
	const int fd =
		process->status_fd != -1 ? process->status_fd : procfs_open(process->pid, "status");
	const bool read = fd != -1 && procfs_read_status(fd, status);

	if (fd != -1 && fd != process->status_fd)
		close(fd);
	return read;
}

static uint32_t read_memory_and_program(struct watched_set *set, uint32_t index,
					const struct procfs_status *status)
{
	struct watched *process = &set->items[index];
	struct procfs_stat stat;

	if (process->only_forked && procfs_read_stat(process->pid, &stat) && !stat.only_forked) {
		process->only_forked = false;
		process->program = 0;
	}
	/* A child that is about to call exec has only its parent's memory. */
	if (process->only_forked && process->read_at == set->build->steps[index].start)
		return index;
	if (process->only_forked)
		process->program = status->program;
	else if (status->resident > 0 && status->program != process->program)
		index = read_program(set, index, status->program);

	struct step *step = &set->build->steps[index];

	set->items[index].resident = status->resident;
	if (status->peak > 0)
		set->items[index].growing = status->peak > step->peak;
	if (status->peak > 0 && status->peak > step->peak)
		step->peak = status->peak;
	return index;
}

static double rate_of(struct watched_set *set, const struct watched *process,
		      const struct procfs_status *status, int64_t used, int64_t passed)
{
	if (!status->running && status->threads <= 1)
		return 0;
	if (passed < CLOCK_LAG_NS)
		return process->rate > 0 ? process->rate : set->usual_rate;

	const double rate = (double)used / (double)passed;

	if (status->threads == 1 && process->rate > 0 && rate <= 1)
		set->usual_rate += (rate - set->usual_rate) * USUAL_RATE_WEIGHT;
	return rate > status->threads ? status->threads : rate;
}

uint32_t watched_read(struct watched_set *set, uint32_t index, int64_t now)
{
	struct watched *process = &set->items[index];
	const int64_t total = procfs_cpu_time(process->pid);
	const uint64_t program = process->program;
	struct procfs_status status = { 0 };

	if (total < process->cpu.total)
		return STEP_NONE;
	process->quiet = total == process->cpu.total;
	if (process->quiet && process->rate == 0 && process->program != 0) {
		process->read_at = now;
		return index;
	}
	if (read_status(process, &status))
		index = read_memory_and_program(set, index, &status);
	process = &set->items[index];
	if (process->program != program)
		process->loading = status.running ? total : 0;
	process->rate =
		rate_of(set, process, &status, total - process->cpu.total, now - process->read_at);
	process->cpu.total = total;
	process->read_at = now;
	procfs_read_split(process->pid, &process->cpu);
	watched_set_cpu(set, index, 0);
	return index;
}

int32_t watched_status(int wait_status)
{
	if (wait_status == -1)
		return BUILD_UNKNOWN;
	return WIFSIGNALED(wait_status) ? SIGNALLED + WTERMSIG(wait_status)
					: WEXITSTATUS(wait_status);
}

static void close_files(struct watched *process)
{
	if (process->pidfd != -1)
		close(process->pidfd);
	if (process->status_fd != -1)
		close(process->status_fd);
	process->pidfd = process->status_fd = -1;
}

void watched_end(struct watched_set *set, uint32_t index, int64_t now)
{
	struct watched *process = &set->items[index];
	const int64_t total = procfs_cpu_time(process->pid);
	const int64_t read = process->cpu.total;
	struct procfs_stat stat = { .wait_status = -1 };

	if (total >= process->cpu.total) {
		process->cpu.total = total;
		procfs_read_split(process->pid, &process->cpu);
		/* A costly read, so not for every shell. */
		if ((set->build->steps[index].kind != STEP_OTHER || process->program == 0) &&
		    procfs_read_stat(process->pid, &stat) && process->only_forked &&
		    !stat.only_forked)
			watched_name_briefly(set, index, stat.name);
	} else if (now > process->read_at && (process->program != 0 || !process->only_forked)) {
		/* Not for a new child, as it may have gone on to any program. */
		process->unread = (int64_t)(process->rate * (double)(now - process->read_at));
	}
	if (stat.wait_status == -1 && process->pidfd != -1)
		stat.wait_status = procfs_reaped_status(process->pidfd);
	set->build->steps[index].status = watched_status(stat.wait_status);
	/* A reading early in its work says little. A recorded compiler tells its own peak. */
	if (read - process->loading < process->cpu.total + process->unread - read)
		set->build->steps[index].peak = BUILD_UNKNOWN;
	close_files(process);
	watched_set_cpu(set, index, 0);
	watched_close(set, index, now);
}

void watched_free(struct watched_set *set)
{
	for (size_t i = 0; i < set->living_count; i++)
		close_files(&set->items[set->living[i]]);
	free(set->items);
	free(set->living);
	map_free(&set->by_pid);
	build_free(set->build);
}
