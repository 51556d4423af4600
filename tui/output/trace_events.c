#include "tui/output/trace_events.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/steps/activity.h"
#include "common/trace/builds.h"
#include "tui/output/json_writer.h"

#define MOST_COUNTER_SAMPLES 2000

struct event_writer {
	struct json_writer out;
	const struct build *build;
	int64_t pid;
};

static void put_known(struct json_writer *out, const char *key, int64_t amount)
{
	if (amount >= 0)
		json_writer_integer(out, key, amount);
}

static void put_costs(struct json_writer *out, const struct figures *figures, int64_t peak,
		      int32_t status)
{
	put_known(out, "cpu_ns", figures->known & HAS_CPU ? figures->cpu : BUILD_UNKNOWN);
	put_known(out, "system_ns", figures->known & HAS_SPLIT ? figures->system : BUILD_UNKNOWN);
	put_known(out, "peak_bytes", peak);
	put_known(out, "status", status);
}

static void put_text(struct json_writer *out, const char *key, const char *text)
{
	if (*text != '\0')
		json_writer_string(out, key, text);
}

static void put_losses(struct json_writer *out, const struct build *build)
{
	json_writer_open(out, "losses", '[');
	for (uint32_t i = 0; i < build->loss_count; i++) {
		json_writer_open(out, NULL, '{');
		json_writer_string(out, "unit", build->losses[i].unit);
		json_writer_string(out, "reason", build->losses[i].reason);
		json_writer_integer(out, "failed", build->losses[i].kind == LOSS_FAILED);
		json_writer_close(out, '}');
	}
	json_writer_close(out, ']');
}

static void put_head(struct json_writer *out, const struct build *build)
{
	char id[sizeof("0123456789abcdef")];

	snprintf(id, sizeof(id), "%016" PRIx64, build->id);
	json_writer_line(out);
	json_writer_open(out, NULL, '{');
	json_writer_string(out, "id", id);
	json_writer_integer(out, "run", build->run);
	put_text(out, "command", build->command);
	put_text(out, "directory", build->directory);
	put_text(out, "started", build->started);
	put_text(out, "commit", build->commit);
	json_writer_integer(out, "cores", build->cores);
	json_writer_integer(out, "unfinished", build->unfinished);
	json_writer_integer(out, "wall_ns", build->whole.elapsed);
	put_costs(out, &build->whole, build->peak, build->status);
	put_losses(out, build);
	json_writer_close(out, '}');
}

/* Thread 0 is for what belongs to no lane. */
static void begin_event(struct event_writer *writer, const char *phase, const char *name,
			int64_t thread, int64_t time)
{
	json_writer_line(&writer->out);
	json_writer_open(&writer->out, NULL, '{');
	json_writer_string(&writer->out, "ph", phase);
	json_writer_string(&writer->out, "name", name);
	json_writer_integer(&writer->out, "pid", writer->pid);
	json_writer_integer(&writer->out, "tid", thread);
	json_writer_thousandths(&writer->out, "ts", time);
}

static void end_event(struct event_writer *writer)
{
	json_writer_close(&writer->out, '}');
	json_writer_close(&writer->out, '}');
}

/* Frees the name. */
static void put_name(struct event_writer *writer, const char *event, int64_t thread, char *name)
{
	begin_event(writer, "M", event, thread, 0);
	json_writer_open(&writer->out, "args", '{');
	json_writer_string(&writer->out, "name", name);
	end_event(writer);
	free(name);
}

static void put_files(struct json_writer *out, const char *key, struct step_files files)
{
	json_writer_open(out, key, '[');
	for (uint32_t i = 0; i < files.count; i++)
		json_writer_string(out, NULL, files.paths[i]);
	json_writer_close(out, ']');
}

static void put_step_arguments(struct json_writer *out, const struct step *step, uint32_t index)
{
	json_writer_integer(out, "step", index);
	put_known(out, "parent", step->parent != STEP_NONE ? (int64_t)step->parent : BUILD_UNKNOWN);
	put_text(out, "program", step->program);
	put_text(out, "target", step->target);
	json_writer_string(out, "kind", step_kind_name(step->kind));
	put_text(out, "unit", step->unit != LABEL_NONE ? label_name(step->unit) : "");
	put_text(out, "command", step->command);
	put_text(out, "directory", step->directory);
	put_files(out, "inputs", step->inputs);
	put_files(out, "outputs", step->outputs);
	json_writer_integer(out, "start_ns", step->start);
	json_writer_integer(out, "end_ns", step->end);
	put_costs(out, &step->own, step->peak, step->status);
	put_known(out, "trial", step->trial ? 1 : BUILD_UNKNOWN);
	put_known(out, "unfinished", step->unfinished ? 1 : BUILD_UNKNOWN);
	json_writer_integer(out, "wall_share_ns", step->wall_share);
	json_writer_flag(out, "on_critical_path", step->critical);
}

/* With no stretch, the event is an instant. */
static void put_step(struct event_writer *writer, uint32_t index, const struct stretch *stretch,
		     bool with_arguments)
{
	const struct step *step = &writer->build->steps[index];

	begin_event(writer, stretch != NULL ? "X" : "i", label_name(step->name),
		    stretch != NULL ? (int64_t)stretch->lane + 1 : 0,
		    stretch != NULL ? stretch->start : step->start);
	if (stretch != NULL)
		json_writer_thousandths(&writer->out, "dur", stretch->end - stretch->start);
	json_writer_string(&writer->out, "cat", step_kind_name(step->kind));
	json_writer_open(&writer->out, "args", '{');
	if (with_arguments)
		put_step_arguments(&writer->out, step, index);
	end_event(writer);
}

/* Each step is described once, at its longest stretch, and in the order of the steps. */
static void put_steps(struct event_writer *writer)
{
	const struct build *build = writer->build;
	const struct stretch **longest = xcalloc(build->step_count, sizeof(const struct stretch *));

	for (uint32_t i = 0; i < build->stretch_count; i++) {
		const struct stretch *stretch = &build->stretches[i];
		const struct stretch *best = longest[stretch->step];

		if (best == NULL || stretch->end - stretch->start > best->end - best->start)
			longest[stretch->step] = stretch;
	}
	for (uint32_t i = 0; i < build->step_count; i++)
		put_step(writer, i, longest[i], true);
	for (uint32_t i = 0; i < build->stretch_count; i++)
		if (longest[build->stretches[i].step] != &build->stretches[i])
			put_step(writer, build->stretches[i].step, &build->stretches[i], false);
	free((void *)longest);
}

static void put_busy(struct event_writer *writer)
{
	struct activity activity = activity_of(writer->build);
	const size_t last = activity.level_count - 1, stride = last / MOST_COUNTER_SAMPLES + 1;

	for (size_t i = 0; i < last + stride; i += stride) {
		const int64_t from = activity.levels[i < last ? i : last].time;
		const int64_t to = activity.levels[i + stride < last ? i + stride : last].time;

		begin_event(writer, "C", "busy", 0, from);
		json_writer_open(&writer->out, "args", '{');
		json_writer_percent(&writer->out, activity.counts_jobs ? "jobs" : "cores", true,
				    activity_busy(&activity, from, to));
		end_event(writer);
	}
	activity_free(&activity);
}

static void put_build(struct event_writer *writer, bool has_runs)
{
	const struct build *build = writer->build;
	const char *command = *build->command != '\0' ? build->command : "build";

	put_name(writer, "process_name", 0,
		 has_runs ? xasprintf("%s (run %" PRIu32 ")", command, build->run + 1)
			  : xstrdup(command));
	put_name(writer, "thread_name", 0, xstrdup("steps that only waited"));
	for (uint32_t lane = 0; lane < build->lane_count; lane++)
		put_name(writer, "thread_name", (int64_t)lane + 1,
			 xasprintf("job %" PRIu32, lane + 1));
	put_steps(writer);
	put_busy(writer);
}

void trace_events_write(const struct trace *trace, FILE *file)
{
	struct event_writer writer = { .out = { .file = file } };
	struct json_writer *out = &writer.out;

	json_writer_open(out, NULL, '{');
	json_writer_open(out, "otherData", '{');
	json_writer_open(out, "ptview_builds", '[');
	for (size_t i = 0; i < builds_count(trace); i++)
		put_head(out, builds_at(trace, i));
	json_writer_close(out, ']');
	json_writer_close(out, '}');
	json_writer_line(out);
	json_writer_open(out, "traceEvents", '[');
	for (size_t i = 0; i < builds_count(trace) && !ferror(file); i++) {
		writer.build = builds_at(trace, i);
		writer.pid = (int64_t)i + 1;
		put_build(&writer, trace_run_count(trace) > 1);
	}
	json_writer_close(out, ']');
	json_writer_close(out, '}');
	fputc('\n', file);
}
