#include "recorder/gcc/declarations.h"

#include "recorder/gcc/names/spelling.h"

/* By name, as GCC makes a new tree for each declaration of a variable. */
static name_map<subject *> *declarations;

static subject *declaration_named(const char *name, location_t place, bool local)
{
	if (subject **known = declarations->get(name))
		return *known;

	subject *made = subject_new(PTREC_KIND_DECLARATION, name);

	subject_locate(made, place, local);
	declarations->put(xstrdup(name), made);
	return made;
}

static subject *declaration_at(const char *keyword, location_t place)
{
	const expanded_location where = expand_location(place);
	char *name = xasprintf("%s at %s:%d", keyword,
			       where.file != nullptr ? lbasename(where.file) : "", where.line);
	subject *found = declaration_named(name, place, false);

	free(name);
	return found;
}

/* The class or function around it that stands at file scope. */
static tree outermost_entity(tree entity)
{
	tree outer = TYPE_P(entity) ? TYPE_CONTEXT(entity) : DECL_CONTEXT(entity);

	return outer != NULL_TREE && (TYPE_P(outer) || TREE_CODE(outer) == FUNCTION_DECL)
		       ? outermost_entity(outer)
		       : entity;
}

subject *declarations_subject(tree entity)
{
	/* A static member has an initializer of its own. */
	if (!VAR_P(entity))
		entity = outermost_entity(entity);

	tree declaration = TYPE_P(entity) ? TYPE_STUB_DECL(entity) : entity;

	if (declaration == NULL_TREE)
		return nullptr;
	if (TREE_CODE(entity) == ENUMERAL_TYPE && IDENTIFIER_ANON_P(DECL_NAME(declaration)))
		return declaration_at("enum", DECL_SOURCE_LOCATION(declaration));
	return declaration_named(spelling_qualified(entity), DECL_SOURCE_LOCATION(declaration),
				 VAR_P(entity) && !TREE_PUBLIC(entity));
}

subject *declarations_assertion(location_t place)
{
	return declaration_at("static_assert", place);
}

void declarations_begin()
{
	declarations = new name_map<subject *>(256);
}
