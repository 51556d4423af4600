#include "recorder/gcc/position.h"

phase_positions phase;

static position root;
static position *current;
static subject *current_function;

position *position_new(position *parent, ptrec_timer timer, bool per_function)
{
	position *made = XCNEW(position);

	made->parent = parent;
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

subject *position_function()
{
	return current_function;
}

static void enter_subject(subject *entering)
{
	if (entering->entered)
		ptrec_subject_resume(entering->handle);
	else
		ptrec_subject_enter(entering->handle);
	entering->entered = true;
}

static void go_up()
{
	if (current->timer != 0)
		ptrec_stop(current->timer);
	else
		ptrec_subject_leave(current->header.handle);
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
		ptrec_start(target->timer);
	else
		enter_subject(&target->header);
	current = target;
}

void position_move(position *target, subject *function)
{
	if (target->anchor != current->anchor || function != current_function) {
		walk_to(current->anchor);
		if (current_function != nullptr)
			ptrec_subject_leave(current_function->handle);
		walk_to(target->anchor);
		if (function != nullptr)
			enter_subject(function);
		current_function = function;
	}
	walk_to(target);
}

void position_restart(position *target, subject *function)
{
	/* From one pass of a function to the next: nearly every event of a compile. */
	if (target->parent == current->parent && target->anchor == current->anchor &&
	    function == current_function && (target != target->anchor || function == nullptr)) {
		ptrec_switch(current->timer, target->timer);
		current = target;
		return;
	}
	position_move(target, function);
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
	position_move(phase.parse, nullptr);
}

void position_end()
{
	position_move(&root, nullptr);
}
