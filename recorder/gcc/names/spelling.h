/*
 * Names as the source spells them. GCC's own printer is not used: it allocates trees, and may
 * instantiate a template. Each result is valid until the next call.
 */
#ifndef GCC_SPELLING_H
#define GCC_SPELLING_H

#include "recorder/gcc/base/gcc.h"

/* Empty if there is none. This one lasts. */
const char *spelling_identifier(tree identifier);
/* Of a type or declaration, as in "std::vector::size". */
const char *spelling_qualified(tree entity);
/* Of a C++ instantiation, as in "std::vector<int>::size". */
const char *spelling_instance(tree entity);
/* Of a declaration, as in "std::vector::size (stl_vector.h:987)". */
const char *spelling_with_place(tree declaration);

#endif
