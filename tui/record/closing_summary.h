/* The summary that ptview record prints at its end. */
#ifndef RECORD_CLOSING_SUMMARY_H
#define RECORD_CLOSING_SUMMARY_H

#include "common/base/strings.h"

/* Adds lines that list the few costliest units and functions of a trace. */
void closing_summary_add(const char *path, struct strings *lines);

#endif
