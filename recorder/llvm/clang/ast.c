#include "recorder/llvm/clang/ast.h"

#include "common/base/alloc.h"
#include "recorder/llvm/host.h"

#define POINTER_FLAGS 7		/* the low bits of `next` and `context` */
#define CONTEXT_WORDS 1024	/* an ASTContext has more than twice as many */
#define INLINE_FLAG (1u << 16)	/* in the `flags` of a function */
#define IMPLICIT_FLAG (1u << 9) /* in the `flags` of a declaration */
#define MACRO_FLAG (1u << 31)	/* in a location */
#define IMPLICIT_INSTANTIATION 1

struct decl {
	const void *methods;
	uintptr_t next;
	uintptr_t context; /* with a flag, it points to two */
	uint32_t location, flags;
};

struct two_contexts {
	const struct decl_context *semantic, *lexical;
};

struct decl_context {
	const void *lookup;
	uint64_t flags;
	const struct decl *first, *last;
};

struct presumed_location {
	const char *file;
	int file_id;
	unsigned line, column;
	uint32_t included_at;
};

static const char *(*kind_name)(const struct decl *decl);
static void (*qualified_name)(struct cxx_string *name, const struct decl *decl);
static const struct decl *(*as_function)(const struct decl *decl);
static const struct decl *(*first_declaration)(const struct decl *function);
static bool (*is_templated)(const struct decl *decl);
static int (*specialization_kind)(const struct decl *function);
static const struct decl *(*pattern_of)(const struct decl *function, bool for_definition);
static uint32_t (*instantiation_point)(const struct decl *function);
static bool (*is_global)(const struct decl *function);
static bool (*is_in_anonymous_namespace)(const struct decl *decl);
static const struct decl *(*unit_of)(const struct decl *decl);
static const struct decl_context *(*as_context)(const struct decl *decl);
static const struct decl *(*as_decl)(const struct decl_context *context);
static const void *const *(*ast_context)(const struct decl *decl);
static const void *(*language_options)(const struct decl *decl);
static struct presumed_location (*presume)(const void *sources, uint32_t location,
					   bool obey_line_directives);
static int (*file_kind)(const void *sources, uint32_t location);
static const char *(*text_at)(const void *sources, uint32_t location, bool *invalid);

static bool is_naming;

bool ast_find(void)
{
	static const struct host_symbol needed[] = {
		HOST_SYMBOL("_ZNK5clang4Decl15getDeclKindNameEv", NULL, &kind_name),
		HOST_SYMBOL("_ZNK5clang9NamedDecl24getQualifiedNameAsStringB5cxx11Ev", NULL,
			    &qualified_name),
		HOST_SYMBOL("_ZN5clang4Decl13getAsFunctionEv", NULL, &as_function),
		HOST_SYMBOL("_ZN5clang12FunctionDecl16getCanonicalDeclEv", NULL,
			    &first_declaration),
		HOST_SYMBOL("_ZNK5clang4Decl11isTemplatedEv", NULL, &is_templated),
		HOST_SYMBOL("_ZNK5clang12FunctionDecl29getTemplateSpecializationKindEv", NULL,
			    &specialization_kind),
		HOST_SYMBOL("_ZNK5clang12FunctionDecl31getTemplateInstantiationPatternEb", NULL,
			    &pattern_of),
		HOST_SYMBOL("_ZNK5clang12FunctionDecl23getPointOfInstantiationEv", NULL,
			    &instantiation_point),
		HOST_SYMBOL("_ZNK5clang12FunctionDecl8isGlobalEv", NULL, &is_global),
		HOST_SYMBOL("_ZNK5clang4Decl22isInAnonymousNamespaceEv", NULL,
			    &is_in_anonymous_namespace),
		HOST_SYMBOL("_ZN5clang4Decl22getTranslationUnitDeclEv", NULL, &unit_of),
		HOST_SYMBOL("_ZN5clang4Decl17castToDeclContextEPKS0_", NULL, &as_context),
		HOST_SYMBOL("_ZN5clang4Decl19castFromDeclContextEPKNS_11DeclContextE", NULL,
			    &as_decl),
		HOST_SYMBOL("_ZNK5clang4Decl13getASTContextEv", NULL, &ast_context),
		HOST_SYMBOL("_ZNK5clang4Decl11getLangOptsEv", NULL, &language_options),
		HOST_SYMBOL("_ZNK5clang13SourceManager14getPresumedLocENS_14SourceLocationEb", NULL,
			    &presume),
		HOST_SYMBOL("_ZNK5clang13SourceManager21getFileCharacteristicENS_14SourceLocationE",
			    NULL, &file_kind),
		HOST_SYMBOL("_ZNK5clang13SourceManager16getCharacterDataENS_14SourceLocationEPb",
			    NULL, &text_at),
	};

	return host_find(needed, COUNT_OF(needed));
}

const void *ast_library(void)
{
	return (const void *)(uintptr_t)kind_name;
}

const char *ast_kind(const struct decl *decl)
{
	return kind_name(decl);
}

void ast_name(const struct decl *decl, struct cxx_string *name)
{
	const bool was_naming = is_naming;

	is_naming = true;
	qualified_name(name, decl);
	is_naming = was_naming;
}

bool ast_is_naming(void)
{
	return is_naming;
}

bool ast_is_implicit(const struct decl *decl)
{
	return decl->flags & IMPLICIT_FLAG;
}

uint32_t ast_location(const struct decl *decl)
{
	return decl->location;
}

/* No function returns it, but in an ASTContext it stands just before the language's options. */
static const void *source_manager(const struct decl *decl)
{
	static size_t index;
	const void *const *words = ast_context(decl);

	if (index == 0) {
		const void *options = language_options(decl);

		for (index = 1; index < CONTEXT_WORDS && words[index] != options;)
			index++;
	}
	return index < CONTEXT_WORDS ? words[index - 1] : NULL;
}

static struct ast_place place_of(const void *sources, uint32_t location, bool obey_line_directives)
{
	if (sources == NULL || location == 0)
		return (struct ast_place){ 0 };

	const struct presumed_location presumed = presume(sources, location, obey_line_directives);

	return (struct ast_place){ presumed.file, presumed.line, presumed.column,
				   presumed.included_at != 0 };
}

struct ast_place ast_place(const struct decl *decl)
{
	return place_of(source_manager(decl), decl->location, true);
}

struct ast_place ast_place_at(const void *sources, uint32_t location)
{
	return place_of(sources, location, true);
}

struct ast_place ast_place_in_file(const void *sources, uint32_t location)
{
	return place_of(sources, location, false);
}

bool ast_is_in_system_header(const void *sources, uint32_t location)
{
	return file_kind(sources, location) != 0;
}

const char *ast_text(const void *sources, uint32_t location)
{
	bool invalid = location == 0 || location & MACRO_FLAG;
	const char *text = invalid ? NULL : text_at(sources, location, &invalid);

	return invalid ? NULL : text;
}

const struct decl *ast_function(const struct decl *decl)
{
	const struct decl *function = as_function(decl);

	return function != NULL && !is_templated(function) ? first_declaration(function) : NULL;
}

bool ast_is_local(const struct decl *function)
{
	/* To Clang, no method is global unless it is static. */
	return strcmp(kind_name(function), "Function") == 0 ? !is_global(function)
							    : is_in_anonymous_namespace(function);
}

bool ast_is_implicit_instance(const struct decl *function)
{
	return specialization_kind(function) == IMPLICIT_INSTANTIATION;
}

/* The instance itself learns that only when its body is made. */
bool ast_is_inline_instance(const struct decl *function)
{
	const struct decl *pattern = pattern_of(function, true);

	return pattern == NULL || as_context(pattern)->flags & INLINE_FLAG;
}

struct ast_place ast_requested_at(const struct decl *function)
{
	return place_of(source_manager(function), instantiation_point(function), false);
}

const struct decl_context *ast_unit_of(const struct decl *decl)
{
	return as_context(unit_of(decl));
}

const struct decl_context *ast_namespace(const struct decl *decl)
{
	return as_context(decl);
}

/* Clang has a note for a namespace, but none for these. */
static bool is_block(const struct decl *decl)
{
	const char *kind = kind_name(decl);

	return ((kind[0] == 'L' && strcmp(kind, "LinkageSpec") == 0) ||
		(kind[0] == 'E' && strcmp(kind, "Export") == 0)) &&
	       !ast_is_implicit(decl);
}

static const struct decl_context *written_in(const struct decl *decl)
{
	const void *pointer = (const void *)(decl->context & ~(uintptr_t)POINTER_FLAGS);

	return decl->context & POINTER_FLAGS ? ((const struct two_contexts *)pointer)->lexical
					     : pointer;
}

const struct decl *ast_last(const struct decl_context *context)
{
	const struct decl *last = context->last;

	while (last != NULL && is_block(last) && as_context(last)->last != NULL)
		last = as_context(last)->last;
	return last;
}

const struct decl *ast_next(const struct decl_context *context, const struct decl *after)
{
	if (after == NULL)
		return context->first;
	if (is_block(after) && as_context(after)->first != NULL)
		return as_context(after)->first;
	for (;;) {
		const struct decl *next = (const void *)(after->next & ~(uintptr_t)POINTER_FLAGS);

		if (next != NULL || written_in(after) == context)
			return next;
		after = as_decl(written_in(after));
		if (!is_block(after))
			return NULL;
	}
}
