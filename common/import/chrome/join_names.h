/*
 * Joins the three names that Clang gives one function: `scale` as it parses, `geo::scale` as it
 * instantiates and emits, and `_ZN3geo5scaleEi` in the back end. Overloads share the first two.
 */
#ifndef CHROME_JOIN_NAMES_H
#define CHROME_JOIN_NAMES_H

#include "common/import/chrome/llvm_events.h"

/*
 * Points each shorter name at the fullest one, where the trace shows just one function that it
 * could mean. `complete` says that the trace has dropped no span.
 */
void join_names(struct llvm_events *events, bool complete);

#endif
