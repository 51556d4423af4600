#include "recorder/gcc/output.h"

#include <debug.h>
#include <target.h>

#include "recorder/gcc/base/position.h"
#include "recorder/gcc/base/timevars.h"
#include "recorder/gcc/declarations.h"
#include "recorder/gcc/functions.h"

static position *variables_position, *early_debug_position;

static gcc_debug_hooks own_debug_hooks;
static const gcc_debug_hooks *gcc_debug;
static void (*gcc_code_end)();

/* A static variable in a function is the function's, and a virtual table is its class's. */
static subject *owner_of(tree variable)
{
	if (tree function = decl_function_context(variable))
		return functions_subject(function);
	if (DECL_VIRTUAL_P(variable) && DECL_CONTEXT(variable) != NULL_TREE)
		return declarations_subject(DECL_CONTEXT(variable));
	return DECL_ARTIFICIAL(variable) || DECL_NAME(variable) == NULL_TREE
		       ? nullptr
		       : declarations_subject(variable);
}

/*
 * GCC calls this after it has written a variable, even without -g, and calls nothing before. So
 * the variable gets the time since the last event.
 */
static void late_global_decl(tree declaration)
{
	if (position_now() != phase.backend || position_subject() != nullptr ||
	    !VAR_P(declaration) || !TREE_ASM_WRITTEN(declaration)) {
		gcc_debug->late_global_decl(declaration);
		return;
	}
	timevars_hide();
	position_move(variables_position, owner_of(declaration));
	gcc_debug->late_global_decl(declaration);

	const timevars_event event;

	position_move(phase.backend, nullptr);
}

/* After lowering, GCC describes each function that is still needed. */
static void early_global_decl(tree declaration)
{
	if (position_now() != phase.lower || position_subject() != nullptr ||
	    TREE_CODE(declaration) != FUNCTION_DECL) {
		gcc_debug->early_global_decl(declaration);
		return;
	}
	{
		const timevars_event event;

		position_move(early_debug_position, functions_subject(declaration));
	}
	gcc_debug->early_global_decl(declaration);

	const timevars_event event;

	position_move(phase.lower, nullptr);
}

static void code_end()
{
	{
		const timevars_event event;

		position_move(phase.finish, nullptr);
	}
	gcc_code_end();
}

void output_begin()
{
	variables_position =
		position_new(phase.backend, ptrec_timer_get("phase", "variables"), true);
	early_debug_position =
		position_new(phase.lower, ptrec_timer_get("phase", "debug information"), true);
	gcc_debug = debug_hooks;
	own_debug_hooks = *debug_hooks;
	own_debug_hooks.late_global_decl = late_global_decl;
	if (debug_info_level > DINFO_LEVEL_NONE)
		own_debug_hooks.early_global_decl = early_global_decl;
	debug_hooks = &own_debug_hooks;
	gcc_code_end = targetm.asm_out.code_end;
	targetm.asm_out.code_end = code_end;
}
