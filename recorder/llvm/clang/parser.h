/* Tells where Clang's parser stands in the source, for work that Clang does not announce. */
#ifndef LLVM_PARSER_H
#define LLVM_PARSER_H

#include "recorder/llvm/clang/ast.h"

/* Called as parsing begins. Only the first parser of a process is found. */
bool parser_find(void);
/* These two need a parser that was found. */
void *const *parser_preprocessor(void);
const void *parser_sources(void);
/* Called before Clang frees the parser. From then on, each answer below is no, or unknown. */
void parser_forget(void);

/* Changes with each token. Its lower half is the location of the next one. */
uint64_t parser_position(void);
/* Is the parser certain to be between the name of `decl` and the semicolon that ends it? */
bool parser_is_inside(const struct decl *decl);
/* The static_assert whose semicolon the parser has just passed, if its keyword begins a line. */
struct ast_place parser_assertion(void);

#endif
