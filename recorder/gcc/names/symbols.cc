#include "recorder/gcc/names/symbols.h"

#include "common/format/clone_suffix.h"
#include "recorder/gcc/names/spelling.h"

/* From libiberty, which is part of every GCC, though its header is not among the plugin's. */
extern "C" int is_gnu_v3_mangled_ctor(const char *symbol);
extern "C" int is_gnu_v3_mangled_dtor(const char *symbol);

static void cut_clone_suffixes(char *symbol)
{
	for (char *dot = strchr(symbol, '.'); dot != nullptr; dot = strchr(dot + 1, '.')) {
		if (clone_suffix_is_known(dot + 1, strcspn(dot + 1, "."))) {
			*dot = '\0';
			return;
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
	const char *text = spelling_identifier(DECL_ASSEMBLER_NAME_SET_P(function)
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
	    strchr(spelling_identifier(DECL_NAME(origin)), '.') != nullptr)
		return symbol;
	char *nested = concat(spelling_identifier(DECL_NAME(outer)),
			      "::", spelling_identifier(DECL_NAME(origin)), nullptr);

	free(symbol);
	return nested;
}
