/* A plugin depends on the layout of GCC's data, so it fits only the GCC that it was built for. */
#ifndef GCC_UNIT_VERSION_H
#define GCC_UNIT_VERSION_H

#include "recorder/gcc/base/gcc.h"

/* Warns if it does not fit. Uses nothing of GCC's, as the host may be any version. */
bool version_fits(const plugin_gcc_version *host);
/* As in "12.2.0". */
const char *version_number();

#endif
