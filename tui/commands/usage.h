/* A command's flags, in one table that gives both their parsing and --help. */
#ifndef COMMANDS_USAGE_H
#define COMMANDS_USAGE_H

#include <getopt.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/base/alloc.h"

/* Codes below this are also the flag's letter. A command's own long flags count up from it. */
#define FLAG_LONG_ONLY 256

/* A list of flags ends with a zeroed one. */
struct flag {
	int code;
	const char *name;     /* without its dashes */
	const char *argument; /* "FILE", or NULL if it takes none */
	const char *help;     /* a short phrase, which is wrapped as needed */
};

struct usage {
	const char *command;	     /* "report"; NULL for ptview itself */
	const char *synopsis;	     /* what follows the command: "[OPTION]... PATH..." */
	const char *about;	     /* whole lines of at most 80 columns */
	const struct flag *flags[2]; /* either may be NULL */
	bool runs_command;	     /* flags end at the first operand */
};

/*
 * Like getopt_long: the next flag's code with `optarg`, or -1 with the operands from `optind`.
 * It answers --help and --version, and ends the program on them and on a bad flag.
 */
int usage_next(const struct usage *usage, int argc, char **argv);
/* One line and a pointer to the --help of the usage last given to usage_next; status 2. */
_Noreturn void usage_error(const char *format, ...) PRINTF_LIKE(1, 2);
/* The argument of `flag`, such as "--runs", as a whole number in the range, or a usage error. */
int64_t usage_number(const char *flag, const char *text, int64_t least, int64_t most);

#endif
