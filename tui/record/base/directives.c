#include "tui/record/base/directives.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/stat.h>

/* Lines that end in a backslash are joined. */
static int next_byte(FILE *file)
{
	for (int byte; (byte = getc_unlocked(file)) != EOF;) {
		if (byte != '\\')
			return byte;
		while ((byte = getc_unlocked(file)) == '\r')
			continue;
		if (byte != '\n') {
			ungetc(byte, file);
			return '\\';
		}
	}
	return EOF;
}

/* Stops at the end of the line too. Returns the byte that it stopped at. */
static int skip_to(FILE *file, int last)
{
	int byte;

	while ((byte = next_byte(file)) != last && byte != '\n' && byte != EOF)
		continue;
	return byte;
}

/* A string gives only its last byte, and a comment counts as white space. */
static int next_outside_comments(FILE *file)
{
	int byte = next_byte(file);

	if (byte != '/')
		return byte == '"' ? skip_to(file, '"') : byte;
	byte = getc_unlocked(file);
	if (byte == '/')
		return skip_to(file, '\n');
	if (byte != '*') {
		ungetc(byte, file);
		return '/';
	}
	for (int before = 0; (byte = next_byte(file)) != EOF && !(before == '*' && byte == '/');)
		before = byte;
	return ' ';
}

bool directives_are_all(const char *path)
{
	struct stat status;
	FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
	bool in_directive = false;
	int byte;

	if (file == NULL)
		return false;
	/* Bytes above ASCII are those of a byte order mark, or else come with code. */
	while ((byte = next_outside_comments(file)) != EOF &&
	       (in_directive || byte == '#' || isspace(byte) || !isascii(byte)))
		in_directive = byte == '#' || (in_directive && byte != '\n');
	fclose(file);
	return byte == EOF;
}
