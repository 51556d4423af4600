#include "recorder/gcc/base/position.h"

#include "recorder/gcc/base/frames.h"

phase_positions phase;

static position root;
static position *current;
static subject *current_inner;

position *position_new(position *parent, ptrec_timer timer, bool per_function)
{
	position *made = XCNEW(position);

	made->parent = parent;
	made->phase = parent == &root ? made : parent->phase;
	made->anchor = per_function ? parent->anchor : made;
	made->depth = parent->depth + 1;
	made->timer = timer;
	return made;
}

position *position_new_header(position *parent, ptrec_subject *header)
{
	position *made = position_new(parent, 0, false);

	made->header.handle = header;
	return made;
}

position *position_now()
{
	return current;
}

subject *position_subject()
{
	return current_inner;
}

static void go_up()
{
	if (current->timer != 0)
		ptrec_stop_at_mark(current->timer);
	else
		subject_leave(&current->header);
	current = current->parent;
}

static void walk_to(position *target)
{
	while (current->depth >= target->depth && current != target)
		go_up();
	if (current == target)
		return;
	walk_to(target->parent);
	if (target->timer != 0)
		ptrec_start_at_mark(target->timer);
	else
		subject_enter(&target->header);
	current = target;
}

void position_move(position *target, subject *inner)
{
	if (target == current && inner == current_inner)
		return;
	if (target->phase != phase.parse)
		frames_pop_to(0);
	frames_suspend();
	if (target->anchor != current->anchor || inner != current_inner) {
		walk_to(current->anchor);
		if (current_inner != nullptr)
			subject_leave(current_inner);
		walk_to(target->anchor);
		if (inner != nullptr)
			subject_enter(inner);
		current_inner = inner;
	}
	walk_to(target);
	frames_resume();
}

void position_restart(position *target, subject *inner)
{
	/* From one pass of a function to the next: nearly every event of a compile. */
	if (target->parent == current->parent && target->anchor == current->anchor &&
	    inner == current_inner && (target != target->anchor || inner == nullptr)) {
		ptrec_stop_at_mark(current->timer);
		ptrec_start_at_mark(target->timer);
		current = target;
		return;
	}
	position_move(target, inner);
}

static position *new_phase(const char *name)
{
	return position_new(&root, ptrec_timer_get("phase", name), false);
}

void position_begin(const char *front_end)
{
	current = root.anchor = &root;
	phase.parse = new_phase(front_end);
	phase.lower = new_phase("lower");
	phase.gimplify = position_new(phase.lower, ptrec_timer_get("gimple", "gimplify"), true);
	phase.ipa = new_phase("ipa");
	phase.backend = new_phase("backend");
	phase.finish = new_phase("finish");
	ptrec_mark();
	position_move(phase.parse, nullptr);
}

void position_end()
{
	position_move(&root, nullptr);
}
