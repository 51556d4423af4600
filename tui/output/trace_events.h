/*
 * Writes builds in Chrome's trace event format, for Perfetto. Each build is a process and each of
 * its lanes a thread. common/import/chrome/chrome_build.c reads the same back.
 */
#ifndef OUTPUT_TRACE_EVENTS_H
#define OUTPUT_TRACE_EVENTS_H

#include <stdio.h>

#include "common/trace/trace.h"

/* All builds of the trace. */
void trace_events_write(const struct trace *trace, FILE *file);

#endif
