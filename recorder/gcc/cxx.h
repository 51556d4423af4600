/* What only the C++ front end knows. In any other, each answer is no. */
#ifndef GCC_CXX_H
#define GCC_CXX_H

#include "recorder/gcc/gcc.h"

bool cxx_is_in_template();
bool cxx_is_mangled(tree function);
bool cxx_is_instantiation(tree function);
/* Is the source read to its end, with only deferred instantiations left? */
bool cxx_is_past_source();

#endif
