/* The headers of GCC that every part needs. They go first, and in this order. */
#ifndef GCC_GCC_H
#define GCC_GCC_H

#include <gcc-plugin.h>

#include <tree.h>

#include <function.h>
#include <langhooks.h>

#include "recorder/ptrec.h"

#endif
