#include "recorder/llvm/clang/parser.h"

#include "recorder/llvm/host.h"

#define SOURCE_MANAGER 11  /* its word in a Preprocessor */
#define ASSERTION_LINES 32 /* a longer one is not recognised */

struct token {
	uint32_t location, length;
	const void *data;
	uint16_t kind, flags;
};

struct parser {
	const void *methods;
	void *const *preprocessor;
	struct token next;
	uint32_t passed; /* the location of the token before */
};

/* The crash note that is on top when parsing begins. */
struct parser_note {
	const void *methods, *next;
	const struct parser *parser;
};

static const struct parser *parser;

bool parser_find(void)
{
	static const struct parser_note *(*top_note)(void);
	static const struct host_symbol needed =
		HOST_SYMBOL("_ZN4llvm20SavePrettyStackStateEv", NULL, &top_note);
	static bool tried;

	if (tried)
		return false;
	tried = true;
	if (host_find(&needed, 1) && top_note() != NULL)
		parser = top_note()->parser;
	return parser != NULL;
}

void *const *parser_preprocessor(void)
{
	return parser->preprocessor;
}

const void *parser_sources(void)
{
	return parser->preprocessor[SOURCE_MANAGER];
}

void parser_forget(void)
{
	parser = NULL;
}

uint64_t parser_position(void)
{
	return parser != NULL ? (uint64_t)parser->passed << 32 | parser->next.location : 0;
}

bool parser_is_inside(const struct decl *decl)
{
	if (parser == NULL)
		return false;

	const uint32_t from = ast_location(decl), to = parser->next.location;

	/* Those of a precompiled header are higher, and its files must not be opened. */
	if (from > to)
		return false;

	const char *name = ast_text(parser_sources(), from), *next = ast_text(parser_sources(), to);

	/* Only within one file do locations count bytes. */
	return name != NULL && next != NULL && (uintptr_t)next - (uintptr_t)name == to - from &&
	       memchr(name, ';', to - from) == NULL;
}

static bool begins_assertion(struct slice line)
{
	while (line.length > 0 && (*line.text == ' ' || *line.text == '\t'))
		line = (struct slice){ line.text + 1, line.length - 1 };
	return slice_starts_with(line, "static_assert") ||
	       slice_starts_with(line, "_Static_assert");
}

struct ast_place parser_assertion(void)
{
	const struct ast_place none = { 0 };

	if (parser == NULL)
		return none;

	const void *sources = parser_sources();
	uint32_t end = parser->passed;
	const char *text = ast_text(sources, end);

	if (text == NULL || *text != ';')
		return none;
	for (unsigned i = 0; i < ASSERTION_LINES; i++) {
		const struct ast_place place = ast_place_in_file(sources, end);

		if (place.file == NULL || place.column == 0)
			break;

		const uint32_t length = place.column - 1;
		const struct slice line = { text - length, length };

		if (memchr(line.text, ';', line.length) != NULL)
			break;
		if (begins_assertion(line))
			return ast_place_at(sources, end);
		if (place.line <= 1)
			break;
		end -= length + 1;
		text -= length + 1;
	}
	return none;
}
