/* Opens and closes this compiler's unit in the trace. A failure is one warning, never an error. */
#ifndef GCC_TRACE_FILE_H
#define GCC_TRACE_FILE_H

#include "recorder/gcc/base/gcc.h"

/* `path` is the argument out=, or null. Returns false if nothing will be recorded. */
bool trace_file_open(const char *path, const char *gcc_version);
void trace_file_close();

#endif
