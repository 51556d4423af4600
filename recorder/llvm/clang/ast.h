/*
 * Reads Clang's declarations, through functions that it exports and a few members that have stayed
 * in place from version 14 to 22. Nothing here changes what Clang compiles: no name is mangled and
 * no linkage computed. The check of a compiler tries all of it.
 */
#ifndef LLVM_AST_H
#define LLVM_AST_H

#include <stdint.h>

#include "recorder/llvm/cxx_string.h"

struct decl;
struct decl_context; /* the translation unit, or one block of a namespace */

struct ast_place {
	const char *file; /* NULL if unknown */
	unsigned line, column;
	bool is_included; /* else the file is the main one, or the buffer of predefined macros */
};

/* Does the process export all that is needed? Call this first. */
bool ast_find(void);
/* An address in the library that holds Clang's front end. */
const void *ast_library(void);

/* As Clang calls it: "Var", "Function", "StaticAssert" and so on. */
const char *ast_kind(const struct decl *decl);
/* The qualified name of a declaration that has one, for the caller to free. */
void ast_name(const struct decl *decl, struct cxx_string *name);
/* Is ast_name running? */
bool ast_is_naming(void);
/* Did Clang make it up, as it does a lambda's class and a built-in function? */
bool ast_is_implicit(const struct decl *decl);
uint32_t ast_location(const struct decl *decl);
struct ast_place ast_place(const struct decl *decl);
/* Of a location in a source manager. The second takes no notice of #line. */
struct ast_place ast_place_at(const void *sources, uint32_t location);
struct ast_place ast_place_in_file(const void *sources, uint32_t location);
bool ast_is_in_system_header(const void *sources, uint32_t location);
/* The source from there on; or NULL, as for a location in a macro's expansion. */
const char *ast_text(const void *sources, uint32_t location);

/*
 * The first declaration of the function that `decl` declares, or NULL if it is no function. A
 * template is none, though its instances are.
 */
const struct decl *ast_function(const struct decl *decl);
/* Is the function static, or in an anonymous namespace? */
bool ast_is_local(const struct decl *function);
/* These three take a function that is an instance of a template. */
bool ast_is_implicit_instance(const struct decl *function);
bool ast_is_inline_instance(const struct decl *function);
struct ast_place ast_requested_at(const struct decl *function);

const struct decl_context *ast_unit_of(const struct decl *decl);
const struct decl_context *ast_namespace(const struct decl *decl);
/*
 * What has been declared so far, in order. A block such as extern "C" is followed by what it holds.
 * Both return NULL for none, and `after` may be NULL.
 */
const struct decl *ast_last(const struct decl_context *context);
const struct decl *ast_next(const struct decl_context *context, const struct decl *after);

#endif
