/* Keeps a frame open for each template that the C++ front end is instantiating. */
#ifndef GCC_TEMPLATES_H
#define GCC_TEMPLATES_H

#include "recorder/gcc/base/gcc.h"

void templates_begin();
/* A quick test: if false, GCC is in the same instantiation as at the last templates_follow. */
bool templates_have_changed();
void templates_follow();

#endif
