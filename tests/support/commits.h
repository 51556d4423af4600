/* A made-up history: a trace for each commit, in the scratch folder's "traces". */
#ifndef SUPPORT_COMMITS_H
#define SUPPORT_COMMITS_H

#include <stddef.h>

/* In milliseconds. With all of it zero, a commit takes 1 s. */
struct commit {
	double regex;	/* parsing <regex>, which util/codecs.h includes */
	double ira;	/* more time in that pass */
	double slower;	/* the machine: 0.5 makes every figure half as large again */
	double waiting; /* elapsed time only, in the same way */
	int status;
	unsigned size, calls; /* both are more than the usual, of the pass "dce" */
};

/* Writes 00.pt, 01.pt and so on, of the commits c000000, c010000... with 1% of noise. */
const char *commits_write(const struct commit *commits, size_t count);

#endif
