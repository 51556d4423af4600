/* What the fuzzers share. */
#ifndef FUZZ_EXERCISE_H
#define FUZZ_EXERCISE_H

#include "common/trace/datafile.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/*
 * Takes over the datafile, puts it through every kind of query, and aborts if rows do
 * not add up.
 */
void exercise(struct datafile *datafile);

#endif
