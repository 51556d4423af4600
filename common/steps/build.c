#include "common/steps/build.h"

#include <stdlib.h>
#include <string.h>

#include "common/steps/critical_path.h"
#include "common/steps/schedule.h"

struct build_storage {
	struct strings texts;
	struct map texts_by_hash, steps_by_name;
	size_t step_capacity, loss_capacity;
};

struct build *build_new(void)
{
	struct build *build = xmalloc(sizeof(*build));

	*build = (struct build){ .command = "",
				 .directory = "",
				 .started = "",
				 .commit = "",
				 .status = BUILD_UNKNOWN,
				 .peak = BUILD_UNKNOWN,
				 .whole = figures_measured(HAS_ELAPSED),
				 .storage = xcalloc(1, sizeof(*build->storage)) };
	return build;
}

static void free_files(const struct step *step)
{
	free((void *)step->inputs.paths);
	free((void *)step->outputs.paths);
}

void build_free(struct build *build)
{
	if (build == NULL)
		return;
	for (uint32_t i = 0; i < build->step_count; i++)
		free_files(&build->steps[i]);
	strings_free(&build->storage->texts);
	map_free(&build->storage->texts_by_hash);
	map_free(&build->storage->steps_by_name);
	free(build->storage);
	free(build->steps);
	free(build->losses);
	free(build->stretches);
	free(build->lane_starts);
	free(build);
}

const char *build_text(struct build *build, struct slice text)
{
	struct strings *texts = &build->storage->texts;
	const size_t length = strnlen(text.text, text.length);

	for (uint64_t key = hash_bytes(text.text, length, 0);; key++) {
		const uint32_t index =
			map_get_or_put(&build->storage->texts_by_hash, key, (uint32_t)texts->count);

		if (index == texts->count)
			strings_take(texts, xstrndup(text.text, length));
		if (strncmp(texts->items[index], text.text, length) == 0 &&
		    texts->items[index][length] == '\0')
			return texts->items[index];
	}
}

static const char *copy_text(struct build *build, const char *text)
{
	return build_text(build, slice_of(text));
}

static struct step_files copy_files(struct build *build, struct step_files files)
{
	const char **paths = files.count > 0 ? xcalloc(files.count, sizeof(*paths)) : NULL;

	for (uint32_t i = 0; i < files.count; i++)
		paths[i] = copy_text(build, files.paths[i]);
	return (struct step_files){ paths, files.count };
}

struct step step_unknown(void)
{
	return (struct step){ .program = "",
			      .target = "",
			      .command = "",
			      .directory = "",
			      .parent = STEP_NONE,
			      .own = figures_measured(0),
			      .peak = BUILD_UNKNOWN,
			      .status = BUILD_UNKNOWN };
}

static label_id name_of(const struct step *step)
{
	const bool both = *step->program != '\0' && *step->target != '\0';
	char *text = xasprintf("%s%s%s", step->program, both ? " " : "", step->target);
	const label_id name = label_get(LABEL_STEP, *text != '\0' ? text : "[no name]");

	free(text);
	return name;
}

static int64_t within(int64_t time, int64_t earliest)
{
	return time < earliest ? earliest : time > BUILD_MAX_NS ? BUILD_MAX_NS : time;
}

void build_put_step(struct build *build, uint32_t index, const struct step *step)
{
	struct step copy = *step;

	copy.program = copy_text(build, step->program);
	copy.target = copy_text(build, step->target);
	copy.command = copy_text(build, step->command);
	copy.directory = copy_text(build, step->directory);
	copy.inputs = copy_files(build, step->inputs);
	copy.outputs = copy_files(build, step->outputs);
	copy.name = name_of(step);
	copy.parent = step->parent < index ? step->parent : STEP_NONE;
	copy.start = within(step->start, 0);
	copy.end = within(step->end, copy.start);
	if (index < build->step_count)
		free_files(&build->steps[index]);
	else
		index = build->step_count++;
	RESERVE(build->steps, build->storage->step_capacity, build->step_count);
	build->steps[index] = copy;
}

void build_add_loss(struct build *build, const struct build_loss *loss)
{
	RESERVE(build->losses, build->storage->loss_capacity, build->loss_count + 1);
	build->losses[build->loss_count++] =
		(struct build_loss){ loss->kind, copy_text(build, loss->unit),
				     copy_text(build, loss->reason) };
}

static void settle_wall_time(struct build *build)
{
	int64_t wall = within(build->whole.elapsed, 0);

	for (uint32_t i = 0; i < build->step_count; i++)
		wall = within(build->steps[i].end, wall);
	for (uint32_t i = 0; i < build->step_count; i++)
		if (build->steps[i].unfinished)
			build->steps[i].end = wall;
	build->whole.elapsed = wall;
	build->whole.known |= HAS_ELAPSED;
	build->whole.missing &= (uint8_t)~HAS_ELAPSED;
}

/* The CPU time of a step that lacks it lies in the rest, as the build's own figure holds it. */
static void settle_rest(struct build *build, int64_t idle)
{
	struct figures *rest = &build->rest;

	*rest = build->whole;
	rest->elapsed = idle;
	/* With no figure for the whole there is no rest to speak of, known or unknown. */
	rest->missing = 0;
	for (uint32_t i = 0; i < build->step_count; i++) {
		const struct step *step = &build->steps[i];

		if (rest->known & HAS_CPU)
			rest->cpu = saturating_subtract(rest->cpu, step->own.cpu);
		if (rest->known & HAS_SPLIT) {
			rest->user = saturating_subtract(rest->user, step->own.user);
			rest->system = saturating_subtract(rest->system, step->own.system);
		}
	}
}

void build_finish(struct build *build)
{
	struct map *by_name = &build->storage->steps_by_name;

	settle_wall_time(build);
	settle_rest(build, schedule_steps(build));
	critical_path_mark(build);
	map_clear(by_name);
	for (uint32_t i = 0; i < build->step_count; i++)
		if (build->steps[i].critical)
			map_put(by_name, build->steps[i].name, i);
		else
			map_get_or_put(by_name, build->steps[i].name, i);
}

bool build_is_from_log(const struct build *build)
{
	return strcmp(build->command, BUILD_NINJA_LOG) == 0;
}

const struct step *build_find_step(const struct build *build, label_id name)
{
	const uint32_t index = map_get(&build->storage->steps_by_name, name);

	return index != MAP_MISSING ? &build->steps[index] : NULL;
}

const char *step_kind_name(enum step_kind kind)
{
	static const char *const names[STEP_KIND_COUNT] = {
		[STEP_OTHER] = "other", [STEP_COMPILE] = "compile", [STEP_ASSEMBLE] = "assemble",
		[STEP_LINK] = "link",	[STEP_ARCHIVE] = "archive",
	};

	return names[kind];
}
