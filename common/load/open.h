/* Reads one file or pipe into a datafile, by whichever reader its content calls for. */
#ifndef LOAD_OPEN_H
#define LOAD_OPEN_H

#include "common/load/find_files.h"
#include "common/trace/datafile.h"

#define STANDARD_INPUT_NAME "standard input"

struct open_options {
	bool hold;	/* read a .pt file into memory, so that it may change or go */
	bool keep_open; /* else keep its descriptor, so that it may be replaced or go */
	bool verify;	/* check all its chunks now */
	bool follow;	/* being unfinished is no fault while its writer lives */
};

/*
 * The datafile may have failed. `*foreign` then tells whether the cause is only that the file is
 * empty or holds no timings, which in a folder is no fault.
 */
struct datafile *open_datafile(const struct found_file *file, const struct open_options *options,
			       bool *foreign);

#endif
