#include "recorder/gcc/base/cxx.h"

#include "recorder/gcc/base/cxx_tree.h"

bool cxx_is_language;

void cxx_begin()
{
	cxx_is_language = lang_GNU_CXX();
}

bool cxx_is_in_template()
{
	return cxx_is_language && scope_chain != nullptr && processing_template_decl != 0;
}

bool cxx_is_mangled(tree function)
{
	return cxx_is_language && !DECL_EXTERN_C_P(function);
}

bool cxx_is_past_source()
{
	return cxx_is_language && at_eof != 0;
}

tree cxx_class_being_defined()
{
	tree type = cxx_is_language && scope_chain != nullptr ? current_class_type : NULL_TREE;

	return type != NULL_TREE && CLASS_TYPE_P(type) && TYPE_BEING_DEFINED(type) ? type
										   : NULL_TREE;
}

/* Only a scoped one has a scope. Any other is the latest name, or owns it. */
tree cxx_enum_being_defined()
{
	if (!cxx_is_language || scope_chain == nullptr)
		return NULL_TREE;
	if (scope_chain->bindings->kind == sk_scoped_enum)
		return scope_chain->bindings->this_entity;

	tree latest = scope_chain->bindings->names;

	if (latest == NULL_TREE ||
	    (TREE_CODE(latest) != TYPE_DECL && TREE_CODE(latest) != CONST_DECL))
		return NULL_TREE;

	const bool is_enumerator = TREE_CODE(latest) == CONST_DECL;
	tree type = is_enumerator ? DECL_CONTEXT(latest) : TREE_TYPE(latest);

	if (type == NULL_TREE || TREE_CODE(type) != ENUMERAL_TYPE || OPAQUE_ENUM_P(type))
		return NULL_TREE;

	/* An enumerator gets the enum's type at the closing brace. */
	const bool is_open =
		is_enumerator ? TREE_TYPE(latest) != type : TYPE_VALUES(type) == NULL_TREE;

	return is_open ? type : NULL_TREE;
}

const void *cxx_instantiation()
{
	return cxx_is_language ? current_instantiation() : nullptr;
}
