/* The subcommands. Each gets its own name as argv[0] and returns the exit status. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

enum {
	EXIT_DONE = 0,
	EXIT_OVER_LIMIT = 1,
	EXIT_TROUBLE = 2, /* bad usage, bad input, or output that could not be written */
};

int cmd_browse(int argc, char **argv); /* ptview with no subcommand */
int cmd_report(int argc, char **argv);
int cmd_advise(int argc, char **argv);
int cmd_diff(int argc, char **argv);
int cmd_record(int argc, char **argv);
int cmd_bench(int argc, char **argv);
int cmd_history(int argc, char **argv);
int cmd_merge(int argc, char **argv);

#endif
