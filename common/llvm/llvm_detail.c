#include "common/llvm/llvm_detail.h"

#include "common/base/alloc.h"
#include "common/llvm/llvm_pass.h"

#define RANDOM_DIGITS 6

static const struct {
	const char *name;
	enum detail_kind detail_kind;
} known_events[] = {
	{ "ExecuteCompiler", DETAIL_ROOT },
	{ "ExecuteLinker", DETAIL_ROOT },
	{ "OptModule", DETAIL_MODULE },
	{ "Source", DETAIL_HEADER },
	{ "RunPass", DETAIL_PASS_NAME },
	{ "RunLoopPass", DETAIL_PASS_NAME },
	{ "InstantiateClass", DETAIL_CLASS_INSTANCE },
	{ "InstantiateFunction", DETAIL_FUNCTION_INSTANCE },
	{ "CodeGen Function", DETAIL_EMITTED_FUNCTION },
	{ "ParseFunctionDefinition", DETAIL_PARSED_FUNCTION },
	{ "OptFunction", DETAIL_SYMBOL },
};

/* A pass that these rules miss still belongs to the function of the span around it. */
enum detail_kind llvm_detail_kind(const char *event_name)
{
	for (size_t i = 0; i < COUNT_OF(known_events); i++)
		if (strcmp(event_name, known_events[i].name) == 0)
			return known_events[i].detail_kind;
	if (llvm_pass_is_wrapper(event_name))
		return DETAIL_PASS;
	if (strstr(event_name, "Analysis") != NULL)
		return DETAIL_ANALYSIS;
	return slice_ends_with(slice_of(event_name), "Pass") ? DETAIL_PASS : DETAIL_PLAIN;
}

struct slice llvm_detail_function(struct slice detail)
{
	static const char mark[] = " in function ";

	if (detail.length > 2 && detail.text[0] == '(' && slice_ends_with(detail, ")"))
		return (struct slice){ detail.text + 1, detail.length - 2 };
	if (!slice_starts_with(detail, "loop "))
		return detail;

	const char *found = memmem(detail.text, detail.length, mark, strlen(mark));

	if (found == NULL)
		return detail;
	found += strlen(mark);
	return (struct slice){ found, detail.length - (size_t)(found - detail.text) };
}

bool llvm_detail_is_symbol(struct slice function)
{
	const bool is_made_up = slice_starts_with(function, "_Z") ||
				slice_starts_with(function, "_GLOBAL__") ||
				slice_starts_with(function, "__cxx_") ||
				slice_starts_with(function, "?" /* as on Windows */);

	for (const char *sign = is_made_up ? " " : " ./\\[<(-"; *sign != '\0'; sign++)
		if (memchr(function.text, *sign, function.length) != NULL)
			return false;
	return function.length > 0;
}

const char *llvm_detail_module(char *name)
{
	char *offset = strstr(name, " at "), *dash = strrchr(name, '-');

	if (offset != NULL && slice_ends_with(slice_of(name), ")")) {
		memcpy(offset, ")", sizeof(")"));
	} else if (name[0] == '/' && dash != NULL &&
		   strspn(dash + 1, "0123456789abcdef") == RANDOM_DIGITS &&
		   strcmp(dash + 1 + RANDOM_DIGITS, ".o") == 0) {
		memcpy(dash, ".o", sizeof(".o"));
		return strrchr(name, '/') + 1;
	}
	return name;
}
