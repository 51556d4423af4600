#include "recorder/llvm/clang/trial.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "recorder/llvm/clang/ast.h"
#include "recorder/llvm/clang/front_end.h"
#include "recorder/llvm/clang/include_graph.h"
#include "recorder/llvm/clang/parser.h"
#include "recorder/llvm/clang/restart.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/profiler/check.h"
#include "recorder/llvm/profiler/functions.h"
#include "recorder/llvm/profiler/profiler.h"

#define TRIAL_VARIABLE "PTVIEW_CLANG_TRIAL"
#define LEAST_VISITS 3 /* the parser, the code emitter and a pass */

static const char source[] =
	"namespace space {\n"
	"template <class T> struct box { T value; T get() { return value; } };\n"
	"template <class T> T twice(T x) { return x + x; }\n"
	"constexpr int step = 2;\n"
	"static_assert(step == 2, \"\");\n"
	"static int hidden(int x) { return twice(box<int>{ x }.get()); }\n"
	"}\n"
	"int shown(int x) { return space::hidden(x) + space::step; }\n"
	"namespace space { extern const int apart; }\n"
	"extern \"C++\" { extern \"C++\" { const int space::apart = 1; } }\n"
	"static_assert(space::step == 2,\n"
	"              \"\");\n"
	"#include </dev/null>\n";

static unsigned layout;
static bool saw_include, saw_parser;

static void run_trial(void)
{
	const char *command[] = { "clang",	   "-cc1",	 "-load",     host_own_file(),
				  "-disable-free", "-std=c++17", "-emit-obj", "-o",
				  "/dev/null",	   "-xc++",	 "-",	      NULL };
	int channel[2];

	if (pipe(channel) == -1 || write(channel[1], source, sizeof(source) - 1) == -1 ||
	    dup2(channel[0], STDIN_FILENO) == -1 || setenv(TRIAL_VARIABLE, "1", 1) == -1)
		return;
	close(channel[1]);
	restart_with(&(struct words){ .items = command, .count = COUNT_OF(command) - 1 });
}

unsigned trial_check_clang(void)
{
	/* Calls within one object cannot be redirected. */
	if (!profiler_find() || !ast_find() ||
	    host_file(ast_library()) == host_file(profiler_library()))
		return PROFILER_UNKNOWN;
	return check_program(run_trial, ast_library());
}

static const struct decl *expect_function(const char *symbol, const char *name, unsigned line,
					  bool local)
{
	const struct function *function = functions_by_symbol(slice_of(symbol), false);
	struct cxx_string found;

	if (function == NULL || function->declaration == NULL || function->visits < LEAST_VISITS)
		check_fail();

	const struct ast_place place = ast_place(function->declaration);

	ast_name(function->declaration, &found);
	if (strcmp(found.text, name) != 0 || place.line != line ||
	    strcmp(place.file, "<stdin>") != 0 || ast_is_local(function->declaration) != local)
		check_fail();
	cxx_string_free(&found);
	return function->declaration;
}

static void expect_instance(const char *symbol, const char *name, unsigned line, bool is_inline)
{
	const struct decl *instance = expect_function(symbol, name, line, false);

	if (!ast_is_implicit_instance(instance) || ast_is_inline_instance(instance) != is_inline ||
	    ast_requested_at(instance).line != 6)
		check_fail();
}

static void expect_include(const struct include_directive *directive, const char *path)
{
	saw_include = directive->includer == NULL && directive->line == 13 && directive->angled &&
		      strcmp(directive->name, "/dev/null") == 0 && strcmp(path, "/dev/null") == 0;

	/* The parser has passed the semicolon, and its next token so far is in the directive. */
	saw_parser = parser_assertion().line == 11 &&
		     ast_place_at(parser_sources(), (uint32_t)parser_position()).line == 13;
}

static const struct decl *expect_next(const struct decl_context *unit, const struct decl *after,
				      const char *kind)
{
	const struct decl *next = ast_next(unit, after);

	if (next == NULL || strcmp(ast_kind(next), kind) != 0 || ast_is_implicit(next))
		check_fail();
	return next;
}

/* The way leads into two blocks, and out of them from a variable that belongs elsewhere. */
static void expect_rest(const struct decl_context *unit, const struct decl *decl)
{
	static const char *const kinds[] = { "Function",    "Namespace", "LinkageSpec",
					     "LinkageSpec", "Var",	 "StaticAssert" };

	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		decl = expect_next(unit, decl, kinds[i]);
	if (decl != ast_last(unit) || !ast_is_implicit(ast_next(unit, NULL)))
		check_fail();
}

static void judge(void)
{
	const struct decl *shown = expect_function("_Z5showni", "shown", 8, false);
	const struct decl *hidden =
		expect_function("_ZN5spaceL6hiddenEi", "space::hidden", 6, true);
	const struct decl_context *unit = ast_unit_of(shown);
	const struct decl *space = ast_next(unit, NULL);

	expect_instance("_ZN5space5twiceIiEET_S1_", "space::twice", 3, false);
	expect_instance("_ZN5space3boxIiE3getEv", "space::box<int>::get", 2, true);
	while (space != NULL && strcmp(ast_kind(space), "Namespace") != 0)
		space = ast_next(unit, space);
	if (!saw_include || !saw_parser || space == NULL ||
	    ast_last(ast_namespace(space)) != hidden || !front_end_is_idle())
		check_fail();
	expect_rest(unit, space);
	check_pass(layout);
}

bool trial_serve(void)
{
	if (getenv(TRIAL_VARIABLE) == NULL)
		return false;
	if (!profiler_find() || !ast_find())
		check_fail();
	layout = check_mirror();
	include_graph_listen(expect_include);
	if (!front_end_start(judge))
		check_fail();
	return true;
}
