#include "recorder/gcc/position.h"

phases phase;

static place root;
static place *current;
static row *current_function;

place *place_new(place *parent, ptrec_timer timer, bool per_function)
{
	place *made = XCNEW(place);

	made->parent = parent;
	made->anchor = per_function ? parent->anchor : made;
	made->depth = parent->depth + 1;
	made->timer = timer;
	return made;
}

place *place_new_header(place *parent, ptrec_subject *header)
{
	place *made = place_new(parent, 0, false);

	made->header.subject = header;
	return made;
}

place *place_now()
{
	return current;
}

row *place_function()
{
	return current_function;
}

static void enter_row(row *subject_row)
{
	if (subject_row->entered)
		ptrec_subject_resume(subject_row->subject);
	else
		ptrec_subject_enter(subject_row->subject);
	subject_row->entered = true;
}

static void go_up()
{
	if (current->timer != 0)
		ptrec_stop(current->timer);
	else
		ptrec_subject_leave(current->header.subject);
	current = current->parent;
}

static void walk_to(place *target)
{
	while (current->depth >= target->depth && current != target)
		go_up();
	if (current == target)
		return;
	walk_to(target->parent);
	if (target->timer != 0)
		ptrec_start(target->timer);
	else
		enter_row(&target->header);
	current = target;
}

void place_move(place *target, row *function)
{
	if (target->anchor != current->anchor || function != current_function) {
		walk_to(current->anchor);
		if (current_function != nullptr)
			ptrec_subject_leave(current_function->subject);
		walk_to(target->anchor);
		if (function != nullptr)
			enter_row(function);
		current_function = function;
	}
	walk_to(target);
}

void place_restart(place *target, row *function)
{
	/* From one pass of a function to the next: nearly every event of a compile. */
	if (target->parent == current->parent && target->anchor == current->anchor &&
	    function == current_function && (target != target->anchor || function == nullptr)) {
		ptrec_switch(current->timer, target->timer);
		current = target;
		return;
	}
	place_move(target, function);
}

static place *new_phase(const char *name)
{
	return place_new(&root, ptrec_timer_get("phase", name), false);
}

void place_begin(const char *front_end)
{
	current = root.anchor = &root;
	phase.parse = new_phase(front_end);
	phase.lower = new_phase("lower");
	phase.gimplify = place_new(phase.lower, ptrec_timer_get("gimple", "gimplify"), true);
	phase.ipa = new_phase("ipa");
	phase.backend = new_phase("backend");
	phase.finish = new_phase("finish");
	place_move(phase.parse, nullptr);
}

void place_end()
{
	place_move(&root, nullptr);
}
