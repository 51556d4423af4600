#include "recorder/gcc/cxx.h"

#include <cp/cp-tree.h>

bool cxx_is_in_template()
{
	return lang_GNU_CXX() && scope_chain != nullptr && processing_template_decl != 0;
}

bool cxx_is_mangled(tree function)
{
	return lang_GNU_CXX() && !DECL_EXTERN_C_P(function);
}

bool cxx_is_instantiation(tree function)
{
	return lang_GNU_CXX() && DECL_LANG_SPECIFIC(function) != nullptr &&
	       DECL_TEMPLATE_INSTANTIATION(function);
}

bool cxx_is_past_source()
{
	return lang_GNU_CXX() && at_eof != 0;
}
