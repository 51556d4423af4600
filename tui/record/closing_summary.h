/* The summary that ptview record prints at its end. */
#ifndef RECORD_CLOSING_SUMMARY_H
#define RECORD_CLOSING_SUMMARY_H

#include "common/base/strings.h"

/* Adds lines on a trace's build, its costliest steps, units and functions, and the best advice. */
void closing_summary_add(const char *path, struct strings *lines);

#endif
