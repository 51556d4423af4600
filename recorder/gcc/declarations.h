/* Gives each declaration at file scope one subject, from its parsing to its output. */
#ifndef GCC_DECLARATIONS_H
#define GCC_DECLARATIONS_H

#include "recorder/gcc/base/subject.h"

void declarations_begin();

/* `entity` is a variable, a class, an enum or a function template, or anything inside one. */
subject *declarations_subject(tree entity);
subject *declarations_assertion(location_t place);

#endif
