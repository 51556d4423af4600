/* For the tests that run real compilers. What these functions return lasts until the test ends. */
#ifndef CLI_COMPILING_H
#define CLI_COMPILING_H

#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/fixture.h"
#include "tests/support/need.h"
#include "tests/support/shell.h"

#define PLUGIN "-fplugin=\"$BUILD/ptrec.so\""
#define PLUGIN_TO(path) PLUGIN " -fplugin-arg-ptrec-out=" path

/* a.c and b.c, which link to a program. */
void write_program(void);
/* A C file of this many functions, each of which takes GCC some 20 ms at -O2. */
void write_heavy_source(const char *name, int functions);

/* Of a trace in the scratch folder. */
struct trace *load_scratch(const char *name);
/* Sorted, with a space between two. */
const char *unit_names(const char *trace_name);
/* The timers of one function, by name; or the functions of one timer. */
const struct rows *rows_within(struct trace *trace, enum label_kind scope, const char *name,
			       enum label_kind by);
size_t count_lines(const char *text);

#endif
