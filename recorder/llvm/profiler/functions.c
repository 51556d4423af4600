#include "recorder/llvm/profiler/functions.h"

#include "common/format/clone_suffix.h"
#include "recorder/llvm/table.h"
#include "recorder/llvm/thread_local.h"

struct symbol {
	struct function *function;
	struct function own; /* for one that Clang did not declare */
};

static THREAD_LOCAL struct table declarations, symbols;
static THREAD_LOCAL struct function *innermost;

static struct slice key_of(const void *const *declaration)
{
	return (struct slice){ (const char *)declaration, sizeof(*declaration) };
}

struct function *functions_declare(const void *declaration, const char *name)
{
	struct function *function =
		table_add(&declarations, key_of(&declaration), sizeof(*function));

	if (function != NULL) {
		function->subject = ptrec_subject_new(PTREC_KIND_FUNCTION, name);
		function->declaration = declaration;
	}
	return function;
}

struct function *functions_by_declaration(const void *declaration)
{
	return table_find(&declarations, key_of(&declaration));
}

static struct slice up_to_dot(struct slice text)
{
	const char *dot = text.length > 0 ? memchr(text.text + 1, '.', text.length - 1) : NULL;

	return (struct slice){ text.text, dot != NULL ? (size_t)(dot - text.text) : text.length };
}

/* No name in the source has a dot, so what follows one marks a part or a copy of that function. */
static struct slice original_of(struct slice symbol)
{
	const struct slice stem = up_to_dot(symbol);

	if (stem.length == symbol.length)
		return symbol;

	const struct symbol *known = table_find(&symbols, stem);
	const struct slice word = up_to_dot(
		(struct slice){ stem.text + stem.length + 1, symbol.length - stem.length - 1 });

	return (known != NULL && known->function->declaration != NULL) ||
			       clone_suffix_is_known(word.text, word.length)
		       ? stem
		       : symbol;
}

struct function *functions_by_symbol(struct slice symbol, bool add)
{
	struct symbol *found = table_find(&symbols, symbol);

	if (found != NULL)
		return found->function;

	const struct slice original = original_of(symbol);

	if (original.length < symbol.length)
		return functions_by_symbol(original, add);
	found = add ? table_add(&symbols, symbol, sizeof(*found)) : NULL;
	if (found == NULL)
		return NULL;
	found->own.symbol = table_key(found);
	found->own.subject = ptrec_subject_new(PTREC_KIND_FUNCTION, found->own.symbol);
	return found->function = &found->own;
}

void functions_add_symbol(struct function *function, struct slice symbol)
{
	symbol = up_to_dot(symbol);

	struct symbol *added = table_find(&symbols, symbol) == NULL
				       ? table_add(&symbols, symbol, sizeof(*added))
				       : NULL;

	if (added == NULL)
		return;
	added->function = function;
	/* Of a constructor's or destructor's symbols this picks C2 or D2, which has the body. */
	if (function->symbol == NULL || strcmp(table_key(added), function->symbol) > 0) {
		function->symbol = table_key(added);
		ptrec_subject_rename(function->subject, function->symbol);
	}
}

struct function_visit functions_enter(struct function *function)
{
	const struct function_visit visit = { function != innermost ? function : NULL, innermost };

	if (visit.entered == NULL)
		return visit;
	/* A function counts as one call, however many passes visit it. */
	if (function->visits++ == 0)
		ptrec_subject_enter_at_mark(function->subject);
	else
		ptrec_subject_resume_at_mark(function->subject);
	innermost = function;
	return visit;
}

void functions_leave(struct function_visit visit)
{
	if (visit.entered != NULL) {
		ptrec_subject_leave_at_mark(visit.entered->subject);
		innermost = visit.outer;
	}
}

struct function *functions_innermost(void)
{
	return innermost;
}

static void release_function(void *record)
{
	ptrec_subject_free(((struct function *)record)->subject);
}

static void release_symbol(void *record)
{
	release_function(&((struct symbol *)record)->own);
}

void functions_free(void)
{
	table_free(&declarations, release_function);
	table_free(&symbols, release_symbol);
}
