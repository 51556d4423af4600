#include "common/llvm/llvm_pass.h"

#include "common/base/slice.h"

bool llvm_pass_is_wrapper(const char *name)
{
	const struct slice text = slice_of(name);

	return slice_holds(text, "PassManager<") || slice_ends_with(text, "PassAdaptor") ||
	       slice_holds(text, "PassAdaptor<") || slice_is(text, "DevirtSCCRepeatedPass") ||
	       slice_is(text, "ModuleInlinerWrapperPass");
}

bool llvm_pass_is_scaffolding(const char *name)
{
	const struct slice text = slice_of(name);

	return llvm_pass_is_wrapper(name) || slice_is(text, "OptModule") ||
	       slice_is(text, "OptFunction") || slice_ends_with(text, " Pass Manager");
}
