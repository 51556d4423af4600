/* The summary that ptview record prints at its end. */
#ifndef RECORD_CLOSING_SUMMARY_H
#define RECORD_CLOSING_SUMMARY_H

#include "common/base/strings.h"

/* Adds lines that sum up a trace's build, and list its few costliest steps, units and functions. */
void closing_summary_add(const char *path, struct strings *lines);

#endif
