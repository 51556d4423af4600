#include "tui/record/losses.h"

#include <stdlib.h>

#include "common/base/string_table.h"
#include "tui/record/base/source_names.h"
#include "tui/record/process.h"

/* Losses that wait to be named, as units are, all together. */
struct loss_list {
	struct strings paths, reasons;
	enum loss_kind *kinds;
	size_t capacity;
};

struct loss_search {
	struct watched_set *set;
	const struct untouched_list *notes;
	const char *last_resort;
	struct map notes_by_pid;
	bool *note_used;
	struct string_table accounted; /* the paths of the units and of the losses so far */
	struct loss_list found;
};

static void mark_trials(struct watched_set *set)
{
	for (uint32_t i = 0; i < set->build->step_count; i++) {
		struct step *step = &set->build->steps[i];
		const struct watched *process = &set->items[i];
		const char *file = process->role != TOOL_UNKNOWN ? process->source : NULL;

		/* A link that may run lto1 is known by its objects. */
		if (file == NULL && step->inputs.count > 0 &&
		    ends_with(step->inputs.paths[0], ".o"))
			file = step->inputs.paths[0];
		step->trial =
			step->unit == LABEL_NONE &&
			((step->parent != STEP_NONE && set->build->steps[step->parent].trial) ||
			 (file != NULL && source_names_was_probe(step->directory, file)));
	}
}

static char *describe_failure(int32_t status)
{
	if (status <= PROCESS_SIGNALLED || status >= PROCESS_SIGNALLED + NSIG)
		return xasprintf("the compiler exited with status %d", (int)status);
	return xasprintf("the compiler died of signal %d (%s)", (int)status - PROCESS_SIGNALLED,
			 strsignal(status - PROCESS_SIGNALLED));
}

static void check_unit(struct build *build, const struct compile *compile)
{
	const struct step *step = &build->steps[compile->step];
	const char *own_word = unit_meta(compile->unit, PT_META_FAILED);
	const bool died = compiles_died(build, compile);
	char *reason = NULL;

	if (step->status > 0 && (compile->alone || died))
		reason = describe_failure(step->status);
	else if (own_word != NULL)
		reason = xstrdup(own_word);
	else if (died)
		reason = xstrdup("the compiler died");
	if (reason != NULL)
		build_add_loss(build, &(struct build_loss){ LOSS_FAILED, compile->name, reason });
	free(reason);
}

/* Takes over `reason`. */
static void add_loss(struct loss_search *search, enum loss_kind kind, const char *path,
		     char *reason)
{
	struct loss_list *found = &search->found;

	RESERVE(found->kinds, found->capacity, found->paths.count + 1);
	found->kinds[found->paths.count] = kind;
	strings_take(&found->paths, xstrdup(path));
	strings_take(&found->reasons, reason);
	string_table_add(&search->accounted, slice_of(path));
}

static char *path_of(const char *directory, const char *source)
{
	if (source == NULL || *source == '\0')
		return xstrdup("[unknown source]");
	return *directory != '\0' ? source_names_absolute(directory, source) : xstrdup(source);
}

static const char *reason_for(struct loss_search *search, const struct watched *process)
{
	const uint32_t note = map_get(&search->notes_by_pid, (uint64_t)process->pid);

	if (note == MAP_MISSING)
		return process->obstacle;
	search->note_used[note] = true;
	return search->notes->items[note].reason;
}

static bool is_accounted(const struct loss_search *search, const char *path)
{
	return string_table_find(&search->accounted, slice_of(path)) != MAP_MISSING;
}

/* As when the plugin is built for a new GCC, or the hook asks Clang's driver for its jobs. */
static bool serves_a_compiler(const struct watched_set *set, uint32_t index)
{
	while ((index = set->build->steps[index].parent) != STEP_NONE)
		if (set->items[index].role == TOOL_GCC_COMPILER ||
		    set->items[index].role == TOOL_CLANG_COMPILER)
			return true;
	return false;
}

/* A driver stands for its compiler only where nothing else tells of the source. */
static void check_step(struct loss_search *search, uint32_t index, bool drivers)
{
	const struct step *step = &search->set->build->steps[index];
	const struct watched *process = &search->set->items[index];

	if (process->role == TOOL_UNKNOWN || process->has_compiler || step->trial ||
	    step->unit != LABEL_NONE || (process->role == TOOL_DRIVER) != drivers ||
	    serves_a_compiler(search->set, index))
		return;

	const char *reason = reason_for(search, process);
	char *path = path_of(step->directory, process->source);

	if (!drivers || !is_accounted(search, path)) {
		if (step->status > 0)
			add_loss(search, LOSS_FAILED, path, describe_failure(step->status));
		if (step->status <= 0 || reason != NULL)
			add_loss(search, LOSS_NOT_RECORDED, path,
				 xstrdup(reason != NULL ? reason : search->last_resort));
	}
	free(path);
}

static void check_link(struct loss_search *search, uint32_t index)
{
	const struct step *step = &search->set->build->steps[index];
	const struct watched *process = &search->set->items[index];

	if (!process->is_lld || process->obstacle == NULL || step->trial ||
	    step->unit != LABEL_NONE)
		return;

	char *path = path_of(step->directory,
			     step->outputs.count > 0 ? step->outputs.paths[0] : "a.out");

	add_loss(search, LOSS_NOT_RECORDED, path, xstrdup(reason_for(search, process)));
	free(path);
}

/* For a compile that was too short to see. A note with no pid may be of one that was seen. */
static void check_note(struct loss_search *search, const struct untouched *note)
{
	char *path = path_of(note->directory, note->source);

	if (!source_names_was_probe(note->directory, note->source) &&
	    (note->pid != 0 || !is_accounted(search, path)))
		add_loss(search, LOSS_NOT_RECORDED, path, xstrdup(note->reason));
	free(path);
}

static void store_losses(struct build *build, const struct loss_list *found)
{
	const char **names = xcalloc(found->paths.count, sizeof(*names));

	source_names_shorten(build->directory, found->paths.items, found->paths.count, names);
	for (size_t i = 0; i < found->paths.count; i++)
		build_add_loss(build, &(struct build_loss){ found->kinds[i], names[i],
							    found->reasons.items[i] });
	free(names);
}

void losses_find(struct watched_set *set, const struct compile *compiles, size_t count,
		 const struct untouched_list *notes, const char *last_resort)
{
	struct loss_search search = { .set = set,
				      .notes = notes,
				      .last_resort = last_resort,
				      .note_used = xcalloc(notes->count, sizeof(bool)) };

	mark_trials(set);
	for (size_t i = 0; i < count; i++) {
		check_unit(set->build, &compiles[i]);
		if (compiles[i].path != NULL)
			string_table_add(&search.accounted, slice_of(compiles[i].path));
	}
	for (uint32_t i = 0; i < notes->count; i++)
		map_put(&search.notes_by_pid, (uint64_t)notes->items[i].pid, i);
	for (uint32_t i = 0; i < set->build->step_count; i++) {
		check_step(&search, i, false);
		check_link(&search, i);
	}
	for (size_t i = 0; i < notes->count; i++)
		if (!search.note_used[i])
			check_note(&search, &notes->items[i]);
	for (uint32_t i = 0; i < set->build->step_count; i++)
		check_step(&search, i, true);
	store_losses(set->build, &search.found);
	strings_free(&search.found.paths);
	strings_free(&search.found.reasons);
	free(search.found.kinds);
	string_table_free(&search.accounted);
	map_free(&search.notes_by_pid);
	free(search.note_used);
}
