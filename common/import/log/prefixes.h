/* Takes from a line what terminals, loggers and mail programs put into it. */
#ifndef LOG_PREFIXES_H
#define LOG_PREFIXES_H

#define PREFIXES_LOOK_AHEAD 2048 /* bytes */

/*
 * Windows PowerShell saves a program's first line of standard error as "program : line", with a
 * record of where it ran. If `following` begins with that record, blanks it and skips the name.
 */
char *prefixes_skip_error_record(char *text, char *following);

/* Past any time stamps, quotation marks and job labels of the usual kinds. */
const char *prefixes_skip_known(const char *text);
/* Past a prefix that differs from `example` only in its numbers; else `text` itself. */
const char *prefixes_skip_like(const char *text, const char *example);

#endif
