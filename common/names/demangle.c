#include "common/names/demangle.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "common/base/strings.h"

/*
 * libiberty uses about 100 bytes of stack for each byte of a symbol, so by default it refuses
 * symbols over 1,024 bytes. A symbol of this length still fits on a thread's stack.
 */
#define MAX_SYMBOL 16384
/* Substitutions let a short symbol stand for gigabytes. */
#define MAX_DEMANGLED (256 * 1024)

struct demangled {
	struct string_builder text;
	jmp_buf too_long;
};

static void append(const char *part, size_t length, void *context)
{
	struct demangled *output = context;

	/* These demanglers allocate nothing, so it is safe to jump out of them. */
	if (output->text.length + length > MAX_DEMANGLED)
		longjmp(output->too_long, 1);
	string_builder_add_bytes(&output->text, part, length);
}

/* Rust first, since its older symbols are valid C++ too. */
static bool run_demanglers(const char *symbol, int options, struct demangled *output)
{
	if (setjmp(output->too_long) != 0)
		return false;
	if (rust_demangle_callback(symbol, options, append, output))
		return true;
	output->text.length = 0;
	return cplus_demangle_v3_callback(symbol, options | DMGL_NO_RECURSE_LIMIT, append, output);
}

/* gfortran spells a module's procedure __MODULE_MOD_NAME. */
static char *demangle_fortran(const char *symbol)
{
	const char *mark = strstr(symbol, "_MOD_");

	if (mark == NULL || mark <= symbol + 2)
		return NULL;
	return xasprintf("%.*s::%s", (int)(mark - symbol - 2), symbol + 2, mark + strlen("_MOD_"));
}

char *demangle(const char *symbol, bool parameters)
{
	if (symbol[0] != '_' || strnlen(symbol, MAX_SYMBOL + 1) > MAX_SYMBOL)
		return NULL;
	if (starts_with(symbol, "__Z")) /* as on macOS */
		symbol++;
	else if (symbol[1] == '_')
		return demangle_fortran(symbol);

	struct demangled output = { 0 };

	if (run_demanglers(symbol, DMGL_ANSI | (parameters ? DMGL_PARAMS : 0), &output) &&
	    output.text.length > 0)
		return output.text.text;
	free(output.text.text);
	return NULL;
}
