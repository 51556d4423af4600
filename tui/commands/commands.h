/* The subcommands. Each gets its own name as argv[0] and returns the exit status. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

enum {
	EXIT_DONE = 0,
	EXIT_GATE_TRIPPED = 1,
	EXIT_TROUBLE = 2, /* bad usage, bad input, or output that could not be written */
};

int browse_main(int argc, char **argv); /* ptview with no subcommand */
int report_main(int argc, char **argv);
int diff_main(int argc, char **argv);
int record_main(int argc, char **argv);
int bench_main(int argc, char **argv);
int merge_main(int argc, char **argv);

#endif
