#include "common/names/signature.h"

#include <string.h>

#include "common/base/map.h"
#include "common/base/strings.h"
#include "common/names/cxx_token.h"

#define LEVELS 64 /* of brackets; deeper ones share their places */

struct reading {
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

/* After a comma. Returns `at` itself if what follows is no such argument. */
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

static void add(struct reading *reading, const char *text, size_t length)
{
	struct signature *signature = &reading->signature;

	signature->whole = hash_bytes(text, length, signature->whole);
	if (reading->depth == 0)
		signature->last = hash_bytes(text, length, signature->last);
}

static uint64_t level_bit(const struct reading *reading)
{
	return UINT64_C(1) << reading->depth % LEVELS;
}

static void add_sign(struct reading *reading, struct cxx_token sign)
{
	const char byte = *sign.text;

	if (byte != ':' && byte != '<' && byte != '(' && reading->is_const & level_bit(reading)) {
		reading->is_const &= ~level_bit(reading);
		add(reading, "const", strlen("const"));
	}
	reading->signature.is_instance |= byte == '<';
	reading->depth += byte == '<' || byte == '(';
	if (reading->depth == 0 && byte == ':')
		reading->class_name = reading->signature.last;
	add(reading, sign.text, sign.length);
	if (byte == '<' && is_container(reading->word))
		reading->has_defaults |= level_bit(reading);
	else if (byte == '<' || byte == '(')
		reading->has_defaults &= ~level_bit(reading);
	if (byte == '<' || byte == '(' || byte == ',')
		reading->before_argument[reading->depth % LEVELS] = reading->signature.whole;
	reading->depth -= (byte == '>' || byte == ')') && reading->depth > 0;
	if (reading->depth == 0 && byte == ':')
		reading->signature.last = 0;
	if (reading->depth == 0)
		reading->signature.is_structor = byte == '~';
}

static void add_word(struct reading *reading, struct cxx_token word)
{
	reading->word = word;
	if (*word.text == 'c' && cxx_token_is(word, "const"))
		reading->is_const |= level_bit(reading);
	else if (*word.text >= '0' && *word.text <= '9')
		add(reading, word.text, strspn(word.text, "0123456789"));
	else
		add(reading, word.text, word.length);
}

/* As an argument it is "(lambda at a.cpp:9:35)" to one side and "f(int)::$_0" to the other. */
static void add_lambda(struct reading *reading)
{
	if (reading->depth > 0)
		reading->signature.whole = reading->before_argument[reading->depth % LEVELS];
	add(reading, "(lambda)", strlen("(lambda)"));
	reading->signature.has_lambda = true;
}

struct signature signature_of(const char *name)
{
	struct reading reading = { 0 };
	struct signature *signature = &reading.signature;
	struct cxx_token token;

	while ((token = cxx_token_next(&name)).kind != CXX_END) {
		const bool may_default =
			*token.text == ',' && reading.has_defaults & level_bit(&reading);
		const char *after = may_default ? after_default_argument(name) : name;

		if (after != name)
			name = after;
		else if (token.kind == CXX_SIGN)
			add_sign(&reading, token);
		else if (token.kind == CXX_LAMBDA)
			add_lambda(&reading);
		else if (token.kind == CXX_WORD || token.kind == CXX_OPERATOR)
			add_word(&reading, token);
		if (token.kind == CXX_OPERATOR)
			signature->may_be_implied = cxx_token_is(token, "operator=") ||
						    cxx_token_is(token, "operator==") ||
						    cxx_token_is(token, "operator()");
	}
	signature->is_structor |= signature->last == reading.class_name;
	signature->may_be_implied |= signature->is_structor;
	return *signature;
}
