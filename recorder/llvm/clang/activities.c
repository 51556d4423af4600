#include "recorder/llvm/clang/activities.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "recorder/api/instances.h"
#include "recorder/llvm/clang/crash_notes.h"
#include "recorder/llvm/clang/declarations.h"
#include "recorder/llvm/clang/include_graph.h"
#include "recorder/llvm/clang/parser.h"
#include "recorder/llvm/clang/samples.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/profiler/mirror.h"
#include "recorder/llvm/profiler/sizes.h"
#include "recorder/llvm/thread_local.h"

#define MAX_NOTES 256 /* functions and namespaces, one inside the other */
#define NEW_BLOCK "_ZN4llvm10BasicBlockC1ERNS_11LLVMContextERKNS_5TwineEPNS_8FunctionEPS0_"

/* A note that has something to undo when it ends. */
struct open_note {
	struct note note;
	struct function_visit visit;
	const struct decl_context *outer;
};

static const struct event_type *front_end_type, *declaration_type, *initializer_type;
static unsigned front_ends, templates; /* how many are open */
static bool times_declarations;	       /* as from version 17; before, an initializer must end one */
static bool merges_statics;

/* An event whose timer starts inside the function that the next note names. */
static struct activity *waiting;
static char *waiting_name;

static struct open_note notes[MAX_NOTES];
static size_t note_count;

static THREAD_LOCAL struct function *emitting; /* until its symbol is known */
static void (*real_new_block)(void *block, void *context, const void *name, void *function,
			      void *before);
static const char *(*value_name)(const void *value, size_t *length);

static bool is_at_file_scope(void)
{
	return front_ends > 0 && templates == 0 && functions_innermost() == NULL;
}

static void mark_boundary(const struct decl *decl)
{
	if (is_at_file_scope())
		declarations_boundary(decl);
	else
		ptrec_mark();
}

static void mark_work(enum declaration_work work)
{
	if (is_at_file_scope())
		declarations_update(work);
	ptrec_mark();
}

/* NULL if `decl` is no function. Without a `name`, its qualified name is used. */
static struct function *function_of(const struct decl *decl, const char *name)
{
	const struct decl *first = ast_function(decl);
	struct function *function = first != NULL ? functions_by_declaration(first) : NULL;
	struct cxx_string qualified = { 0 };

	if (first == NULL || function != NULL)
		return function;
	if (name == NULL)
		ast_name(decl, &qualified);
	function = functions_declare(first, name != NULL ? name : qualified.text);
	cxx_string_free(&qualified);

	const struct ast_place place = ast_place(decl);

	if (function != NULL && place.file != NULL)
		ptrec_subject_locate(function->subject, place.file, place.line,
				     !merges_statics && ast_is_local(first) ? PTREC_LOCATE_STATIC
									    : 0);
	return function;
}

static void describe_instance(ptrec_subject *instance, const struct decl *decl)
{
	const struct ast_place place = ast_place(decl);

	if (place.file != NULL)
		ptrec_subject_locate(instance, place.file, place.line, 0);
	if (ast_function(decl) == NULL || !ast_is_implicit_instance(decl))
		return;
	instances_mark_implicit(instance, ast_is_inline_instance(decl));

	const struct ast_place request =
		templates == 1 ? ast_requested_at(decl) : (struct ast_place){ 0 };

	if (request.is_included)
		instances_mark_requested(instance, request.file, request.line);
}

/* `decl` is NULL if no note came. */
static void stop_waiting(const struct decl *decl)
{
	struct activity *activity = waiting;
	char *name = waiting_name;

	if (activity == NULL)
		return;
	waiting = NULL;
	waiting_name = NULL;
	if (decl != NULL && activity->template != NULL)
		describe_instance(activity->template, decl);
	if (decl != NULL)
		activity->visit = functions_enter(function_of(decl, name));
	activity->event = events_open(activity->type, (struct slice){ 0 });
	free(name);
}

static bool is_awaited(const struct note *note)
{
	return waiting != NULL && note->kind == (waiting->template != NULL ? NOTE_INSTANTIATING
									   : NOTE_PARSING_FUNCTION);
}

static void keep_note(const struct note *note)
{
	struct open_note open = { .note = *note };

	if (note->kind == NOTE_PARSING_NAMESPACE) {
		open.outer = declarations_enter_namespace(note->decl);
	} else if (note->kind != NOTE_PARSED && ast_function(note->decl) != NULL) {
		mark_boundary(NULL);

		struct function *function = function_of(note->decl, NULL);

		open.visit = functions_enter(function);
		if (note->kind == NOTE_EMITTING)
			emitting = function;
	} else if (note->kind == NOTE_EMITTING && is_at_file_scope()) {
		declarations_expect(note->decl);
	}
	notes[note_count++] = open;
}

static void note_begun(const struct note *note)
{
	const bool awaited = is_awaited(note);

	stop_waiting(awaited ? note->decl : NULL);
	if (front_ends > 0)
		declarations_see(note->decl);
	if (!awaited && note->kind != NOTE_OTHER && note->kind != NOTE_INSTANTIATING &&
	    note_count < MAX_NOTES)
		keep_note(note);
}

static void note_ending(const void *identity)
{
	if (note_count == 0 || notes[note_count - 1].note.identity != identity)
		return;

	const struct open_note open = notes[--note_count];

	emitting = NULL;
	if (open.note.kind == NOTE_EMITTING)
		sizes_measure(functions_innermost());
	if (open.note.kind == NOTE_PARSING_NAMESPACE) {
		declarations_leave_namespace(open.outer);
	} else if (open.visit.entered != NULL) {
		ptrec_mark();
		functions_leave(open.visit);
		if (is_at_file_scope())
			declarations_boundary(NULL);
	} else if (is_at_file_scope()) {
		declarations_boundary(open.note.decl);
	}
}

/* The first block that Clang makes for a function tells which function of LLVM's that is. */
static void hooked_new_block(void *block, void *context, const void *name, void *function,
			     void *before)
{
	if (emitting != NULL && function != NULL) {
		struct slice symbol;

		symbol.text = value_name(function, &symbol.length);
		/* A thunk comes first where the function itself is only an alias. */
		if (symbol.length > 0 && !slice_starts_with(symbol, "_ZT"))
			functions_add_symbol(emitting, symbol);
		sizes_see_module(function);
		emitting = NULL;
	}
	real_new_block(block, context, name, function, before);
}

/* A second front end builds a module, with a parser of its own. */
static void take_sample(void)
{
	if (front_ends != 1 || waiting != NULL || !is_at_file_scope() || mirror_catch_up())
		return;
	crash_notes_catch_up();
	if (is_at_file_scope())
		declarations_sample();
}

void activities_start(void)
{
	static const struct note_listener listener = { note_begun, note_ending };
	static const struct host_symbol name = HOST_SYMBOL("LLVMGetValueName2", NULL, &value_name),
					block = HOST_SYMBOL(NEW_BLOCK, hooked_new_block,
							    &real_new_block);

	front_end_type = events_type(slice_of("Frontend"));
	declaration_type = events_type(slice_of("ParseDeclarationOrFunctionDefinition"));
	initializer_type = events_type(slice_of("EvaluateAsInitializer"));
	if (host_find(&name, 1))
		host_redirect(ast_library(), &block, 1);
	crash_notes_listen(&listener);
	samples_listen(take_sample);
}

void activities_merge_statics(void)
{
	merges_statics = true;
}

void activities_stop(void)
{
	crash_notes_listen(NULL);
	samples_listen(NULL);
	emitting = NULL;
}

static bool is_instance(const struct event_type *type)
{
	return type->detail_kind == DETAIL_CLASS_INSTANCE ||
	       type->detail_kind == DETAIL_FUNCTION_INSTANCE;
}

static bool waits_for_note(const struct event_type *type)
{
	return is_instance(type) || type->detail_kind == DETAIL_PARSED_FUNCTION;
}

bool activities_need_detail(const struct event_type *type)
{
	return type->detail_kind != DETAIL_PLAIN && type->detail_kind != DETAIL_PARSED_FUNCTION &&
	       type->detail_kind != DETAIL_EMITTED_FUNCTION;
}

static bool is_boundary(const struct event_type *type)
{
	return type == declaration_type || type->detail_kind == DETAIL_HEADER ||
	       type->detail_kind == DETAIL_PARSED_FUNCTION;
}

/* Clang may evaluate a constant once without an event, just before it does so with one. */
static enum declaration_work work_of(const struct event_type *type)
{
	return type->evaluates ? DECLARATION_EVALUATION : DECLARATION_ANY;
}

static void catch_up(void)
{
	crash_notes_catch_up();
	stop_waiting(NULL);
}

void activities_begin(struct activity *activity, const struct event_type *type, struct slice detail)
{
	catch_up();
	*activity = (struct activity){ .type = type };
	times_declarations |= type == declaration_type;
	front_ends += type == front_end_type;
	if (type == front_end_type && parser_find())
		include_graph_attach();
	if (is_boundary(type) || type == front_end_type)
		mark_boundary(NULL);
	else
		mark_work(type == initializer_type ? DECLARATION_INITIALIZER : work_of(type));
	if (is_instance(type)) {
		waiting_name = detail.length > 0 ? strndup(detail.text, detail.length) : NULL;
		activity->template = ptrec_subject_new(PTREC_KIND_TEMPLATE,
						       waiting_name != NULL ? waiting_name : "");
		ptrec_subject_enter_at_mark(activity->template);
		templates++;
	}
	if (!waits_for_note(type))
		activity->event = events_open(type, detail);
}

void activities_keep(struct activity *activity)
{
	if (waits_for_note(activity->type))
		waiting = activity;
}

static void mark_end(const struct event_type *type)
{
	/* The first declaration of a file gets its name from the note that follows it. */
	const bool lacks_name = type == declaration_type && !declarations_can_be_found();

	if (type == front_end_type && is_at_file_scope())
		declarations_forget();
	else if ((is_boundary(type) && !lacks_name) ||
		 (type == initializer_type && !times_declarations))
		mark_boundary(NULL);
	else
		mark_work(lacks_name ? DECLARATION_EVALUATION : work_of(type));
}

void activities_end(struct activity *activity)
{
	catch_up();
	mark_end(activity->type);
	events_close(&activity->event);
	functions_leave(activity->visit);
	if (activity->type == front_end_type && --front_ends == 0)
		parser_forget();
	if (is_instance(activity->type)) {
		ptrec_subject_leave_at_mark(activity->template);
		ptrec_subject_free(activity->template);
		templates--;
	} else if (activity->visit.entered != NULL && is_at_file_scope()) {
		declarations_boundary(NULL);
	}
}

void activities_crash(void)
{
	stop_waiting(NULL);
}
