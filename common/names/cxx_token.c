#include "common/names/cxx_token.h"

#include <string.h>

#include "common/base/strings.h"

static bool is_word_byte(char byte)
{
	return (unsigned)((byte | ('a' - 'A')) - 'a') < 26 || byte == '_' ||
	       (unsigned)(byte - '0') < 10 || byte == '$' || (unsigned char)byte >= 0x80;
}

static const char *after_any(const char *at, const char *const *choices)
{
	for (; *choices != NULL; choices++)
		if (starts_with(at, *choices))
			return at + strlen(*choices);
	return NULL;
}

/* `at` is on the opening bracket. */
static const char *after_brackets(const char *at, char closing)
{
	const char opening = *at;
	size_t depth = 0;

	for (; *at != '\0'; at++) {
		depth += *at == opening;
		if (*at == closing && --depth == 0)
			return at + 1;
	}
	return at;
}

/* Clang prints operator< for char as "operator<<char>". */
static bool begins_argument(const char *at)
{
	static const char *const unnamed[] = { "(anonymous ", "(lambda", "(unnamed ", NULL };

	return is_word_byte(*at) || *at == '-' || *at == '\'' || after_any(at, unnamed) != NULL;
}

static const char *after_operator_sign(const char *at)
{
	static const char *const long_signs[] = {
		"<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=",   "->",
		"()",  "[]",  "&&",  "||",  "++", "--", "==", "!=",   "+=",
		"-=",  "*=",  "/=",  "%=",  "^=", "&=", "|=", "\"\"", NULL,
	};
	const char *end = after_any(at, long_signs);

	if (starts_with(at, "<<") && begins_argument(at + 2))
		return at + 1;
	if (end != NULL)
		return end;
	return *at != '\0' && strchr("<>+-*/%^&|~!=,", *at) != NULL ? at + 1 : at;
}

static const char *after_word(const char *at, enum cxx_kind *kind)
{
	static const char *const inline_namespaces[] = { "__cxx11::", "__1::", "__ndk1::", "_V2::",
							 NULL };
	const char *end = at, *hidden;

	while (is_word_byte(*end))
		end++;
	*kind = CXX_WORD;
	if (*at == '_' && *end == ':' && (hidden = after_any(at, inline_namespaces)) != NULL) {
		*kind = CXX_HIDDEN;
		return hidden;
	}
	if (*at == '$' && at[1] == '_' && end > at + 2 &&
	    at + 2 + strspn(at + 2, "0123456789") == end)
		*kind = CXX_LAMBDA;
	if (*at == 'o' && (size_t)(end - at) == strlen("operator") && starts_with(at, "operator")) {
		*kind = CXX_OPERATOR;
		return after_operator_sign(end);
	}
	return end;
}

static const char *after_token(const char *at, enum cxx_kind *kind)
{
	static const char *const lambdas[] = { "(lambda)", "(lambda at ", "(anonymous class)",
					       NULL };

	*kind = CXX_LAMBDA;
	if (*at == '(' && after_any(at, lambdas) != NULL)
		return after_brackets(at, ')');
	if (*at == '{' && starts_with(at, "{lambda"))
		return after_brackets(at, '}');
	if (*at == '<' && starts_with(at, "<lambda("))
		return after_brackets(at, '>');
	if (*at == '<' && starts_with(at, "<lambda_")) /* Microsoft's */
		return after_brackets(at, '>');
	if (*at == '\'' && starts_with(at, "'lambda") && strchr(at, '(') != NULL) /* LLVM's */
		return after_brackets(strchr(at, '('), ')');
	*kind = CXX_HIDDEN;
	if (*at == '[' && starts_with(at, "[abi:"))
		return after_brackets(at, ']');
	*kind = *at == '\0' ? CXX_END : *at == ' ' ? CXX_SPACE : CXX_SIGN;
	if ((at[0] == ':' && at[1] == ':') || (at[0] == '-' && at[1] == '>'))
		return at + 2;
	if (at[0] == '\'' && at[1] != '\0' && at[2] == '\'')
		return at + 3;
	return at + (*at != '\0');
}

struct cxx_token cxx_token_next(const char **at)
{
	const char *start = *at;
	enum cxx_kind kind;

	*at = is_word_byte(*start) ? after_word(start, &kind) : after_token(start, &kind);
	return (struct cxx_token){ kind, start, (size_t)(*at - start) };
}

bool cxx_token_is(struct cxx_token token, const char *text)
{
	return token.length == strlen(text) && memcmp(token.text, text, token.length) == 0;
}

const char *cxx_token_skip_arguments(const char *at)
{
	size_t angles = 1, parentheses = 0; /* between those, '<' and '>' may be comparisons */

	while (angles > 0 && *at != '\0') {
		const struct cxx_token token = cxx_token_next(&at);

		if (token.kind != CXX_SIGN)
			continue;
		if (*token.text == '(')
			parentheses++;
		else if (parentheses > 0)
			parentheses -= *token.text == ')';
		else if (*token.text == '<')
			angles++;
		else if (*token.text == '>')
			angles--;
	}
	return at;
}
