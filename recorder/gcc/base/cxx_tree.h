/* The C++ front end's own header, for code that also loads in the other front ends. */
#ifndef GCC_CXX_TREE_H
#define GCC_CXX_TREE_H

#include "recorder/gcc/base/gcc.h"

#include <cp/cp-tree.h>

/*
 * In those these variables are missing. Unless it is told so, the optimiser may read one ahead of
 * the test that guards it.
 */
/* NOLINTBEGIN(readability-redundant-declaration) */
extern decltype(at_eof) at_eof __attribute__((weak));
extern decltype(cp_global_trees) cp_global_trees __attribute__((weak));
extern decltype(scope_chain) scope_chain __attribute__((weak));
/* NOLINTEND(readability-redundant-declaration) */

#endif
