#include "common/steps/build_chunks.h"

#include <stdlib.h>

#define CHUNK_SIZE (4u << 20) /* after which another begins */
#define MAX_FILES_SIZE (16u << 20)
#define MAX_STATUS 65535

enum {
	FLAG_UNFINISHED = 1 << 0,
	FLAG_TRIAL = 1 << 1,
};

/* 0 stands for BUILD_UNKNOWN and STEP_NONE. */
static void put_optional(struct pt_buffer *payload, int64_t value)
{
	pt_put_varint(payload, value < 0 ? 0 : (uint64_t)value + 1);
}

static void put_cpu(struct pt_buffer *payload, const struct figures *figures)
{
	put_optional(payload, figures->known & HAS_CPU ? figures->cpu : BUILD_UNKNOWN);
	put_optional(payload, figures->known & HAS_SPLIT ? figures->system : BUILD_UNKNOWN);
}

static void flush(struct pt_buffer *buffer, enum pt_tag tag, uint32_t owner,
		  struct pt_buffer *payload)
{
	if (payload->failed)
		alloc_fail();
	if (payload->length > 0)
		pt_put_chunk(buffer, tag, 0, owner, payload->bytes, payload->length);
	pt_buffer_free(payload);
}

void build_chunks_put_head(struct pt_buffer *buffer, uint32_t owner, const struct build *build,
			   uint32_t run)
{
	struct pt_buffer payload = { 0 };

	pt_put_varint(&payload, run);
	pt_put_varint(&payload, build->id);
	pt_put_varint(&payload, build->unfinished ? FLAG_UNFINISHED : 0);
	pt_put_varint(&payload, (uint64_t)build->whole.elapsed);
	put_cpu(&payload, &build->whole);
	put_optional(&payload, build->peak);
	put_optional(&payload, build->status);
	pt_put_varint(&payload, build->cores);
	pt_put_string(&payload, build->command);
	pt_put_string(&payload, build->directory);
	pt_put_string(&payload, build->started);
	pt_put_string(&payload, build->commit);
	flush(buffer, PT_TAG_BUILD, owner, &payload);
}

/* Keeps as many as a chunk has room for. */
static void put_files(struct pt_buffer *payload, struct step_files files)
{
	uint32_t count = 0;

	for (size_t size = 0; count < files.count && size < MAX_FILES_SIZE; count++)
		size += strlen(files.paths[count]) + 1;
	pt_put_varint(payload, count);
	for (uint32_t i = 0; i < count; i++)
		pt_put_string(payload, files.paths[i]);
}

static void put_step(struct pt_buffer *payload, const struct step *step, uint32_t index)
{
	pt_put_varint(payload, index);
	pt_put_varint(payload, step->parent != STEP_NONE ? index - step->parent : 0);
	pt_put_varint(payload, step->kind);
	pt_put_varint(payload,
		      (step->unfinished ? FLAG_UNFINISHED : 0) | (step->trial ? FLAG_TRIAL : 0));
	pt_put_varint(payload, (uint64_t)step->start);
	pt_put_varint(payload, (uint64_t)(step->end - step->start));
	put_cpu(payload, &step->own);
	put_optional(payload, step->peak);
	put_optional(payload, step->status);
	pt_put_string(payload, step->program);
	pt_put_string(payload, step->target);
	pt_put_string(payload, step->unit != LABEL_NONE ? label_name(step->unit) : "");
	pt_put_string(payload, step->directory);
	pt_put_string(payload, step->command);
	put_files(payload, step->inputs);
	put_files(payload, step->outputs);
}

void build_chunks_put_steps(struct pt_buffer *buffer, uint32_t owner, const struct build *build,
			    const uint32_t *indexes, uint32_t count)
{
	struct pt_buffer payload = { 0 };

	for (uint32_t i = 0; i < count; i++) {
		const uint32_t index = indexes != NULL ? indexes[i] : i;

		put_step(&payload, &build->steps[index], index);
		if (payload.length > CHUNK_SIZE)
			flush(buffer, PT_TAG_STEPS, owner, &payload);
	}
	flush(buffer, PT_TAG_STEPS, owner, &payload);
}

void build_chunks_put(struct pt_buffer *buffer, uint32_t owner, const struct build *build,
		      uint32_t run)
{
	struct pt_buffer payload = { 0 };

	build_chunks_put_head(buffer, owner, build, run);
	for (uint32_t i = 0; i < build->loss_count; i++) {
		pt_put_varint(&payload, build->losses[i].kind);
		pt_put_string(&payload, build->losses[i].unit);
		pt_put_string(&payload, build->losses[i].reason);
		if (payload.length > CHUNK_SIZE)
			flush(buffer, PT_TAG_BUILD_LOSSES, owner, &payload);
	}
	flush(buffer, PT_TAG_BUILD_LOSSES, owner, &payload);
	build_chunks_put_steps(buffer, owner, build, NULL, build->step_count);
}

static int64_t get_at_most(struct pt_cursor *payload, int64_t most)
{
	const uint64_t value = pt_get_varint(payload);

	if (value <= (uint64_t)most)
		return (int64_t)value;
	*payload = (struct pt_cursor){ payload->end, payload->end, true };
	return 0;
}

static int64_t get_optional(struct pt_cursor *payload, int64_t most)
{
	return get_at_most(payload, most + 1) - 1;
}

static const char *get_text(struct build *build, struct pt_cursor *payload)
{
	const struct pt_string text = pt_get_string(payload);

	return text.length > 0 ? build_text(build, (struct slice){ text.bytes, text.length }) : "";
}

static struct figures get_cpu(struct pt_cursor *payload)
{
	const int64_t cpu = get_optional(payload, BUILD_MAX_NS);
	const int64_t system = get_optional(payload, cpu);
	struct figures figures = figures_measured(HAS_ELAPSED | (cpu >= 0 ? HAS_CPU : 0) |
						  (system >= 0 ? HAS_SPLIT : 0));

	if (cpu >= 0)
		figures.cpu = cpu;
	if (system >= 0) {
		figures.system = system;
		figures.user = cpu - system;
	}
	return figures;
}

static void read_head(struct build *build, struct pt_cursor *payload)
{
	struct build head = *build;

	head.run = (uint32_t)get_at_most(payload, PT_MAX_RUN);
	head.id = pt_get_varint(payload);
	head.unfinished = pt_get_varint(payload) & FLAG_UNFINISHED;

	const int64_t wall = get_at_most(payload, BUILD_MAX_NS);

	head.whole = get_cpu(payload);
	head.whole.elapsed = wall;
	head.peak = get_optional(payload, BUILD_MAX_NS);
	head.status = (int32_t)get_optional(payload, MAX_STATUS);
	head.cores = (uint32_t)get_at_most(payload, UINT32_MAX);
	head.command = get_text(build, payload);
	head.directory = get_text(build, payload);
	head.started = get_text(build, payload);
	head.commit = get_text(build, payload);
	if (!payload->failed)
		*build = head;
}

/* The caller frees the array. */
static struct step_files get_files(struct build *build, struct pt_cursor *payload)
{
	const uint32_t count = (uint32_t)get_at_most(payload, payload->end - payload->at);
	const char **paths = count > 0 ? xcalloc(count, sizeof(*paths)) : NULL;

	for (uint32_t i = 0; i < count; i++)
		paths[i] = get_text(build, payload);
	return (struct step_files){ paths, count };
}

static void read_step(struct build *build, struct pt_cursor *payload)
{
	const uint32_t index = (uint32_t)get_at_most(payload, build->step_count);
	const uint32_t back = (uint32_t)get_at_most(payload, index);
	const uint64_t kind = pt_get_varint(payload);
	const uint64_t flags = pt_get_varint(payload);
	struct step step = { .parent = back > 0 ? index - back : STEP_NONE,
			     .kind = kind < STEP_KIND_COUNT ? (enum step_kind)kind : STEP_OTHER,
			     .unfinished = flags & FLAG_UNFINISHED,
			     .trial = flags & FLAG_TRIAL };

	step.start = get_at_most(payload, BUILD_MAX_NS);
	step.end = step.start + get_at_most(payload, BUILD_MAX_NS - step.start);
	step.own = get_cpu(payload);
	step.peak = get_optional(payload, BUILD_MAX_NS);
	step.status = (int32_t)get_optional(payload, MAX_STATUS);
	step.program = get_text(build, payload);
	step.target = get_text(build, payload);

	const char *unit = get_text(build, payload);

	step.unit = *unit != '\0' ? label_get(LABEL_UNIT, unit) : LABEL_NONE;
	step.directory = get_text(build, payload);
	step.command = get_text(build, payload);
	step.inputs = get_files(build, payload);
	step.outputs = get_files(build, payload);
	if (!payload->failed)
		build_put_step(build, index, &step);
	free((void *)step.inputs.paths);
	free((void *)step.outputs.paths);
}

/* A kind from a later release still means that the unit cannot be relied on. */
static void read_loss(struct build *build, struct pt_cursor *payload)
{
	struct build_loss loss = { .kind = pt_get_varint(payload) == LOSS_FAILED
						   ? LOSS_FAILED
						   : LOSS_NOT_RECORDED };

	loss.unit = get_text(build, payload);
	loss.reason = get_text(build, payload);
	if (!payload->failed)
		build_add_loss(build, &loss);
}

void build_chunks_read(struct build *build, uint8_t tag, struct pt_cursor *payload)
{
	if (tag == PT_TAG_BUILD)
		read_head(build, payload);
	while (tag == PT_TAG_STEPS && pt_more(payload))
		read_step(build, payload);
	while (tag == PT_TAG_BUILD_LOSSES && pt_more(payload))
		read_loss(build, payload);
}
