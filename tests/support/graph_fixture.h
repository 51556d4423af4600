/* Writes traces that have include graphs, with fixed figures. */
#ifndef SUPPORT_GRAPH_FIXTURE_H
#define SUPPORT_GRAPH_FIXTURE_H

#include "common/format/encode.h"

struct fixture_header {
	const char *path;
	int64_t ns; /* its own time, in all clocks */
};

/* Ids in `includes` count the headers from 1. */
struct graph_fixture {
	const char *unit, *compiler, *flags;
	uint32_t run;
	int64_t own_ns;
	const struct fixture_header *headers;
	const struct pt_include *includes;
	uint32_t header_count, include_count;
};

/* Adds a stream of one unit to the file. Returns false if it cannot be written. */
bool graph_fixture_append(const char *path, const struct graph_fixture *fixture);
/*
 * Four units of 1 s, a.cc to d.cc. Each has util/codecs.h at line 2, and that has <regex>, which
 * takes 600 ms, at line 18. Only d.cc names <regex> itself too, at line 3.
 */
bool graph_fixture_write_project(const char *path);

#endif
