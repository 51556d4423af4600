/* Recursive descent. A timer may recurse: ptview counts its time once. */
#include <ctype.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "recorder/examples/toy.h"
#include "recorder/ptrec.h"

#define MAX_NESTING 1000

enum {
	WORD = 256,
	NUMBER
};

struct variable {
	struct variable *next;
	char name[TOY_NAME_SIZE];
	size_t value;
};

struct parser {
	const char *path;
	FILE *file;
	int line, token, nesting;
	char text[TOY_NAME_SIZE];
	struct function *function;
	struct variable *variables; /* the newest first */
};

static _Noreturn void fail(const struct parser *parser, const char *problem)
{
	errx(1, "%s:%d: %s", parser->path, parser->line, problem);
}

static void advance(struct parser *parser)
{
	size_t length = 0;
	int next;

	while (isspace(next = getc(parser->file)))
		parser->line += next == '\n';
	parser->token = isdigit(next) ? NUMBER : isalpha(next) || next == '_' ? WORD : next;
	for (; isalnum(next) || next == '_'; next = getc(parser->file)) {
		if (length + 1 == TOY_NAME_SIZE)
			fail(parser, "a word is too long");
		parser->text[length++] = (char)next;
	}
	parser->text[length] = '\0';
	if (length > 0)
		ungetc(next, parser->file);
}

static bool accept(struct parser *parser, int token)
{
	const bool found = parser->token == token;

	if (found)
		advance(parser);
	return found;
}

static void expect(struct parser *parser, int token)
{
	if (!accept(parser, token))
		fail(parser, "syntax error");
}

static void take_word(struct parser *parser, char word[TOY_NAME_SIZE])
{
	memcpy(word, parser->text, TOY_NAME_SIZE);
	expect(parser, WORD);
}

static size_t append(struct function *function, struct instruction instruction)
{
	if (function->length == function->capacity) {
		struct instruction *code = toy_allocate(2 * function->capacity, sizeof(*code));

		memcpy(code, function->code, function->length * sizeof(*code));
		toy_free(function->code, function->capacity, sizeof(*code));
		function->code = code;
		function->capacity *= 2;
	}
	function->code[function->length] = instruction;
	return function->length++;
}

static void define(struct parser *parser, const char name[TOY_NAME_SIZE], size_t value)
{
	struct variable *variable = toy_allocate(1, sizeof(*variable));

	*variable = (struct variable){ .next = parser->variables, .value = value };
	memcpy(variable->name, name, TOY_NAME_SIZE);
	parser->variables = variable;
}

static size_t look_up(struct parser *parser)
{
	PTREC_SCOPE("front end", "name lookup");
	for (const struct variable *known = parser->variables; known != NULL; known = known->next)
		if (strcmp(known->name, parser->text) == 0)
			return known->value;
	fail(parser, "unknown name");
}

static size_t parse_expression(struct parser *parser, size_t level);

static size_t parse_operand(struct parser *parser)
{
	if (accept(parser, '(')) {
		PTREC_SCOPE("front end", "parentheses");
		if (++parser->nesting > MAX_NESTING)
			fail(parser, "too many parentheses");

		const size_t value = parse_expression(parser, 0);

		parser->nesting--;
		expect(parser, ')');
		return value;
	}
	if (parser->token != WORD && parser->token != NUMBER)
		fail(parser, "syntax error");

	const struct instruction constant = { .operation = TOY_CONSTANT,
					      .number = strtoll(parser->text, NULL, 0) };
	const size_t value =
		parser->token == WORD ? look_up(parser) : append(parser->function, constant);

	advance(parser);
	return value;
}

static size_t parse_expression(struct parser *parser, size_t level)
{
	static const char *const operators[] = { "|", "^", "&", "+-", "*", NULL };

	if (operators[level] == NULL)
		return parse_operand(parser);

	size_t value = parse_expression(parser, level + 1);

	while (parser->token > 0 && parser->token < WORD &&
	       strchr(operators[level], parser->token) != NULL) {
		struct instruction binary = { .operation = parser->token, .left = value };

		advance(parser);
		binary.right = parse_expression(parser, level + 1);
		value = append(parser->function, binary);
	}
	return value;
}

static void parse_parameters(struct parser *parser)
{
	expect(parser, '(');
	for (int64_t count = 0; !accept(parser, ')'); count++) {
		const struct instruction parameter = { .operation = TOY_PARAMETER,
						       .number = count };
		char name[TOY_NAME_SIZE];

		if (count == TOY_MAX_PARAMETERS)
			fail(parser, "too many parameters");
		if (count > 0)
			expect(parser, ',');
		take_word(parser, name);
		define(parser, name, append(parser->function, parameter));
	}
}

static void parse_body(struct parser *parser)
{
	char name[TOY_NAME_SIZE];

	expect(parser, '{');
	for (take_word(parser, name); strcmp(name, "return") != 0; take_word(parser, name)) {
		expect(parser, '=');
		define(parser, name, parse_expression(parser, 0));
		expect(parser, ';');
	}
	parser->function->result = parse_expression(parser, 0);
	expect(parser, ';');
	expect(parser, '}');
}

static void parse_function(struct parser *parser, struct function *function)
{
	parser->function = function;
	take_word(parser, function->name);

	/* The same name as in the back end, so parsing and emission are one row. */
	ptrec_function_begin_numbered(function->name, function->number);
	function->capacity = 16;
	function->code = toy_allocate(function->capacity, sizeof(*function->code));
	parse_parameters(parser);
	parse_body(parser);
	while (parser->variables != NULL) {
		struct variable *variable = parser->variables;

		parser->variables = variable->next;
		toy_free(variable, 1, sizeof(*variable));
	}
	ptrec_function_end();
}

struct function *parse_file(const char *path)
{
	PTREC_SCOPE("front end", "parse");
	struct parser parser = { .path = path, .file = fopen(path, "r"), .line = 1 };
	struct function *first = NULL, **last = &first;

	if (parser.file == NULL)
		err(1, "%s", path);
	advance(&parser);
	for (size_t number = 1; parser.token != EOF; number++, last = &(*last)->next) {
		*last = toy_allocate(1, sizeof(**last));
		(*last)->number = number;
		parse_function(&parser, *last);
	}
	if (ferror(parser.file))
		err(1, "%s", path);
	fclose(parser.file);
	return first;
}
