#include "recorder/llvm/clang/declarations.h"

#include <stdio.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "recorder/ptrec.h"

#define COSTLY_NS 1000000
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
static int64_t begun_ns;
static ptrec_subject *subject; /* of the stretch, once it is costly */

static bool is_assertion(const struct decl *decl)
{
	return strcmp(ast_kind(decl), "StaticAssert") == 0;
}

static bool is_variable(const struct decl *decl)
{
	return strcmp(ast_kind(decl), "Var") == 0;
}

static bool has_name(const struct decl *decl)
{
	static const char *const kinds[] = { "Var",	  "Function",	   "Record",
					     "CXXRecord", "Enum",	   "Typedef",
					     "TypeAlias", "ClassTemplate", "FunctionTemplate" };

	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (strcmp(ast_kind(decl), kinds[i]) == 0)
			return true;
	return false;
}

static void add_declared(struct declared *declared, const struct decl *decl)
{
	declared->has_value |= is_variable(decl) || is_assertion(decl);
	if (is_assertion(decl) || has_name(decl))
		declared->items[declared->count++] = decl;
}

static struct declared find_declared(const struct decl *known)
{
	struct declared declared = { 0 };
	const struct decl *decl = last_before;

	if (known != NULL)
		add_declared(&declared, known);
	if (declared.count > 0 || context == NULL)
		return declared;
	for (size_t seen = 0; (decl = ast_next(context, decl)) != NULL; seen++) {
		if (seen == MOST_DECLARED)
			return (struct declared){ .too_many = true };
		add_declared(&declared, decl);
	}
	return declared;
}

static void append_name(char names[NAME_SIZE], const struct decl *decl)
{
	const size_t length = strlen(names);
	const char *separator = length > 0 ? ", " : "";
	struct cxx_string name;

	if (is_assertion(decl)) {
		const struct ast_place place = ast_place(decl);

		snprintf(names + length, NAME_SIZE - length, "%sstatic_assert at %s:%u", separator,
			 place.file != NULL ? basename(place.file) : "?", place.line);
		return;
	}
	ast_name(decl, &name);
	snprintf(names + length, NAME_SIZE - length, "%s%s", separator, name.text);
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

static void open_subject(const struct declared *declared)
{
	subject = ptrec_subject_new(PTREC_KIND_DECLARATION, "unnamed declaration");
	name_subject(declared);
	ptrec_subject_enter_at_mark(subject);
}

static void begin_stretch(int64_t now_ns)
{
	last_before = context != NULL ? ast_last(context) : NULL;
	begun_ns = now_ns;
}

void declarations_update(enum declaration_work work)
{
	if (subject != NULL)
		return;

	const int64_t now_ns = monotonic_ns();
	const bool costly = begun_ns != 0 && now_ns - begun_ns >= COSTLY_NS;
	struct declared declared = { 0 };

	/* Opened before it is costly, so that an evaluation that never ends has a name. */
	if (work == DECLARATION_INITIALIZER && context != NULL &&
	    ast_last(context) != last_before && is_variable(ast_last(context))) {
		if (find_declared(NULL).count != 1) {
			ptrec_mark();
			while (ast_next(context, last_before) != ast_last(context) &&
			       ast_next(context, last_before) != NULL)
				last_before = ast_next(context, last_before);
		}
		add_declared(&declared, ast_last(context));
		open_subject(&declared);
		return;
	}
	declared = find_declared(NULL);
	if (declared.too_many)
		begin_stretch(now_ns);
	else if (costly && (declared.has_value || work == DECLARATION_EVALUATION))
		open_subject(&declared);
}

static void close_subject(struct declared *declared)
{
	/* Nothing new: the work was inside the last declaration, such as a class. */
	if (declared->count == 0 && !declared->too_many && last_before != NULL)
		add_declared(declared, last_before);
	name_subject(declared);
	ptrec_subject_leave(subject);
	ptrec_subject_free(subject);
	subject = NULL;
}

void declarations_boundary(const struct decl *decl)
{
	const int64_t now_ns = monotonic_ns();

	if (subject != NULL || (begun_ns != 0 && now_ns - begun_ns >= COSTLY_NS)) {
		struct declared declared = find_declared(decl);

		if (subject == NULL && declared.has_value)
			open_subject(&declared);
		if (subject != NULL)
			close_subject(&declared);
	}
	ptrec_mark();
	begin_stretch(now_ns);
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

	context = ast_namespace(decl);
	last_before = NULL;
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
	begun_ns = 0;
}
