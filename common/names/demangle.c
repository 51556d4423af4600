#include "common/names/demangle.h"

#include <ctype.h>
#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "common/base/strings.h"
#include "common/names/llvm_demangler.h"

/*
 * libiberty uses about 100 bytes of stack for each byte of a symbol, so by default it refuses
 * symbols over 1,024 bytes. A symbol of this length still fits on a thread's stack.
 */
#define MAX_SYMBOL 16384
/* Substitutions let a short symbol stand for gigabytes. */
#define MAX_DEMANGLED ((size_t)256 * 1024)

struct demangled {
	struct string_builder text;
	jmp_buf escape;
	bool too_long;
};

static void append(const char *part, size_t length, void *context)
{
	struct demangled *output = context;

	/* These demanglers allocate nothing, so it is safe to jump out of them. */
	output->too_long = output->text.length + length > MAX_DEMANGLED;
	if (output->too_long)
		longjmp(output->escape, 1);
	string_builder_add_bytes(&output->text, part, length);
}

/* Rust first, since its older symbols are valid C++ too. */
static bool run_demanglers(const char *symbol, int options, struct demangled *output)
{
	if (setjmp(output->escape) != 0)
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

/* Spells a Microsoft name as Clang's front end does, in place. */
static void respell(char *name)
{
	static const char *const spellings[][2] = {
		{ "`anonymous namespace'", "(anonymous namespace)" },
		{ "(void)", "()" },
		{ "class ", "" },
		{ "struct ", "" },
		{ "union ", "" },
		{ "enum ", "" },
		{ "__cdecl ", "" },
	};
	char *end = name, before = ' ';

	for (const char *at = name; *at != '\0';) {
		const bool in_word = isalpha((unsigned char)*at) &&
				     (isalnum((unsigned char)before) || before == '_');
		size_t i = in_word ? COUNT_OF(spellings) : 0;

		while (i < COUNT_OF(spellings) && !starts_with(at, spellings[i][0]))
			i++;
		if (i == COUNT_OF(spellings)) {
			*end++ = before = *at++;
		} else {
			end = mempcpy(end, spellings[i][1], strlen(spellings[i][1]));
			at += strlen(spellings[i][0]);
		}
	}
	*end = '\0';
}

static void drop_parameters(char *name)
{
	char *at = strrchr(name, ')');

	if (at == NULL || strpbrk(at, ":>'") != NULL)
		return;
	for (size_t depth = 1; depth > 0 && at > name;) {
		at--;
		depth = depth + (*at == ')') - (*at == '(');
	}
	if (at > name)
		*at = '\0';
}

static char *demangle_microsoft(const char *symbol, bool parameters)
{
	char *name = llvm_demangler_run(symbol, true, MAX_DEMANGLED);

	if (name != NULL)
		respell(name);
	if (name != NULL && !parameters)
		drop_parameters(name);
	return name;
}

char *demangle(const char *symbol, bool parameters)
{
	if ((symbol[0] != '_' && symbol[0] != '?') || strnlen(symbol, MAX_SYMBOL + 1) > MAX_SYMBOL)
		return NULL;
	if (symbol[0] == '?')
		return strchr(symbol, '@') != NULL ? demangle_microsoft(symbol, parameters) : NULL;
	if (starts_with(symbol, "__Z")) /* as on macOS */
		symbol++;
	else if (symbol[1] == '_')
		return demangle_fortran(symbol);

	struct demangled output = { 0 };

	if (run_demanglers(symbol, DMGL_ANSI | (parameters ? DMGL_PARAMS : 0), &output) &&
	    output.text.length > 0)
		return output.text.text;
	free(output.text.text);
	if (symbol[1] != 'Z' || output.too_long)
		return NULL;
	return llvm_demangler_run(symbol, parameters, MAX_DEMANGLED);
}
