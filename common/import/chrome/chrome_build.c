/*
 * Imports the trace events that `ptview --format chrome` wrote, as the builds that they came from.
 * Read as any other trace, they would be a unit, and add the whole build to the compilers' time.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "common/import/log/importer.h"
#include "common/input/json.h"

#define MAX_STATUS 65535

struct build_reader {
	struct json *json;
	struct build **builds; /* by pid, less 1 */
	size_t count, capacity;
	struct build *texts; /* holds an event's strings until it is known whose they are */
	size_t misplaced;    /* steps of no build, or out of order */
};

/* What builds and steps both have. */
struct costs {
	struct figures *figures;
	int64_t *peak;
	int32_t *status;
	bool *unfinished;
};

/* BUILD_UNKNOWN for anything but a number from 0 to `most`. */
static int64_t read_amount(struct json *json, int64_t most)
{
	int64_t amount;

	return json_number(json, 0, &amount) && amount >= 0 && amount <= most ? amount
									      : BUILD_UNKNOWN;
}

static const char *read_text(struct json *json, struct build *build)
{
	struct slice text;

	return json_string(json, &text) ? build_text(build, text) : "";
}

static void read_clock(struct json *json, struct figures *figures, int64_t *clock, unsigned bit)
{
	const int64_t amount = read_amount(json, BUILD_MAX_NS);

	if (amount == BUILD_UNKNOWN)
		return;
	*clock = amount;
	figures->known |= (uint8_t)bit;
	figures->missing &= (uint8_t)~bit;
	if (figures->known & HAS_SPLIT)
		figures->user = figures->cpu - figures->system;
}

/* Skips the value of any other key. */
static void read_cost(struct json *json, struct slice key, struct costs costs)
{
	if (slice_is(key, "cpu_ns"))
		read_clock(json, costs.figures, &costs.figures->cpu, HAS_CPU);
	else if (slice_is(key, "system_ns"))
		read_clock(json, costs.figures, &costs.figures->system, HAS_SPLIT);
	else if (slice_is(key, "peak_bytes"))
		*costs.peak = read_amount(json, BUILD_MAX_NS);
	else if (slice_is(key, "status"))
		*costs.status = (int32_t)read_amount(json, MAX_STATUS);
	else if (slice_is(key, "unfinished"))
		*costs.unfinished = read_amount(json, 1) == 1;
	else
		json_skip(json);
}

static void read_loss(struct json *json, struct build *build)
{
	struct build_loss loss = { LOSS_NOT_RECORDED, "", "" };
	struct slice key;

	if (!json_enter(json, JSON_OBJECT))
		return;
	while (json_next_key(json, &key)) {
		if (slice_is(key, "unit"))
			loss.unit = read_text(json, build);
		else if (slice_is(key, "reason"))
			loss.reason = read_text(json, build);
		else if (slice_is(key, "failed"))
			loss.kind = read_amount(json, 1) == 1 ? LOSS_FAILED : LOSS_NOT_RECORDED;
		else
			json_skip(json);
	}
	build_add_loss(build, &loss);
}

static uint32_t read_count(struct json *json, int64_t most)
{
	const int64_t amount = read_amount(json, most);

	return amount != BUILD_UNKNOWN ? (uint32_t)amount : 0;
}

static void read_head_field(struct json *json, struct slice key, struct build *build)
{
	if (slice_is(key, "id"))
		build->id = strtoull(read_text(json, build), NULL, 16);
	else if (slice_is(key, "run"))
		build->run = read_count(json, PT_MAX_RUN);
	else if (slice_is(key, "cores"))
		build->cores = read_count(json, INT32_MAX);
	else if (slice_is(key, "command"))
		build->command = read_text(json, build);
	else if (slice_is(key, "directory"))
		build->directory = read_text(json, build);
	else if (slice_is(key, "started"))
		build->started = read_text(json, build);
	else if (slice_is(key, "commit"))
		build->commit = read_text(json, build);
	else if (slice_is(key, "wall_ns"))
		read_clock(json, &build->whole, &build->whole.elapsed, HAS_ELAPSED);
	else if (!slice_is(key, "losses"))
		read_cost(json, key,
			  (struct costs){ &build->whole, &build->peak, &build->status,
					  &build->unfinished });
	else if (json_enter(json, JSON_ARRAY))
		while (json_next_element(json))
			read_loss(json, build);
}

static void read_heads(struct build_reader *reader)
{
	struct slice key;

	while (json_next_element(reader->json)) {
		if (!json_enter(reader->json, JSON_OBJECT))
			continue;
		RESERVE(reader->builds, reader->capacity, reader->count + 1);
		reader->builds[reader->count++] = build_new();
		while (json_next_key(reader->json, &key))
			read_head_field(reader->json, key, reader->builds[reader->count - 1]);
	}
}

static void read_files(struct build_reader *reader, struct step_files *files)
{
	const char **paths = NULL;
	size_t capacity = 0;

	free((void *)files->paths);
	files->count = 0;
	if (json_enter(reader->json, JSON_ARRAY)) {
		while (json_next_element(reader->json)) {
			RESERVE(paths, capacity, files->count + 1);
			paths[files->count++] = read_text(reader->json, reader->texts);
		}
	}
	files->paths = paths;
}

static enum step_kind kind_named(const char *name)
{
	for (enum step_kind kind = STEP_OTHER; kind < STEP_KIND_COUNT; kind++)
		if (strcmp(name, step_kind_name(kind)) == 0)
			return kind;
	return STEP_OTHER;
}

static void read_step_field(struct build_reader *reader, struct slice key, struct step *step)
{
	struct json *json = reader->json;

	if (slice_is(key, "parent"))
		step->parent = (uint32_t)read_amount(json, INT32_MAX);
	else if (slice_is(key, "program"))
		step->program = read_text(json, reader->texts);
	else if (slice_is(key, "target"))
		step->target = read_text(json, reader->texts);
	else if (slice_is(key, "kind"))
		step->kind = kind_named(read_text(json, reader->texts));
	else if (slice_is(key, "unit"))
		step->unit = label_get(LABEL_UNIT, read_text(json, reader->texts));
	else if (slice_is(key, "command"))
		step->command = read_text(json, reader->texts);
	else if (slice_is(key, "directory"))
		step->directory = read_text(json, reader->texts);
	else if (slice_is(key, "inputs"))
		read_files(reader, &step->inputs);
	else if (slice_is(key, "outputs"))
		read_files(reader, &step->outputs);
	else if (slice_is(key, "start_ns"))
		step->start = read_amount(json, BUILD_MAX_NS);
	else if (slice_is(key, "end_ns"))
		step->end = read_amount(json, BUILD_MAX_NS);
	else if (slice_is(key, "trial"))
		step->trial = read_amount(json, 1) == 1;
	else
		read_cost(json, key,
			  (struct costs){ &step->own, &step->peak, &step->status,
					  &step->unfinished });
}

/* Returns the step's index, or BUILD_UNKNOWN if the arguments describe no step. */
static int64_t read_arguments(struct build_reader *reader, struct step *step)
{
	int64_t index = BUILD_UNKNOWN;
	struct slice key;

	if (!json_enter(reader->json, JSON_OBJECT))
		return index;
	while (json_next_key(reader->json, &key)) {
		if (slice_is(key, "step"))
			index = read_amount(reader->json, INT32_MAX);
		else
			read_step_field(reader, key, step);
	}
	return index;
}

static void read_event(struct build_reader *reader)
{
	struct step step = step_unknown();
	int64_t pid = BUILD_UNKNOWN, index = BUILD_UNKNOWN;
	struct slice key;

	if (!json_enter(reader->json, JSON_OBJECT))
		return;
	while (json_next_key(reader->json, &key)) {
		if (slice_is(key, "pid"))
			pid = read_amount(reader->json, (int64_t)reader->count);
		else if (slice_is(key, "args"))
			index = read_arguments(reader, &step);
		else
			json_skip(reader->json);
	}
	if (index != BUILD_UNKNOWN && json_state(reader->json) == JSON_SOUND) {
		if (pid > 0 && index == reader->builds[pid - 1]->step_count)
			build_put_step(reader->builds[pid - 1], (uint32_t)index, &step);
		else
			reader->misplaced++;
	}
	free((void *)step.inputs.paths);
	free((void *)step.outputs.paths);
}

static bool enter_at(struct json *json, const char *first_key)
{
	struct slice key;

	return json_peek(json) == JSON_OBJECT && json_enter(json, JSON_OBJECT) &&
	       json_next_key(json, &key) && slice_is(key, first_key);
}

static void read_builds(struct build_reader *reader)
{
	struct json *json = reader->json;
	struct slice key;

	read_heads(reader);
	while (json_next_key(json, &key))
		json_skip(json);
	while (json_next_key(json, &key)) {
		if (!slice_is(key, "traceEvents"))
			json_skip(json);
		else if (json_enter(json, JSON_ARRAY))
			while (json_next_element(json) && !parallel_cancelled())
				read_event(reader);
	}
}

static void conclude(struct datafile *datafile, struct build_reader *reader)
{
	struct json *json = reader->json;

	for (size_t i = 0; i < reader->count; i++)
		datafile_add_build(datafile, reader->builds[i]);
	if (json_state(json) != JSON_SOUND)
		datafile_warn(datafile, "byte %" PRIu64 ": %s; the steps after it are left out",
			      json_offset(json), json_problem(json));
	else if (json_peek(json) != JSON_NONE)
		datafile_warn(datafile, "byte %" PRIu64 ": what follows the trace is left out",
			      json_offset(json));
	if (reader->misplaced > 0)
		datafile_warn(datafile, "steps left out as they are not in their order: %zu",
			      reader->misplaced);
}

static void chrome_build_read(struct datafile *datafile, struct input *input)
{
	struct build_reader reader = { .json = json_open(input) };

	json_skip_remarks(reader.json);
	if (enter_at(reader.json, "otherData") && enter_at(reader.json, "ptview_builds") &&
	    json_enter(reader.json, JSON_ARRAY)) {
		reader.texts = build_new();
		read_builds(&reader);
		conclude(datafile, &reader);
		build_free(reader.texts);
	}
	free((void *)reader.builds);
	json_close(reader.json);
}

const struct importer chrome_build_importer = { .read_file = chrome_build_read };
