#include "common/names/llvm_pass.h"

#include <string.h>

#include "common/base/strings.h"

bool llvm_pass_is_wrapper(const char *name)
{
	return strstr(name, "PassManager<") != NULL || ends_with(name, "PassAdaptor") ||
	       strstr(name, "PassAdaptor<") != NULL || strcmp(name, "DevirtSCCRepeatedPass") == 0 ||
	       strcmp(name, "ModuleInlinerWrapperPass") == 0;
}
