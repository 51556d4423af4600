/* What only the C++ front end knows. In any other, each answer is no, or null. */
#ifndef GCC_CXX_H
#define GCC_CXX_H

#include "recorder/gcc/base/gcc.h"

/* Known before any other call here. */
extern bool cxx_is_language;

void cxx_begin();

/* Is GCC reading the text of a template? */
bool cxx_is_in_template();
bool cxx_is_mangled(tree function);
/* Is the source read to its end, with only deferred instantiations left? */
bool cxx_is_past_source();
/* The innermost class whose body GCC is in. */
tree cxx_class_being_defined();
/* Asked only between the braces of an enum at file scope. Null if it cannot be told. */
tree cxx_enum_being_defined();
/* The innermost instantiation or deduction, to be compared with another. */
const void *cxx_instantiation();

#endif
