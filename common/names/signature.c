#include "common/names/signature.h"

#include <string.h>

#include "common/base/map.h"
#include "common/base/strings.h"
#include "common/names/cxx_token.h"

#define LEVELS 64 /* of brackets; deeper ones share their places */

struct signature_parser {
	struct signature signature;
	uint64_t class_name;   /* the component before the last */
	unsigned depth;	       /* in brackets */
	uint64_t is_const;     /* a bit for each depth: the type being read there is const */
	uint64_t has_defaults; /* likewise: these are the arguments of a standard container */
	struct cxx_token word; /* the last */
	uint64_t before_argument[LEVELS]; /* the whole hash so far, at each depth */
};

static bool is_container(struct cxx_token word)
{
	static const char *const names[] = {
		"vector",   "deque", "list",	 "forward_list", "set",
		"multiset", "map",   "multimap", "unique_ptr",	 "_Rb_tree",
	};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (cxx_token_is(word, names[i]))
			return true;
	return word.length > 0 &&
	       (starts_with(word.text, "basic_") || starts_with(word.text, "unordered_"));
}

/* Skips a default template argument that follows a comma. Returns `at` if there is none. */
static const char *after_default_argument(const char *at)
{
	static const char *const defaults[] = {
		"allocator<", "char_traits<", "default_delete<", "less<", "hash<", "equal_to<",
	};
	const char *name = at + strlen(" std::");

	if (!starts_with(at, " std::"))
		return at;
	if (starts_with(name, "__1::"))
		name += strlen("__1::");
	for (size_t i = 0; i < COUNT_OF(defaults); i++)
		if (starts_with(name, defaults[i]) &&
		    !starts_with(name + strlen(defaults[i]), "void>"))
			return cxx_token_skip_arguments(name + strlen(defaults[i]));
	return at;
}

static void add(struct signature_parser *parser, const char *text, size_t length)
{
	struct signature *signature = &parser->signature;

	signature->whole = hash_bytes(text, length, signature->whole);
	if (parser->depth == 0)
		signature->last = hash_bytes(text, length, signature->last);
}

static uint64_t level_bit(const struct signature_parser *parser)
{
	return UINT64_C(1) << parser->depth % LEVELS;
}

static void add_sign(struct signature_parser *parser, struct cxx_token sign)
{
	const char byte = *sign.text;

	if (byte != ':' && byte != '<' && byte != '(' && parser->is_const & level_bit(parser)) {
		parser->is_const &= ~level_bit(parser);
		add(parser, "const", strlen("const"));
	}
	parser->signature.is_instance |= byte == '<';
	parser->depth += byte == '<' || byte == '(';
	if (parser->depth == 0 && byte == ':')
		parser->class_name = parser->signature.last;
	add(parser, sign.text, sign.length);
	if (byte == '<' && is_container(parser->word))
		parser->has_defaults |= level_bit(parser);
	else if (byte == '<' || byte == '(')
		parser->has_defaults &= ~level_bit(parser);
	if (byte == '<' || byte == '(' || byte == ',')
		parser->before_argument[parser->depth % LEVELS] = parser->signature.whole;
	parser->depth -= (byte == '>' || byte == ')') && parser->depth > 0;
	if (parser->depth == 0 && byte == ':')
		parser->signature.last = 0;
	if (parser->depth == 0)
		parser->signature.is_structor = byte == '~';
}

static void add_word(struct signature_parser *parser, struct cxx_token word)
{
	parser->word = word;
	if (*word.text == 'c' && cxx_token_is(word, "const"))
		parser->is_const |= level_bit(parser);
	else if (*word.text >= '0' && *word.text <= '9')
		add(parser, word.text, strspn(word.text, "0123456789"));
	else
		add(parser, word.text, word.length);
}

/*
 * As an argument, a lambda is "(lambda at a.cpp:9:35)" in Clang's spelling and "f(int)::$_0" in the
 * demangler's. So all that the argument has added to the hash is dropped.
 */
static void add_lambda(struct signature_parser *parser)
{
	if (parser->depth > 0)
		parser->signature.whole = parser->before_argument[parser->depth % LEVELS];
	add(parser, "(lambda)", strlen("(lambda)"));
	parser->signature.has_lambda = true;
}

struct signature signature_of(const char *name)
{
	struct signature_parser parser = { 0 };
	struct signature *signature = &parser.signature;
	struct cxx_token token;

	while ((token = cxx_token_next(&name)).kind != CXX_END) {
		const bool may_default =
			*token.text == ',' && parser.has_defaults & level_bit(&parser);
		const char *after = may_default ? after_default_argument(name) : name;

		if (after != name)
			name = after;
		else if (token.kind == CXX_SIGN)
			add_sign(&parser, token);
		else if (token.kind == CXX_LAMBDA)
			add_lambda(&parser);
		else if (token.kind == CXX_WORD || token.kind == CXX_OPERATOR)
			add_word(&parser, token);
		if (token.kind == CXX_OPERATOR)
			signature->may_be_implied = cxx_token_is(token, "operator=") ||
						    cxx_token_is(token, "operator==") ||
						    cxx_token_is(token, "operator()");
	}
	signature->is_structor |= signature->last == parser.class_name;
	signature->may_be_implied |= signature->is_structor;
	return *signature;
}
