/* Asks another program a question, such as a compiler about itself. */
#ifndef RECORD_PROGRAM_OUTPUT_H
#define RECORD_PROGRAM_OUTPUT_H

/* Runs it with no input, and returns its standard output for the caller to free. */
char *program_output(const char *const *argv);

#endif
