/* Takes from a line what terminals, loggers and mail programs put into it. */
#ifndef LOG_PREFIXES_H
#define LOG_PREFIXES_H

#define CLEAN_LOOK_AHEAD 2048 /* bytes */

/* Removes colour codes, invisible marks and trailing blanks, and makes odd spaces plain. */
void clean_line(char *text);

/*
 * Windows PowerShell saves a program's first line of standard error as "program : line", with a
 * record of where it ran. If `following` begins with that record, blanks it and skips the name.
 */
char *clean_error_record(char *text, char *following);

/* Past any time stamps, quotation marks and job labels of the usual kinds. */
const char *clean_skip_known_prefixes(const char *text);
/* Past a prefix that differs from `example` only in its numbers; else `text` itself. */
const char *clean_skip_prefix_like(const char *text, const char *example);

#endif
