/* The tokens of a C++ name, as compilers and demanglers print it. Any bytes will do. */
#ifndef NAMES_CXX_TOKEN_H
#define NAMES_CXX_TOKEN_H

#include <stdbool.h>
#include <stddef.h>

enum cxx_kind {
	CXX_END,
	CXX_WORD,     /* a name or a number */
	CXX_OPERATOR, /* the word with its sign: "operator<=>", "operator()" */
	CXX_LAMBDA,   /* or another class with no name, in any spelling */
	CXX_SPACE,
	CXX_HIDDEN, /* what only some spellings show: "[abi:cxx11]", "__cxx11::" */
	CXX_SIGN,   /* "::", "->", a character literal, or any other byte */
};

struct cxx_token {
	enum cxx_kind kind;
	const char *text;
	size_t length;
};

/* Takes a token from a terminated string. */
struct cxx_token cxx_token_next(const char **at);
bool cxx_token_is(struct cxx_token token, const char *text);
/* From just after a '<' to just after its '>', or to the end if it has none. */
const char *cxx_token_skip_arguments(const char *at);

#endif
