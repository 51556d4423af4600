#include "recorder/gcc/parse.h"

#include <target.h>

#include "recorder/gcc/base/cxx.h"
#include "recorder/gcc/base/frames.h"
#include "recorder/gcc/base/timevars.h"
#include "recorder/gcc/declarations.h"
#include "recorder/gcc/functions.h"
#include "recorder/gcc/preprocessor.h"
#include "recorder/gcc/templates.h"

/* The declaration that the parser is in is the first of these that is not null. */
static subject *open_variable, *open_assertion, *open_definition;
static const_tree variable_name, defined_entity; /* only ever compared */
static bool past_source;

static void (*gcc_parse_file)();
static void (*gcc_insert_attributes)(tree, tree *);

bool parse_is_running()
{
	return position_now()->phase == phase.parse;
}

static bool is_at_file_scope()
{
	return current_function_decl == NULL_TREE && cxx_instantiation() == nullptr &&
	       cxx_class_being_defined() == NULL_TREE;
}

static void update_position()
{
	subject *declaration = open_variable != nullptr	   ? open_variable
			       : open_assertion != nullptr ? open_assertion
							   : open_definition;

	timevars_hide();
	if (past_source)
		position_move(phase.parse, nullptr);
	else
		position_move(preprocessor_stretch().file, declaration);
}

static void on_stretch()
{
	const stretch &now = preprocessor_stretch();

	open_assertion = now.is_assertion && is_at_file_scope() ? declarations_assertion(now.start)
								: nullptr;
	update_position();
}

static tree enum_being_defined()
{
	static tree open; /* GCC keeps it alive while it is open */

	if (!frames.is_empty())
		return NULL_TREE;
	if (preprocessor_stretch().file != phase.parse || !timevars_in_enum())
		open = NULL_TREE;
	else if (open == NULL_TREE)
		open = cxx_enum_being_defined();
	return open;
}

/* The text of a type or a function template is a declaration, unless a header can have it. */
static void follow_definition()
{
	tree entity =
		cfun != nullptr && cxx_is_in_template() ? cfun->decl : cxx_class_being_defined();

	if (entity == NULL_TREE)
		entity = enum_being_defined();
	if (entity == defined_entity || !frames.is_empty())
		return;
	defined_entity = entity;
	open_definition = entity != NULL_TREE && preprocessor_stretch().file == phase.parse
				  ? declarations_subject(entity)
				  : nullptr;
	update_position();
}

void parse_follow()
{
	if (!cxx_is_language || !parse_is_running())
		return;
	if (templates_have_changed())
		templates_follow();
	if (past_source || cxx_instantiation() != nullptr)
		return;
	if (cxx_is_past_source()) {
		past_source = true;
		update_position();
		return;
	}
	if (preprocessor_follow_parser())
		on_stretch();
	follow_definition();
}

static bool has_frame(const subject *function)
{
	for (const frame &open : frames) {
		if (open.entered == function)
			return true;
	}
	return false;
}

/*
 * An instantiation sets the function around it aside, and restores it, but that one stays open. A
 * lambda or a nested function takes its place.
 */
void parse_function_changed(tree function)
{
	const timevars_event event;
	const void *level = cxx_instantiation();

	if (cxx_is_language)
		templates_follow();

	subject *parsed = functions_subject(function);

	if (function != NULL_TREE && parsed == nullptr) /* such as a generic lambda's text */
		return;
	if (!frames.is_empty() && frames.last().kind == FRAME_FUNCTION &&
	    frames.last().level == level && frames.last().entered != parsed)
		frames_pop_to(frames.length() - 1);
	if (function == NULL_TREE || has_frame(parsed))
		return;
	/* After a syntax error, or on the same line, these have had no other end. */
	if (level == nullptr && !DECL_ARTIFICIAL(function) &&
	    decl_function_context(function) == NULL_TREE) {
		open_variable = open_assertion = nullptr;
		update_position();
	}
	frames_push({ FRAME_FUNCTION, parsed, 0, level, NULL_TREE });
}

/* The one hook that sees a variable before its initializer is parsed. */
static void insert_attributes(tree declaration, tree *attributes)
{
	if (VAR_P(declaration) && DECL_INITIAL(declaration) == error_mark_node &&
	    DECL_NAME(declaration) != NULL_TREE && is_at_file_scope() && !cxx_is_in_template() &&
	    parse_is_running()) {
		const timevars_event event;

		open_variable = declarations_subject(declaration);
		open_assertion = nullptr;
		variable_name = DECL_NAME(declaration);
		update_position();
	}
	gcc_insert_attributes(declaration, attributes);
}

static void on_declaration_end(void *ended, void *)
{
	tree declaration = static_cast<tree>(ended);

	if (open_variable != nullptr && VAR_P(declaration) &&
	    DECL_NAME(declaration) == variable_name && is_at_file_scope() && parse_is_running()) {
		const timevars_event event;

		open_variable = nullptr;
		update_position();
	}
}

static void parse_file()
{
	gcc_parse_file();
	timevars_end_parser();
	if (parse_is_running()) {
		const timevars_event event;

		position_move(phase.lower, nullptr);
	}
}

void parse_begin(const char *plugin)
{
	gcc_parse_file = lang_hooks.parse_file;
	lang_hooks.parse_file = parse_file;
	if (!preprocessor_begin(on_stretch))
		return;
	gcc_insert_attributes = targetm.insert_attributes;
	targetm.insert_attributes = insert_attributes;
	register_callback(plugin, PLUGIN_FINISH_DECL, on_declaration_end, nullptr);
	if (cxx_is_language)
		templates_begin();
}
