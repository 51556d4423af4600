#include "recorder/llvm/clang/declarations.h"

#include <stdio.h>

#include "common/base/alloc.h"
#include "recorder/llvm/clang/parser.h"
#include "recorder/llvm/clang/stopwatch.h"
#include "recorder/llvm/table.h"
#include "recorder/ptrec.h"

#define MOST_DECLARED 3 /* a stretch with more is a run of cheap declarations */
#define NAME_SIZE 512

struct declared {
	const struct decl *items[MOST_DECLARED];
	size_t count;
	bool too_many;
	bool has_value; /* one is a variable or an assertion */
};

static const struct decl_context *context; /* the innermost namespace, or the unit; or NULL */
static const struct decl *last_before;	   /* in `context`, when the stretch began */
static const struct decl *expected;	   /* what the stretch is about, if that is known */
static size_t declared_at_open;
static struct stopwatch stretch, slice; /* the latter since the last update */
static ptrec_subject *subject;		/* of the stretch, once it is costly */
static uint64_t sampled_at;		/* the parser's position at the last sample */
static bool is_sampled;			/* the subject lasts only while the parser stays there */

/* Asked at most events, and the first letter nearly always decides. */
static bool is_kind(const char *kind, const char *wanted)
{
	return kind[0] == wanted[0] && strcmp(kind, wanted) == 0;
}

static bool is_assertion(const struct decl *decl)
{
	return is_kind(ast_kind(decl), "StaticAssert");
}

static bool is_variable(const struct decl *decl)
{
	return is_kind(ast_kind(decl), "Var");
}

static bool is_enum(const struct decl *decl)
{
	return is_kind(ast_kind(decl), "Enum");
}

static bool has_name(const struct decl *decl)
{
	static const char *const kinds[] = { "Var",	  "Function",	   "Record",
					     "CXXRecord", "Enum",	   "Typedef",
					     "TypeAlias", "ClassTemplate", "FunctionTemplate" };
	const char *kind = ast_kind(decl);

	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (is_kind(kind, kinds[i]))
			return !ast_is_implicit(decl);
	return false;
}

static void add_declared(struct declared *declared, const struct decl *decl)
{
	declared->has_value |= is_variable(decl) || is_assertion(decl);
	if (is_assertion(decl) || has_name(decl))
		declared->items[declared->count++] = decl;
}

/* Clang also reports a finished class or enum, whatever stood before it in the stretch. */
static struct declared find_declared(const struct decl *finished)
{
	struct declared known = { 0 }, declared = { 0 };
	const struct decl *decl = last_before;

	if (expected != NULL || finished != NULL)
		add_declared(&known, expected != NULL ? expected : finished);
	if (known.has_value || (expected != NULL && known.count > 0) || context == NULL)
		return known;
	for (size_t seen = 0; (decl = ast_next(context, decl)) != NULL; seen++) {
		declared.too_many = seen == MOST_DECLARED;
		if (declared.too_many)
			break;
		add_declared(&declared, decl);
	}
	return declared.count == 0 && known.count > 0 ? known : declared;
}

static void append_assertion(char names[NAME_SIZE], struct ast_place place)
{
	const size_t length = strlen(names);

	snprintf(names + length, NAME_SIZE - length, "%sstatic_assert at %s:%u",
		 length > 0 ? ", " : "", place.file != NULL ? basename(place.file) : "?",
		 place.line);
}

static void append_name(char names[NAME_SIZE], const struct decl *decl)
{
	const size_t length = strlen(names);
	struct cxx_string name;

	if (is_assertion(decl)) {
		append_assertion(names, ast_place(decl));
		return;
	}
	ast_name(decl, &name);
	snprintf(names + length, NAME_SIZE - length, "%s%s", length > 0 ? ", " : "", name.text);
	cxx_string_free(&name);
}

/* Where Clang showed no boundary between two declarations, the subject bears both names. */
static void name_subject(const struct declared *declared)
{
	char names[NAME_SIZE] = "";

	if (declared->count == 0)
		return;
	for (size_t i = 0; i < declared->count; i++)
		append_name(names, declared->items[i]);

	const struct ast_place place = ast_place(declared->items[0]);

	ptrec_subject_rename(subject, names);
	if (place.file != NULL)
		ptrec_subject_locate(subject, place.file, place.line, 0);
}

/* A variable is parsed and later emitted, and counts as one call. */
static bool is_first_visit(const struct declared *declared)
{
	static struct table visited;
	const struct slice key = { (const char *)declared->items, sizeof(declared->items[0]) };

	if (declared->count == 0)
		return true;
	return table_find(&visited, key) == NULL && table_add(&visited, key, 0) != NULL;
}

static void open_subject(const struct declared *declared)
{
	subject = ptrec_subject_new(PTREC_KIND_DECLARATION, "unnamed declaration");
	declared_at_open = declared->count;
	name_subject(declared);
	if (is_first_visit(declared))
		ptrec_subject_enter_at_mark(subject);
	else
		ptrec_subject_resume_at_mark(subject);
}

static void close_subject(struct declared *declared)
{
	/* Nothing new: the work was inside the last declaration, such as a class. */
	if (declared->count == 0 && last_before != NULL)
		add_declared(declared, last_before);
	/* The costly work had been seen before the later ones began. */
	if (declared->count > declared_at_open + 1)
		declared->count = declared_at_open + 1;
	is_first_visit(declared);
	name_subject(declared);
	ptrec_subject_leave_at_mark(subject);
	ptrec_subject_free(subject);
	subject = NULL;
}

static void begin_stretch(void)
{
	last_before = context != NULL ? ast_last(context) : NULL;
	expected = NULL;
	stopwatch_start(&stretch);
	slice = stretch;
}

/* Before it is costly, so that an evaluation that never ends has a name. */
static void open_initializer(void)
{
	const struct decl *variable = context != NULL ? ast_last(context) : NULL;
	struct declared declared = { 0 };

	if (variable == last_before || !is_variable(variable))
		return;
	/* What came before it is not its own. */
	if (ast_next(context, last_before) != variable)
		ptrec_mark();
	expected = variable;
	add_declared(&declared, variable);
	open_subject(&declared);
}

/* A variable that was declared last may still be in its initializer, and stays in the stretch. */
static void skip_cheap_run(void)
{
	const struct decl *before_last = last_before, *next;

	while ((next = ast_next(context, before_last)) != NULL && next != ast_last(context))
		before_last = next;
	declarations_boundary(NULL);
	if (next != NULL && is_variable(next))
		last_before = before_last;
}

/* Clang declares an assertion only when it has evaluated it. */
static void open_assertion(struct ast_place place)
{
	char name[NAME_SIZE] = "";

	append_assertion(name, place);
	subject = ptrec_subject_new(PTREC_KIND_DECLARATION, name);
	ptrec_subject_locate(subject, place.file, place.line, 0);
	ptrec_subject_enter_at_mark(subject);
}

/* The parser has stood still for two samples, so its declaration is being evaluated. */
static void open_sampled(void)
{
	const struct decl *last = ast_last(context);
	const bool is_in_last =
		last != NULL && (is_variable(last) || is_enum(last)) && parser_is_inside(last);
	const struct ast_place assertion =
		is_in_last ? (struct ast_place){ 0 } : parser_assertion();
	struct declared declared = { 0 };

	if (is_in_last ? expected == last : assertion.file == NULL)
		return;
	/* What came before it is not its own. */
	if (last != last_before && !is_in_last)
		declarations_boundary(NULL);
	else if (last != last_before && ast_next(context, last_before) != last)
		skip_cheap_run();
	if (subject != NULL || !stopwatch_is_costly(&stretch))
		return;
	is_sampled = true;
	if (is_in_last) {
		add_declared(&declared, last);
		open_subject(&declared);
	} else {
		open_assertion(assertion);
	}
}

/* A long time since the last sample may be another declaration's, so it stays in the stretch. */
static void close_sampled(void)
{
	if (!is_sampled)
		return;

	struct declared declared = find_declared(NULL);

	if (declared.count > 0 && is_assertion(declared.items[0]))
		is_first_visit(&declared);
	if (!stopwatch_is_costly(&slice)) {
		ptrec_mark();
		stopwatch_start(&slice);
	}
	ptrec_subject_leave_at_mark(subject);
	ptrec_subject_free(subject);
	subject = NULL;
	is_sampled = false;
	stretch = slice;
}

void declarations_sample(void)
{
	if (parser_position() != sampled_at) {
		close_sampled();
		sampled_at = parser_position();
		return;
	}
	if (!is_sampled && context != NULL)
		open_sampled();
	if (is_sampled) {
		ptrec_mark();
		stopwatch_start(&slice);
	}
}

void declarations_update(enum declaration_work work)
{
	if (is_sampled && parser_position() != sampled_at)
		close_sampled();
	if (subject == NULL && expected == NULL && work == DECLARATION_INITIALIZER)
		open_initializer();

	struct declared declared = find_declared(NULL);

	if (declared.too_many)
		skip_cheap_run();
	else if (subject == NULL && (declared.has_value ? stopwatch_is_costly(&stretch)
							: work == DECLARATION_EVALUATION &&
								  stopwatch_is_costly(&slice)))
		open_subject(&declared);
	stopwatch_start(&slice);
}

void declarations_boundary(const struct decl *decl)
{
	close_sampled();
	if (subject != NULL || stopwatch_is_costly(&stretch)) {
		struct declared declared = find_declared(decl);

		if (subject == NULL && declared.has_value && !declared.too_many)
			open_subject(&declared);
		ptrec_mark();
		if (subject != NULL)
			close_subject(&declared);
	} else {
		ptrec_mark();
	}
	begin_stretch();
}

void declarations_expect(const struct decl *decl)
{
	expected = decl;
}

void declarations_see(const struct decl *decl)
{
	if (context == NULL) {
		context = ast_unit_of(decl);
		last_before = ast_last(context);
	}
}

bool declarations_can_be_found(void)
{
	return context != NULL;
}

const struct decl_context *declarations_enter_namespace(const struct decl *decl)
{
	const struct decl_context *outer = context;
	struct declared declared = find_declared(NULL);

	close_sampled();
	if (subject != NULL)
		close_subject(&declared);
	/* The namespace began some time after the last mark, so that slice could be either's. */
	if (declared.has_value || declared.too_many) {
		ptrec_mark();
		begin_stretch();
	}
	context = ast_namespace(decl);
	last_before = expected = NULL;
	return outer;
}

void declarations_leave_namespace(const struct decl_context *outer)
{
	declarations_boundary(NULL);
	context = outer;
	last_before = context != NULL ? ast_last(context) : NULL;
}

void declarations_forget(void)
{
	declarations_leave_namespace(NULL);
	stretch = slice = (struct stopwatch){ 0 };
}
