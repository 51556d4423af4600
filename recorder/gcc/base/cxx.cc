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

const void *cxx_instantiation()
{
	return cxx_is_language ? current_instantiation() : nullptr;
}
