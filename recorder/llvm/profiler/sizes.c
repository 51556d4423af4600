#include "recorder/llvm/profiler/sizes.h"

#include "common/base/alloc.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/thread_local.h"

static THREAD_LOCAL const void *module;
static THREAD_LOCAL struct function *pending;
static ptrec_counter counter;

static const void *(*module_of)(const void *value);
static const void *(*function_named)(const void *module, const char *symbol);
static unsigned (*instruction_count)(const void *function);

void sizes_see_module(const void *value)
{
	static const struct host_symbol needed[] = {
		HOST_SYMBOL("LLVMGetGlobalParent", NULL, &module_of),
		HOST_SYMBOL("LLVMGetNamedFunction", NULL, &function_named),
		HOST_SYMBOL("_ZNK4llvm8Function19getInstructionCountEv", NULL, &instruction_count),
	};

	if (counter == 0 && host_find(needed, COUNT_OF(needed)))
		counter = ptrec_counter_get("size");
	if (counter != 0)
		module = module_of(value);
}

void sizes_measure(struct function *function)
{
	if (module == NULL || function == NULL || function->symbol == NULL)
		return;

	/* By its name, as LLVM may have replaced or deleted it. */
	const void *value = function_named(module, function->symbol);
	const unsigned size = value != NULL ? instruction_count(value) : 0;

	if (size > function->size) {
		ptrec_count(counter, size - function->size);
		function->size = size;
	}
}

void sizes_measure_later(struct function *function)
{
	pending = function;
}

void sizes_catch_up(void)
{
	struct function *function = pending;

	pending = NULL;
	if (function != NULL && function == functions_innermost())
		sizes_measure(function);
}
