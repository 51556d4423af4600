#include "recorder/gcc/symbols.h"

/* From libiberty, which is part of every GCC, though its header is not among the plugin's. */
extern "C" int is_gnu_v3_mangled_ctor(const char *symbol);
extern "C" int is_gnu_v3_mangled_dtor(const char *symbol);

static const char *const clone_suffixes[] = { ".constprop",  ".isra",	   ".part",
					      ".cold",	     ".lto_priv",  ".localalias",
					      ".clone",	     ".simdclone", "._omp_fn",
					      "._omp_cpyfn", "._loopfn",   ".artificial_thunk" };

static const char *identifier_text(tree identifier)
{
	return identifier != NULL_TREE && TREE_CODE(identifier) == IDENTIFIER_NODE
		       ? IDENTIFIER_POINTER(identifier)
		       : "";
}

static void cut_clone_suffixes(char *symbol)
{
	for (char *dot = strchr(symbol, '.'); dot != nullptr; dot = strchr(dot + 1, '.')) {
		for (const char *suffix : clone_suffixes) {
			const size_t length = strlen(suffix);

			if (strncmp(dot, suffix, length) == 0 &&
			    (dot[length] == '.' || dot[length] == '\0')) {
				*dot = '\0';
				return;
			}
		}
	}
}

/*
 * A constructor is emitted as C1 and C2, and a destructor as D0, D1 and D2: all become the 2. Such
 * a pair may also stand in a name, so the demangler says which one changes the kind.
 */
static void unify_variants(char *symbol, char letter, int (*kind_of)(const char *))
{
	int kind = -1;

	for (char *at = strchr(symbol, letter); at != nullptr; at = strchr(at + 1, letter)) {
		char *digit = at + 1 + (at[1] == 'I'); /* CI1 is an inherited constructor */
		const char was = *digit;

		if (was != '0' && was != '1' && was != '4')
			continue;
		if (kind == -1)
			kind = kind_of(symbol);
		*digit = '2';
		const int changed = kind_of(symbol);

		if (changed != 0 && changed != kind)
			return;
		*digit = was;
	}
}

char *symbols_name(tree function)
{
	const char *text = identifier_text(DECL_ASSEMBLER_NAME_SET_P(function)
						   ? DECL_ASSEMBLER_NAME_RAW(function)
						   : DECL_NAME(function));
	char *symbol = xstrdup(text + (text[0] == '*')); /* a star means "as it stands" */

	cut_clone_suffixes(symbol);
	if (strncmp(symbol, "_Z", 2) == 0) {
		if (DECL_CXX_CONSTRUCTOR_P(DECL_ORIGIN(function)))
			unify_variants(symbol, 'C', is_gnu_v3_mangled_ctor);
		else if (DECL_CXX_DESTRUCTOR_P(DECL_ORIGIN(function)))
			unify_variants(symbol, 'D', is_gnu_v3_mangled_dtor);
		return symbol;
	}

	/* A nested function's symbol ends in a number that any edit to the file may change. */
	tree origin = DECL_ORIGIN(function), outer = DECL_CONTEXT(origin);

	if (outer == NULL_TREE || TREE_CODE(outer) != FUNCTION_DECL ||
	    strchr(identifier_text(DECL_NAME(origin)), '.') != nullptr)
		return symbol;
	char *nested = concat(identifier_text(DECL_NAME(outer)),
			      "::", identifier_text(DECL_NAME(origin)), nullptr);

	free(symbol);
	return nested;
}

static char source_name[512];
static size_t source_length;

static void append(const char *text)
{
	const size_t length = MIN(strlen(text), sizeof(source_name) - 1 - source_length);

	memcpy(source_name + source_length, text, length);
	source_length += length;
	source_name[source_length] = '\0';
}

static const char *own_name(tree scope)
{
	if (TREE_CODE(scope) == FUNCTION_DECL && DECL_CONTEXT(scope) != NULL_TREE &&
	    (DECL_CXX_CONSTRUCTOR_P(scope) || DECL_CXX_DESTRUCTOR_P(scope)))
		return own_name(DECL_CONTEXT(scope));
	const char *name =
		identifier_text(TYPE_P(scope) ? TYPE_IDENTIFIER(scope) : DECL_NAME(scope));

	if (name[0] == '\0' || name[0] == '.')
		return "{unnamed}";
	return strcmp(name, "__conv_op ") == 0 ? "operator {type}" : name;
}

static void append_qualified(tree scope)
{
	tree outer = TYPE_P(scope) ? TYPE_CONTEXT(scope) : DECL_CONTEXT(scope);

	if (outer != NULL_TREE && TREE_CODE(outer) != TRANSLATION_UNIT_DECL &&
	    (TYPE_P(outer) || DECL_P(outer))) {
		append_qualified(outer);
		append("::");
	}
	if (TREE_CODE(scope) == FUNCTION_DECL && DECL_CXX_DESTRUCTOR_P(scope))
		append("~");
	append(own_name(scope));
}

const char *symbols_source_name(tree function)
{
	const expanded_location where = expand_location(DECL_SOURCE_LOCATION(function));
	char line[16];

	source_length = 0;
	append_qualified(function);
	if (where.file != nullptr) {
		snprintf(line, sizeof(line), ":%d)", where.line);
		append(" (");
		append(lbasename(where.file));
		append(line);
	}
	return source_name;
}
