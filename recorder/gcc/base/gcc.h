/* The headers of GCC that every part needs. They go first, and in this order. */
#ifndef GCC_GCC_H
#define GCC_GCC_H

#include <gcc-plugin.h>

/* GCC offers no way to ask which of its timers are running. */
#define private public
#include <timevar.h>
#undef private

#include <tree.h>

#include <function.h>
#include <langhooks.h>

#include "recorder/ptrec.h"

/* Keyed by the number that GCC gives a declaration or type, which outlives the tree itself. */
template <class Value> using uid_map = hash_map<int_hash<unsigned, UINT_MAX, UINT_MAX - 1>, Value>;
/* Does not copy or free its keys. */
template <class Value> using name_map = hash_map<nofree_string_hash, Value>;

#endif
