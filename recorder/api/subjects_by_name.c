/* The public calls that begin and end a subject by its name. */
#include "recorder/api/subjects.h"
#include "recorder/base/host_string.h"
#include "recorder/base/loss.h"
#include "recorder/thread/call_tree.h"
#include "recorder/thread/subject_cache.h"
#include "recorder/thread/thread.h"
#include "recorder/write/pending_names.h"

#define NEXT_NUMBER UINT64_MAX

static void begin(enum pt_kind kind, const char *name, uint64_t number, enum moment moment)
{
	struct thread *thread = thread_enter();

	if (thread == NULL)
		return;

	const size_t length = host_string_measure(&name);
	const uint32_t label = subjects_look_up(thread, &thread->subjects, kind, name, length);

	if (kind == PT_FUNCTION && number == NEXT_NUMBER)
		number = subjects_next_number();
	if (label != 0 &&
	    subjects_push(thread, subjects_apply_focus(label, name, number), 1, moment)) {
		host_string_copy_title(thread->function.name, name, length);
		thread->function.number = number;
	}
	thread_leave(thread);
}

static void end(enum pt_kind kind, enum moment moment)
{
	struct thread *thread = thread_enter();

	if (thread != NULL)
		subjects_pop(thread, LIVE_KIND_MASK, live_label(kind, 0), moment);
}

void ptrec_function_begin(const char *name)
{
	begin(PT_FUNCTION, name, NEXT_NUMBER, MOMENT_NOW);
}

void ptrec_function_begin_numbered(const char *name, uint64_t number)
{
	begin(PT_FUNCTION, name, number, MOMENT_NOW);
}

void ptrec_function_end(void)
{
	end(PT_FUNCTION, MOMENT_NOW);
}

void ptrec_header_begin(const char *name)
{
	begin(PT_HEADER, name, 0, MOMENT_NOW);
}

void ptrec_header_end(void)
{
	end(PT_HEADER, MOMENT_NOW);
}

void ptrec_template_begin(const char *name)
{
	begin(PT_TEMPLATE, name, 0, MOMENT_NOW);
}

void ptrec_template_end(void)
{
	end(PT_TEMPLATE, MOMENT_NOW);
}

void ptrec_declaration_begin(const char *name)
{
	begin(PT_DECLARATION, name, 0, MOMENT_NOW);
}

void ptrec_declaration_end(void)
{
	end(PT_DECLARATION, MOMENT_NOW);
}

void ptrec_begin_at_mark(enum ptrec_kind kind, const char *name)
{
	enum pt_kind converted;

	if (ptrec_is_on() && subjects_convert_kind(kind, &converted))
		begin(converted, name, NEXT_NUMBER, MOMENT_MARK);
}

void ptrec_end_at_mark(enum ptrec_kind kind)
{
	enum pt_kind converted;

	if (ptrec_is_on() && subjects_convert_kind(kind, &converted))
		end(converted, MOMENT_MARK);
}

/* The subject just begun has turned out to be another one of the same name. */
static void relabel(struct thread *thread, uint32_t label)
{
	const struct live_node *top = call_tree_top(thread);

	if (live_kind(label) == PT_FUNCTION &&
	    !(thread->region->nodes[top->parent].flags & LIVE_IN_FUNCTION))
		thread->function.id = label & LIVE_ID_MASK;
	call_tree_relabel_top(thread, label | (top->label & LIVE_UNFOCUSED));
}

/* One name in two places gets two labels, so that two static functions stay apart. */
static void locate_last(struct thread *thread, struct pt_attribute location)
{
	struct subject_cache *cache = &thread->subjects;
	const uint32_t begun = cache->last->label;

	if (!subject_cache_find_namesake(cache, &location)) {
		if (!thread_hold(thread))
			return;

		const struct cached_subject *last = cache->last;

		if (last->location.key != 0) {
			const uint32_t label = pending_names_add_subject(live_kind(begun),
									 last->name, last->length);

			if ((label & LIVE_ID_MASK) == 0)
				return;
			subject_cache_add(cache, label, last->name, last->length);
		}
		if (cache->last == NULL) {
			loss_count(LOSS_NO_MEMORY, 1);
			return;
		}
		location.subject = cache->last->label & LIVE_ID_MASK;
		cache->last->location = location;
		pending_names_add_attribute(location);
	}
	if (cache->last->label != begun)
		relabel(thread, cache->last->label);
}

void ptrec_locate(const char *file, unsigned line, unsigned flags)
{
	struct thread *thread = thread_enter();
	struct pt_attribute location;

	if (thread == NULL)
		return;
	/* After a begin that was skipped, and counted, there is nothing to locate. */
	if (thread->skipped.count == 0 && subjects_check_location(file, flags) &&
	    subjects_make_location(thread, file, line, flags, &location)) {
		const struct cached_subject *last = thread->subjects.last;

		if (last != NULL && last->label == (call_tree_top(thread)->label & ~LIVE_UNFOCUSED))
			locate_last(thread, location);
		else
			loss_count(LOSS_IDLE_LOCATE, 1);
	}
	thread_leave(thread);
}
