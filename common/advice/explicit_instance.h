/* Which explicit instantiation would cover a function, and how it is written. */
#ifndef ADVICE_EXPLICIT_INSTANCE_H
#define ADVICE_EXPLICIT_INSTANCE_H

#include "common/names/label.h"

/*
 * `instance` is the LABEL_TEMPLATE of `function`. Returns the instance of its class, or `function`
 * if that has template arguments of its own. Returns LABEL_NONE if another file could not name it,
 * or if the name is reserved for a library's own use.
 */
label_id explicit_instance_covering(label_id instance, label_id function);
/* "extern template class box<int>;", for the caller to free. */
char *explicit_instance_declare(label_id covering);

#endif
