/* Skips what loggers, build tools and mail programs put before a line, such as a time stamp. */
#ifndef LOG_PREFIXES_H
#define LOG_PREFIXES_H

#define PREFIXES_LOOK_AHEAD 2048 /* bytes */

/*
 * Windows PowerShell saves a program's first line of standard error as "program : line", with a
 * record of where it ran. If `following` begins with that record, blanks it and skips the name.
 */
char *prefixes_skip_error_record(char *text, char *following);

/* Skips time stamps, the ">" of quoted mail, and job labels such as "[INFO]" or "3>". */
const char *prefixes_skip_known(const char *text);
/* Skips an arrow or the like, typed to point at a row: "===>", "->", "*" or an emoji. */
const char *prefixes_skip_mark(const char *text);
/* Skips a prefix that differs from `example` only in its numbers. Returns `text` if none. */
const char *prefixes_skip_like(const char *text, const char *example);

#endif
